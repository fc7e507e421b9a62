//! What built-in and outside bots have in common.

use std::process::Command;
use std::time::Duration;

use generals_game::{Game, GameInfo, Reply, Turn};
use generals_map::SeatMap;

use super::built_in::BuiltIn;
use super::stdio::StdioBot;
use super::web_socket::WebSocketBot;
use crate::player::Kind;
use crate::{ArenaError, Fault, Player, Protocol};

/// Whatever answers for a seat.
pub(super) trait Occupant {
    /// Answers one turn, within the deadline if there is one.
    fn reply(&mut self, turn: &mut Turn<'_>) -> Reply;

    /// Ends its part in the finished `game`, and gives up its faults.
    fn leave(self: Box<Self>, game: &Game) -> Vec<Fault>;
}

pub(super) fn start(
    player: &Player,
    game: GameInfo,
    seed: u64,
    deadline: Option<Duration>,
) -> Result<Box<dyn Occupant>, ArenaError> {
    match &player.kind {
        Kind::BuiltIn(bot, options) => {
            let agent = bot.agent(options, seed).map_err(|error| ArenaError::Setup(format!("{player}: {error}")))?;
            Ok(Box::new(BuiltIn::new(agent, game)))
        }
        Kind::Outside { protocol, program, arguments } => {
            let mut command = Command::new(program);
            command.args(arguments.iter().map(|argument| argument.replace("{seed}", &seed.to_string())));
            let not_started = |cause| ArenaError::Start { program: program.clone(), cause };
            Ok(match protocol {
                Protocol::Stdio => Box::new(StdioBot::start(command, game, deadline).map_err(not_started)?),
                Protocol::WebSocket => {
                    // A player's name can be a command line, which is not for its opponents to read.
                    let names = SeatMap::from_fn(&game.teams, |seat| format!("Seat {seat}"));
                    Box::new(WebSocketBot::start(command, game, names, deadline).map_err(not_started)?)
                }
            })
        }
    }
}

/// What the league makes of a bot that is gone: a surrender where there is one, and otherwise missed replies. One that
/// never replied forfeits at once.
pub(super) fn reply_of_the_departed(game: &GameInfo, has_replied: bool) -> Reply {
    if has_replied && !game.rules.surrender { Reply::Missed } else { Reply::Quit }
}
