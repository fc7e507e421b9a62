use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use generals_arena::Player;
use generals_arena::files::{self, Kind};
use generals_fit::{Batch, Training};
use generals_game::Effort;

use super::Work;
use crate::options::Force;
use crate::output::{self, counted, progress};
use crate::players;

/// Fit the judge's weights to what its own choices gain, round after round
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Where to write the weights after each round. A run with the same seed resumes from it
    #[arg(long, value_name = "FILE", default_value = "judge.toml")]
    out: PathBuf,
    /// The weights to start from [default: those that ship]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The rounds of play and fitting. Run again with more to carry it further
    #[arg(long, value_name = "N", default_value_t = 40)]
    rounds: u32,
    /// The games of each variant in a round
    #[arg(long, value_name = "VARIANT=N,...", value_delimiter = ',', value_parser = super::batch)]
    #[arg(default_value = "competition=150")]
    games: Vec<Batch>,
    /// The opponents of half of its games. The rest are against itself
    #[arg(long, value_name = "PLAYER", num_args = 1..)]
    #[arg(default_values = ["human", "human:style=greedy", "human:style=rush", "human:style=castles"])]
    pool: Vec<String>,
    /// Its effort: fast, league or a number of units
    #[arg(long, default_value = "fast")]
    effort: Effort,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub(super) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        self.work.start_jobs()?;
        let mut training = Training::new(&self.games);
        (training.pool, training.effort, training.seed) =
            (players::parse_all(&self.pool)?, self.effort, self.work.seed);
        training.starts = self.work.read_starts()?;
        let inputs = training.pool.iter().flat_map(Player::inputs).chain(self.from.clone());
        let mut file =
            self.force.outputs().reading(inputs).reading(&self.work.starts).claim(&self.out, Kind::WEIGHTS)?;

        // The count of rounds stands in the file itself, so that the two are written together or not at all.
        let stamp = format!("# Seed {}, rounds done: ", self.work.seed);
        let saved = files::read_text(&self.out)?;
        let done: u32 = saved.lines().next().and_then(|line| line.strip_prefix(&stamp)?.parse().ok()).unwrap_or(0);
        let mut judge = super::read_judge(if done > 0 { Some(&self.out) } else { self.from.as_deref() })?;
        let per_round: u64 = self.games.iter().map(Batch::games).sum();
        let bar = progress::bar(u64::from(self.rounds.saturating_sub(done)) * per_round, "games");
        progress::resume(&bar, done.into(), "round");
        for round in done..self.rounds {
            let weights = training.round(&judge, round.into(), |_, _| bar.inc(1))?;
            let text = format!("{stamp}{}\n{}", round + 1, weights.to_toml());
            file.replace(text.as_bytes())?;
            // As rounded in the file, so that a resumed run goes the same way.
            judge = judge.with_weights(weights.with_toml(&text)?).context("the weights are not a judge's")?;
        }
        drop(bar);
        let (rounds, path) =
            (counted(self.rounds.max(done).into(), "round"), output::printable(&self.out.to_string_lossy()));
        Ok(writeln!(out, "{path} has the weights after {rounds}. Prove them in a match, with the option judge={path}")?)
    }
}
