use std::io::Write;

use clap::value_parser;
use generals_arena::Contest;
use generals_arena::stats::Sprt;

use crate::options::ContestOptions;
use crate::players;

const EXAMPLES: &str = "\
Examples:
  generals match human hunter --games 200
  generals match 'stdio:./new' 'stdio:./old' --sprt 0,10 --results new.jsonl
  generals match human rusher --replays losses --keep losses --explain";

/// Measure one player against another, with each map played from every seat
#[derive(Debug, clap::Args)]
#[command(after_help = players::help(EXAMPLES))]
pub(crate) struct Args {
    /// The player to measure. It has one seat or team
    #[arg(value_name = "A")]
    player: String,
    /// Its opponent, which has the other seats
    #[arg(value_name = "B")]
    opponent: String,
    /// The games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Play until A's lead is shown to be E1 Elo and not E0, or the reverse, with 5% error rates
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true, conflicts_with_all = ["games", "shard"])]
    sprt: Option<Sprt>,
    /// Stop an undecided --sprt after this many games
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    #[arg(requires = "sprt")]
    max_games: u32,
    #[command(flatten)]
    contest: ContestOptions,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let contest = Contest::between(players::parse(&self.player)?, players::parse(&self.opponent)?);
        let contest = match self.sprt {
            Some(sprt) => contest.until(sprt).games(self.max_games.into()),
            None => contest.games(self.games.into()),
        };
        self.contest.run(contest, self.sprt, out)
    }
}
