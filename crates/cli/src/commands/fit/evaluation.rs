use std::io::{self, Write};
use std::path::PathBuf;

use generals_arena::files::Kind;
use generals_arena::{Player, Shard};
use generals_fit::{Accuracy, Batch, Exploration, fit_evaluation};

use super::Work;
use crate::options::Force;
use crate::output::{self, counted, percent};
use crate::players;

/// The games and the pool that the shipped weights come from.
const GAMES: &str = "competition=1500,castles=300,ffa-8=300,ffa=120,ffa-6=30,2v2=150";
const POOL: [&str; 12] = [
    "human:effort=6000",
    "human:effort=12000",
    "human:effort=6000,explore=0.007",
    "human:effort=6000,explore=0.015",
    "human:effort=6000,style=greedy",
    "human:effort=6000,style=cautious",
    "human:effort=6000,style=rush",
    "human:effort=6000,style=castles",
    "human:effort=2000,fog=off",
    "hunter",
    "rusher",
    "builder",
];

#[derive(Debug, clap::Args)]
pub(super) struct EvaluationArgs {
    /// Where to write the weights
    #[arg(long, value_name = "FILE", default_value = "weights.toml")]
    out: PathBuf,
    /// Where the games are kept. Those that are there are not played again
    #[arg(long, value_name = "FOLDER", default_value = "fit-games")]
    replays: PathBuf,
    /// The games of each variant. A third are held out
    #[arg(long, value_name = "VARIANT=N,...", value_delimiter = ',', value_parser = super::batch)]
    #[arg(default_value = GAMES)]
    games: Vec<Batch>,
    /// The players, of which each side is drawn at random
    #[arg(long, value_name = "PLAYER", num_args = 1.., default_values = POOL)]
    pool: Vec<String>,
    /// Play only part I of N, and fit nothing. Put all the parts' replays in one folder, and run again without this
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print the accuracy as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    force: Force,
}

impl EvaluationArgs {
    pub(super) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        self.work.start_jobs()?;
        let pool = players::parse_all(&self.pool)?;
        let exploration =
            Exploration::new(&self.replays, &self.games, self.work.seed).starting_from(self.work.read_starts()?);
        let play = |shard| super::with_progress(|watch| exploration.play(&pool, shard, watch));
        if let Some(shard) = self.shard {
            return Ok(play(shard)?);
        }
        let outputs = self.force.outputs().reading(pool.iter().flat_map(Player::inputs)).reading(&self.work.starts);
        let mut file = outputs.claim(&self.out, Kind::WEIGHTS)?;
        play(Shard::WHOLE)?;
        let fit = fit_evaluation(&exploration)?;
        file.replace(fit.weights.to_toml().as_bytes())?;
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&fit.accuracy)?)?);
        }
        Ok(fit.accuracy.iter().try_for_each(|accuracy| write(out, accuracy))?)
    }
}

fn write(out: &mut dyn Write, accuracy: &Accuracy) -> io::Result<()> {
    let Accuracy { variant, games, turns, log_loss, baseline_log_loss, tenths, .. } = accuracy;
    writeln!(out, "{variant}: {} held out", counted(*games as u64, "game"))?;
    if *baseline_log_loss > 0.0 {
        let (first, last, gain) = (turns.start(), turns.end(), percent(1.0 - log_loss / baseline_log_loss));
        writeln!(
            out,
            "  Log loss on turns {first} to {last}: {log_loss:.3}, {gain} below the baseline's {baseline_log_loss:.3}"
        )?;
    }
    let seen = tenths.iter().filter(|tenth| tenth.positions > 0);
    let rows = seen.map(|tenth| format!("  {}\t{}\t{}", percent(tenth.predicted), percent(tenth.won), tenth.positions));
    output::table(out, std::iter::once("  Predicted\tWon\tPositions".to_owned()).chain(rows))?;
    writeln!(out)
}
