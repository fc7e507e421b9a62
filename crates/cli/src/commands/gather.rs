use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use generals_files::Lines;
use generals_game::Action;
use generals_gather::{Algorithm, Gather, GatherError, GatherPlan};
use generals_map::{Army, Board, Budget, Grids, Seat, Teams, Tile};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{output, values};

const EXAMPLES: &str = r#"Each line of PROBLEMS is a position, with the gatherer as owner 1:
  {"id": 7, "type_grid": [[4, 1, 1]], "owner_grid": [[1, 1, 1]], "army_grid": [[1, 5, 9]],
   "problems": [{"root": [0, 0], "turns": 2}]}

Examples:
  generals gather problems.jsonl --picture
  generals gather problems.jsonl.gz --algorithm exact
  generals gather problems.jsonl --cross --budget 5000"#;

/// Solve gather problems, and print a line of JSON for each
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A JSON Lines file of positions, plain or gzipped
    problems: PathBuf,
    /// How to solve them
    #[arg(long, value_name = "NAME", default_value_t, value_parser = values::algorithm())]
    algorithm: Algorithm,
    /// The work allowed for each problem, in units of about 10 ns; 0 makes only a first pass
    #[arg(long, value_name = "UNITS")]
    budget: Option<u64>,
    /// Cross neutral and enemy tiles where that pays
    #[arg(long)]
    cross: bool,
    /// Draw each gather below its line
    #[arg(long)]
    picture: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object with three grids and their problems")]
struct ProblemSet {
    #[serde(default)]
    id: Value,
    #[serde(flatten)]
    grids: Grids,
    problems: Vec<Problem>,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object with a root and turns")]
struct Problem {
    root: Tile,
    turns: u32,
    optimum: Option<Army>,
}

#[derive(Serialize)]
struct Answer<'a> {
    id: &'a Value,
    root: Tile,
    turns: u32,
    moves: Vec<Action>,
    army: Option<Army>,
    micros: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let mut tally = Tally::default();
        for line in Lines::open(&self.problems)? {
            let line = line?;
            let set: ProblemSet = line.json()?;
            let teams = Teams::solo(set.grids.seat_count()).map_err(|error| line.error(error))?;
            let board = set.grids.to_board(teams, Seat::A).map_err(|error| line.error(error))?;
            for problem in &set.problems {
                let start = Instant::now();
                let solved = self.solve(&board, problem);
                let answer = Answer {
                    micros: start.elapsed().as_nanos() as f64 / 1e3,
                    id: &set.id,
                    root: problem.root,
                    turns: problem.turns,
                    moves: solved.iter().flat_map(GatherPlan::moves).map(|&mv| mv.into()).collect(),
                    army: solved.as_ref().ok().map(GatherPlan::army),
                    error: solved.as_ref().err().map(GatherError::to_string),
                };
                output::json(out, &answer)?;
                match solved {
                    Ok(plan) if self.picture => writeln!(out, "{}", plan.tree().picture(&board))?,
                    Ok(_) => {}
                    Err(error) => output::note(line.error(error)),
                }
                // An optimum is for the gatherer's own tiles.
                tally.add(&answer, problem.optimum.filter(|_| !self.cross));
            }
        }
        ensure!(!tally.micros.is_empty(), "{} holds no problem", output::printable(self.problems.to_string_lossy()));
        tally.report()
    }

    fn solve(&self, board: &Board, problem: &Problem) -> Result<GatherPlan, GatherError> {
        let gather = Gather::to(board, problem.root).turns(problem.turns).algorithm(self.algorithm);
        let gather = if self.cross { gather } else { gather.own_tiles_only() };
        self.budget.map_or_else(|| gather.solve(), |units| gather.solve_within(&mut Budget::new(units)))
    }
}

#[derive(Default)]
struct Tally {
    micros: Vec<f64>,
    /// Of the optimum, for the problems that give one.
    shares: Vec<f64>,
    failures: usize,
}

impl Tally {
    fn add(&mut self, answer: &Answer<'_>, optimum: Option<Army>) {
        let army = answer.army.unwrap_or(0);
        self.micros.push(answer.micros);
        self.shares.extend(optimum.map(|optimum| if optimum > 0 { army as f64 / optimum as f64 } else { 1.0 }));
        self.failures += usize::from(answer.error.is_some());
    }

    /// Notes the totals, and fails if any problem did.
    fn report(mut self) -> anyhow::Result<()> {
        self.micros.sort_by(f64::total_cmp);
        let problems = output::counted(self.micros.len() as u64, "problem");
        output::note(format_args!("{problems} in a median of {:.1} µs", self.micros[self.micros.len() / 2]));
        if let Some(worst) = self.shares.iter().copied().reduce(f64::min) {
            let count = self.shares.len() as f64;
            let mean = 100.0 * self.shares.iter().sum::<f64>() / count;
            let optimal = self.shares.iter().filter(|&&share| share >= 1.0).count() as f64 / count;
            let [optimal, worst] = [optimal, worst].map(output::percent);
            output::note(format_args!("{mean:.3}% of the optimum on average, optimal on {optimal}, at worst {worst}"));
        }
        ensure!(self.failures == 0, "no answer to {} of {problems}", self.failures);
        Ok(())
    }
}
