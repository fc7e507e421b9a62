use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::value_parser;
use generals_arena::{Player, Shard};
use generals_files::Kind;
use generals_fit::{Batch, Check, Progress, Round, Run, Starts, Training};
use generals_game::Effort;
use generals_strategy::Human;
use indicatif::ProgressBar;

use super::Work;
use crate::options::Force;
use crate::output::{self, counted, percent, progress};
use crate::players;

/// Where in a run's folder the best version's evaluation is kept, as a file of its own.
const EVALUATION: &str = "evaluation.toml";

#[derive(Debug, clap::Args)]
pub(super) struct LearnArgs {
    /// Where to write the best judge so far, with its evaluation
    #[arg(long, value_name = "FILE", default_value = "judge.toml")]
    out: PathBuf,
    /// Where the run keeps its games and versions, and resumes from [default: FILE.run]
    #[arg(long, alias = "replays", value_name = "FOLDER")]
    folder: Option<PathBuf>,
    /// The judge to start from [default: the one that ships]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The rounds of play and fitting. Run again with more to carry it further
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    /// The games of each variant in a round
    #[arg(long, value_name = "VARIANT=N,...", value_delimiter = ',', value_parser = super::batch)]
    #[arg(default_value = "competition=1500")]
    games: Vec<Batch>,
    /// The opponents of one game in four. The rest are against itself, its styles and its past versions
    #[arg(long, value_name = "PLAYER", num_args = 1.., default_values = ["human", "rusher", "hunter", "builder"])]
    pool: Vec<String>,
    /// Its effort: fast, league or a number of units
    #[arg(long, default_value = "fast")]
    effort: Effort,
    /// How far a round moves the judge. A smaller step learns more slowly, and takes in less luck
    #[arg(long, value_name = "SIZE", default_value_t = Training::new(&[]).step, value_parser = step)]
    step: f32,
    /// The rounds from one match against the best version to the next. The last round has one too
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    check_every: u32,
    /// Leave the judge's table as it is. Otherwise the first round fits it to the whole judge's choices
    #[arg(long)]
    keep_table: bool,
    /// Play and check only against the judge that the run starts from, to find the holes in its play
    #[arg(long, conflicts_with = "pool")]
    exploit: bool,
    /// Record only part I of N of the next round, and fit nothing. With all the parts in the folder, run again without this
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print a JSON object for each round
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    force: Force,
}

impl LearnArgs {
    pub(super) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        self.work.start_jobs()?;
        let training = self.training()?;
        let folder = self.folder.clone().unwrap_or_else(|| self.out.with_added_extension("run"));
        let bar = progress::bar(0, "games");
        if let Some(shard) = self.shard {
            return Ok(training.open(&folder)?.record(shard, |progress| show(&bar, progress))?);
        }
        let inputs = training.pool.iter().flat_map(Player::inputs).chain(self.from.clone());
        let mut file =
            self.force.outputs().reading(inputs).reading(&self.work.starts).claim(&self.out, Kind::WEIGHTS)?;
        let mut run = training.open(&folder)?;
        self.require_own_file(&run)?;

        progress::resume(&bar, run.rounds().len() as u64, "round");
        run.rounds().iter().try_for_each(|round| self.write(out, round))?;
        loop {
            let best = run.best()?;
            file.replace(best.weights().to_toml().as_bytes())?;
            generals_files::write(&folder.join(EVALUATION), best.evaluator().weights().to_toml().as_bytes())?;
            let next = run.rounds().len() as u32 + 1;
            if next > self.rounds {
                break;
            }
            let round = run.advance(next == self.rounds, |progress| show(&bar, progress))?;
            bar.suspend(|| self.write(out, round))?;
        }
        drop(bar);
        output::note(verdict(&self.out, run.rounds()));
        Ok(())
    }

    fn training(&self) -> anyhow::Result<Training> {
        let effort = self.effort;
        let mut training = Training::new(&self.games).for_bot(move || Human::builder().effort(effort));
        training.judge = super::read_judge(self.from.as_deref())?;
        training.pool = players::parse_all(&self.pool)?;
        training.starts = Starts::load(&self.work.starts)?;
        (training.seed, training.step, training.check_every) = (self.work.seed, self.step, self.check_every);
        (training.keeps_table, training.exploits) = (self.keep_table, self.exploit);
        Ok(training)
    }

    /// The output may be replaced only if the run's folder has a copy of it, to the letter.
    fn require_own_file(&self, run: &Run) -> anyhow::Result<()> {
        if self.force.is_given || !self.out.is_file() {
            return Ok(());
        }
        let text = generals_files::read_text(&self.out)?;
        let mut written = run.rounds().iter().rev().map(|round| round.best).chain([0]);
        let is_copy = |number| run.version(number).is_ok_and(|judge| judge.weights().to_toml() == text);
        ensure!(
            text.is_empty() || written.any(is_copy),
            "{}: it holds weights that this run did not write; name another file, or use --force",
            self.out.display()
        );
        Ok(())
    }

    /// Writes one line of the learning curve.
    fn write(&self, out: &mut dyn Write, round: &Round) -> io::Result<()> {
        if self.json {
            return writeln!(out, "{}", serde_json::to_string(round)?).and_then(|()| out.flush());
        }
        if round.number == 1 {
            writeln!(out, "Round    Games  Log loss  Best  Score against the best before it")?;
        }
        let Round { number, games, log_loss, best, .. } = round;
        let check = |Check { variant, games, score, interval: (low, high), .. }: &Check| {
            format!("  {variant} {} of {games} ({} to {})", percent(*score), percent(*low), percent(*high))
        };
        let log_loss = log_loss.map_or_else(|| "-".to_owned(), |loss| format!("{loss:.3}"));
        let checks: String = round.checks.iter().map(check).collect();
        writeln!(out, "{number:5} {games:8} {log_loss:>9} {best:5}{checks}").and_then(|()| out.flush())
    }
}

fn show(bar: &ProgressBar, progress: Progress) {
    let (done, length, work) = match progress {
        Progress::Recording(done, length) => (done, length, "recording"),
        Progress::Checking(done, length) => (done, length, "checking"),
        _ => return bar.set_message("fitting"),
    };
    progress::show(bar, done, length);
    bar.set_message(work);
}

fn verdict(out: &Path, rounds: &[Round]) -> String {
    let (path, count) = (out.display(), counted(rounds.len() as u64, "round"));
    match rounds.last().map_or(0, |round| round.best) {
        0 => format!("No version has won a match in {count}, so {path} holds the judge that the run started from."),
        best => format!("{path} holds version {best}, the last to win a match in {count}. Play it with judge={path}"),
    }
}

fn step(text: &str) -> anyhow::Result<f32> {
    text.parse().ok().filter(|step| (0.0..=100.0).contains(step)).context("expected a number from 0 to 100")
}
