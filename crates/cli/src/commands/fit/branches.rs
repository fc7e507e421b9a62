use std::io::Write;
use std::path::PathBuf;

use clap::value_parser;
use generals_arena::Shard;
use generals_fit::{Batch, BranchSet, Gain, Starts};
use generals_game::Effort;

use super::Work;
use crate::output::{self, counted, progress};

/// Record the bot's decisions with what other choices would have come to, and score a judge on them
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Where the set is kept. Games that are there are not played again
    #[arg(long, value_name = "FOLDER", default_value = "branch-set")]
    set: PathBuf,
    /// The weights of the judge to score [default: those that ship]
    #[arg(long, value_name = "FILE")]
    judge: Option<PathBuf>,
    /// The games of each variant
    #[arg(long, value_name = "VARIANT=N,...", value_delimiter = ',', value_parser = super::batch)]
    #[arg(default_value = "competition=320,castles=160")]
    games: Vec<Batch>,
    /// The candidates of a decision to play on, besides the bot's own
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(1..))]
    others: u8,
    /// The turns for which each is played on
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(1..))]
    turns: u16,
    /// The effort of the bots: fast, league or a number of units
    #[arg(long, default_value = "fast")]
    effort: Effort,
    /// Play only part I of N, and score nothing. Put all the parts in one folder, and run again without this
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: Work,
}

impl Args {
    pub(super) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        self.work.start_jobs()?;
        let judge = super::read_judge(self.judge.as_deref())?;
        let mut set =
            BranchSet::new(&self.set, &self.games, self.work.seed).starting_from(Starts::load(&self.work.starts)?);
        (set.effort, set.others, set.turns) = (self.effort, self.others.into(), self.turns.into());
        let bar = progress::bar(0, "games");
        set.record(self.shard.unwrap_or(Shard::WHOLE), |played, due| progress::show(&bar, played, due))?;
        let played = bar.position();
        drop(bar);
        output::note(format_args!("Played {}.", counted(played, "new game")));
        if self.shard.is_some() {
            return Ok(());
        }
        let gains = set.score(&judge)?;
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&gains)?)?);
        }
        writeln!(out, "Over {}, in points of the chance of winning:", counted(gains.decisions as u64, "decision"))?;
        let row = |(name, Gain { points, error, .. })| {
            let error = error.map_or_else(|| "(one game gives no error)".to_owned(), |error| format!("± {error:.2}"));
            format!("  {name}\t{points:+.2} {error}")
        };
        let picks =
            [("A random pick", gains.random), ("The simplest fitted pick", gains.fitted), ("The judge", gains.judge)];
        Ok(output::table(out, picks.map(row))?)
    }
}
