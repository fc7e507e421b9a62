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
  generals match human rusher --replays losses --keep losses --explain
  generals match human:params=new.toml human --variant ffa-8 --field human,hunter,rusher --sprt 0,10";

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
    /// Seat A and then B in the same place among these players, and compare their league scores
    #[arg(long, value_name = "PLAYER,...")]
    field: Vec<String>,
    /// The games to play, rounded up to whole sets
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
        let (player, opponent) = (players::parse(&self.player)?, players::parse(&self.opponent)?);
        let contest = if self.field.is_empty() {
            Contest::between(player, opponent)
        } else {
            let field: Vec<String> = self.field.iter().flat_map(|list| split_players(list)).collect();
            Contest::in_field(player, opponent, players::parse_all(&field)?)
        };
        let contest = match self.sprt {
            Some(sprt) => contest.until(sprt).games(self.max_games.into()),
            None => contest.games(self.games.into()),
        };
        self.contest.run(contest, self.sprt, out)
    }
}

/// Splits at each comma, except before a player's next `OPTION=VALUE` and within a command's quotes.
fn split_players(list: &str) -> Vec<String> {
    let mut players: Vec<String> = Vec::new();
    for piece in list.split(',') {
        let is_option = piece.split(':').next().is_some_and(|start| start.contains('='));
        match players.last_mut() {
            Some(last) if is_option || shlex::split(last).is_none() => last.extend([",", piece]),
            _ if piece.trim().is_empty() => {}
            _ => players.push(piece.trim_start().to_owned()),
        }
    }
    players.iter().map(|player| player.trim_end().to_owned()).collect()
}
