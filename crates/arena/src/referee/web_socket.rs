use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use generals_game::{Game, GameInfo, Reply, Turn};
use generals_map::SeatMap;
use generals_softmax::{RemoteSeat, Server, URL_VARIABLE, timeout_on};

use super::fault::FaultLog;
use super::occupant::{Occupant, reply_of_the_departed};
use super::process::{EXIT_GRACE, HEARTBEAT, Process};
use super::{Cause, Fault};

/// A bot has this many deadlines to connect: the league's 180 seconds, at the league's deadline.
const DEADLINES_TO_CONNECT: u32 = 360;

/// A bot that plays as it would in the league, against a server of its own on the loopback interface.
pub(super) struct WebSocketBot {
    process: Process,
    seat: RemoteSeat,
    game: GameInfo,
    deadline: Option<Duration>,
    has_replied: bool,
    /// Whether it missed a turn in silence, so that a rejected message may be no worse than late.
    has_timed_out: bool,
    is_gone: bool,
    faults: FaultLog,
}

impl WebSocketBot {
    /// Starts the bot, and waits for it to connect.
    pub(super) fn start(
        mut command: Command,
        game: GameInfo,
        players: SeatMap<String>,
        deadline: Option<Duration>,
    ) -> io::Result<Self> {
        let seat = Server::loopback()?.seat(game, players);
        command.env(URL_VARIABLE, seat.url());
        let (process, faults) = (Process::start(command, false)?, FaultLog::default());
        let mut bot =
            Self { process, seat, game, deadline, has_replied: false, has_timed_out: false, is_gone: false, faults };
        let began = Instant::now();
        let patience = deadline.map_or(Duration::MAX, |deadline| deadline.saturating_mul(DEADLINES_TO_CONNECT));
        while !bot.is_gone && !bot.seat.wait_for_player(HEARTBEAT) {
            bot.check_for_exit(0, Duration::ZERO);
            if began.elapsed() >= patience {
                bot.faults.note(Cause::Timeout, 0, format_args!("did not connect in {patience:?}"));
                bot.is_gone = true;
            }
        }
        Ok(bot)
    }

    fn deadline_on(&self, turn: u32) -> Option<Duration> {
        self.deadline.map(|usual| timeout_on(turn, &self.game.rules, usual))
    }

    fn check_for_exit(&mut self, turn: u32, patience: Duration) {
        if let Some(exit) = self.process.exit_within(patience) {
            self.faults.note(Cause::Crash, turn, exit);
            self.is_gone = true;
        }
    }

    fn note_miss(&mut self, turn: u32, was_rejected: bool) {
        if !self.seat.wait_for_player(Duration::ZERO) {
            self.faults.note(Cause::Crash, turn, "hung up");
        } else if !was_rejected || self.has_timed_out {
            self.has_timed_out = true;
            let allowed = self.deadline_on(turn).unwrap_or_default();
            self.faults.note(Cause::Timeout, turn, format_args!("no reply in {allowed:?}"));
        }
    }
}

impl Occupant for WebSocketBot {
    fn reply(&mut self, turn: &mut Turn<'_>) -> Reply {
        let observation = turn.observation();
        let turn = observation.turn();
        if self.is_gone {
            return reply_of_the_departed(&self.game, self.has_replied);
        }
        let rejections = self.seat.rejections();
        self.seat.ask(observation, self.deadline_on(turn));
        let reply = self.seat.reply();
        let was_rejected = self.seat.rejections() > rejections;
        if was_rejected && !self.has_timed_out {
            self.faults.note(Cause::Nonsense, turn, "sent a message that the league would reject");
        }
        if let Reply::Action(_) = reply {
            self.has_replied = true;
            return reply;
        }
        let is_connected = self.seat.wait_for_player(Duration::ZERO);
        self.check_for_exit(turn, if is_connected { Duration::ZERO } else { HEARTBEAT });
        if self.is_gone {
            return reply_of_the_departed(&self.game, self.has_replied);
        }
        // To quit while connected is to surrender, which is no fault.
        if reply == Reply::Missed || !is_connected {
            self.note_miss(turn, was_rejected);
        }
        reply
    }

    fn leave(mut self: Box<Self>, game: &Game) -> Vec<Fault> {
        self.seat.finish(game);
        let stderr = self.process.stop(if self.has_replied { EXIT_GRACE } else { Duration::ZERO });
        self.faults.close(&stderr)
    }
}
