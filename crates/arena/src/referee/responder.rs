//! What built-in and outside bots have in common.

use std::io;
use std::path::Path;

use generals_game::{Game, GameInfo, Reply, Turn};
use generals_map::SeatMap;
use generals_softmax::Server;

use super::bot_settings::BotSettings;
use super::built_in::BuiltIn;
use super::stdio::StdioBot;
use super::web_socket::WebSocketBot;
use crate::player::PlayerKind;
use crate::program::{Lease, StderrReader};
use crate::{ArenaError, Fault, Player, Protocol};

/// Whatever answers for a seat.
pub(super) trait Responder {
    /// Answers one turn, within the deadline if there is one.
    fn reply(&mut self, turn: &mut Turn<'_>) -> Reply;

    /// What it has done wrong so far, by the order in which each cause first came up.
    fn faults(&self) -> &[Fault];

    /// Its standard error, if it has one of its own.
    fn stderr(&self) -> Option<&StderrReader> {
        None
    }

    /// Ends its part in the finished `game`, and gives up its faults.
    fn leave(self: Box<Self>, game: &Game) -> Vec<Fault>;
}

pub(super) fn start(
    player: &Player,
    game: GameInfo,
    seed: u64,
    settings: BotSettings,
) -> Result<Box<dyn Responder>, ArenaError> {
    let program = match &player.kind {
        PlayerKind::BuiltIn(bot, options) => {
            let agent = bot.agent(options, seed).map_err(|error| ArenaError::Setup(format!("{player}: {error}")))?;
            return Ok(Box::new(BuiltIn::new(agent, game)));
        }
        PlayerKind::Outside(program) => program,
    };
    let not_started = |cause| {
        let is_folder = Path::new(&program.path).is_dir();
        let cause = if is_folder {
            io::Error::other("it is a folder; name an agent of the league's kit as kit:FOLDER")
        } else {
            cause
        };
        ArenaError::Start { program: program.path.clone(), cause }
    };
    let log = settings.open_log(player, game.seat)?;
    let lease = |url: Option<&str>| Lease::take(program, seed, url, settings.explain, log).map_err(not_started);
    Ok(match program.protocol {
        Protocol::Stdio => Box::new(StdioBot::new(lease(None)?, game, settings)),
        Protocol::WebSocket => {
            // A player's name can be a command line, which is not for its opponents to read.
            let names = SeatMap::from_fn(&game.teams, |seat| format!("Seat {seat}"));
            let seat = Server::loopback().map_err(not_started)?.seat(game, names);
            Box::new(WebSocketBot::await_connection(lease(Some(&seat.url()))?, seat, game, settings))
        }
    })
}

/// What the league makes of a bot that is gone: a surrender where there is one, and otherwise missed replies. One that
/// never replied forfeits at once.
pub(super) fn reply_of_the_departed(game: &GameInfo, has_replied: bool) -> Reply {
    if has_replied && !game.rules.surrender { Reply::Missed } else { Reply::Quit }
}
