//! `generals fit`: the learning loop, the branch set and the fog model.

mod branches;
mod fog;
mod learn;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::value_parser;
use generals_fit::Batch;
use generals_game::Variant;
use generals_strategy::Judge;

use crate::players;

const EXAMPLES: &str = "\
Examples:
  generals fit --rounds 20 --out judge.toml
  generals fit --games castles=800,2v2=400 --from judge.toml --out teams.toml
  generals fit --shard 1/2
  generals fit branches --judge judge.toml
  generals fit branches --games ffa-8=50 --starts positions/*.txt";

/// Learn the judge and the evaluation from the bot's own games
#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true, after_help = players::help(EXAMPLES))]
pub(crate) struct Args {
    #[command(subcommand)]
    other: Option<Other>,
    #[command(flatten)]
    learn: learn::LearnArgs,
}

#[derive(Debug, clap::Subcommand)]
enum Other {
    /// The same as `generals fit`
    Judge(learn::LearnArgs),
    Branches(branches::Args),
    Fog(fog::Args),
}

/// What every fit that plays games takes.
#[derive(Debug, clap::Args)]
struct Work {
    /// Start the games of their variants from these text positions, in turn, and not on new maps
    #[arg(long, value_name = "FILE", num_args = 1..)]
    starts: Vec<PathBuf>,
    /// Decides the maps, the players and all that they do
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Games to play at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        match self.other {
            None => self.learn.run(out),
            Some(Other::Judge(args)) => args.run(out),
            Some(Other::Branches(args)) => args.run(out),
            Some(Other::Fog(args)) => args.run(out),
        }
    }
}

impl Work {
    fn start_jobs(&self) -> anyhow::Result<()> {
        // As much stack as a main thread has, as in a match.
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0).into());
        Ok(threads.stack_size(8 << 20).build_global()?)
    }
}

/// Reads `VARIANT=N`.
fn batch(text: &str) -> anyhow::Result<Batch> {
    let (variant, games) = text.split_once('=').context("expected VARIANT=N, such as competition=500")?;
    let games = games.trim().parse().ok().filter(|games| (1..=1_000_000).contains(games));
    Ok(Batch::new(variant.trim().parse::<Variant>()?, games.context("expected from 1 to 1000000 games")?))
}

/// The judge with the weights of `file`, or those that ship.
fn read_judge(file: Option<&Path>) -> anyhow::Result<Judge> {
    let judge = Judge::default();
    let Some(file) = file else { return Ok(judge) };
    let weights = generals_files::parse_text(file, |text| judge.weights().clone().with_toml(text))?;
    judge.with_weights(weights).context("the weights are not a judge's")
}
