use std::io::Write;

use clap::value_parser;
use generals_arena::Contest;

use crate::options::ContestOptions;
use crate::players;

const EXAMPLES: &str = "\
Examples:
  generals tournament human hunter rusher economist --games 50
  generals tournament human hunter raider --variant ffa-8 --max-turns 5000";

/// Let several players meet, and rate them
#[derive(Debug, clap::Args)]
#[command(after_help = players::help(EXAMPLES))]
pub(crate) struct Args {
    /// Two or more players
    #[arg(value_name = "PLAYER", required = true, num_args = 2..)]
    players: Vec<String>,
    /// The games of each pair of players, or in a free-for-all of each line-up, rounded up to whole sets
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    contest: ContestOptions,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let contest = Contest::tournament(players::parse_all(&self.players)?).games(self.games.into());
        self.contest.run(contest, None, out)
    }
}
