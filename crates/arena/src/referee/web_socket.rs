use std::time::Duration;

use generals_game::{Game, GameInfo, Reply, Turn};
use generals_softmax::{RemoteSeat, Stopwatch};

use super::advice;
use super::bot_settings::BotSettings;
use super::responder::{Responder, reply_of_the_departed};
use crate::fault::{Cause, Fault, FaultLog};
use crate::program::process::{EXIT_GRACE, HEARTBEAT, poll};
use crate::program::{Lease, StderrReader};

/// A bot has this many deadlines to connect: the league's 180 seconds, at the league's deadline.
const DEADLINES_TO_CONNECT: u32 = 360;

/// A bot that plays as it would in the league, against a server of its own on the loopback interface.
pub(super) struct WebSocketBot {
    lease: Lease,
    seat: RemoteSeat,
    game: GameInfo,
    settings: BotSettings,
    has_replied: bool,
    /// Whether it missed a turn in silence, so that a rejected message may be no worse than late.
    has_timed_out: bool,
    is_gone: bool,
    faults: FaultLog,
}

impl WebSocketBot {
    pub(super) fn await_connection(lease: Lease, seat: RemoteSeat, game: GameInfo, settings: BotSettings) -> Self {
        let allowance = |deadline: Duration| settings.startup.unwrap_or(deadline.saturating_mul(DEADLINES_TO_CONNECT));
        let (patience, faults) = (settings.deadline.map_or(Duration::MAX, allowance), FaultLog::default());
        let mut bot =
            Self { lease, seat, game, settings, has_replied: false, has_timed_out: false, is_gone: false, faults };
        let mut began = Stopwatch::start();
        while !bot.is_gone && !bot.seat.wait_for_player(HEARTBEAT) {
            if bot.lease.process.exit_within(Duration::ZERO).is_some() {
                if bot.lease.renew() {
                    began = Stopwatch::start();
                } else {
                    bot.check_for_exit(0, Duration::ZERO);
                }
            }
            if began.elapsed() >= patience {
                bot.faults.note(
                    Cause::Timeout,
                    0,
                    format_args!("did not connect in {patience:?}; {}", advice::NO_CONNECTION),
                );
                bot.is_gone = true;
            }
        }
        bot
    }

    fn check_for_exit(&mut self, turn: u32, patience: Duration) {
        if let Some(exit) = self.lease.process.exit_within(patience) {
            let has_run = self.has_replied || self.settings.is_proven;
            self.faults.note(Cause::Crash, turn, advice::of_exit(&exit, &self.lease.program, has_run));
            self.is_gone = true;
        }
    }

    fn note_miss(&mut self, turn: u32, was_rejected: bool, timeout: Option<Duration>) {
        if !self.seat.wait_for_player(Duration::ZERO) {
            self.faults.note(Cause::Crash, turn, "hung up");
        } else if !was_rejected || self.has_timed_out {
            self.has_timed_out = true;
            let advice = if self.has_replied { advice::SLOW_REPLY } else { advice::NO_FIRST_MESSAGE };
            self.faults.note(
                Cause::Timeout,
                turn,
                format_args!("no reply in {:?}; {advice}", timeout.unwrap_or_default()),
            );
        }
    }

    /// Whether it offers to play again, and has closed this game's connection.
    fn is_ready_for_more(&self) -> bool {
        let has_closed = || (!self.seat.wait_for_player(Duration::ZERO)).then_some(());
        let is_sound = self.has_replied && !self.faults.has(Cause::Crash);
        is_sound && self.lease.process.stderr.offers_reuse() && poll(EXIT_GRACE, has_closed).is_some()
    }
}

impl Responder for WebSocketBot {
    fn reply(&mut self, turn: &mut Turn<'_>) -> Reply {
        let observation = turn.observation();
        let turn = observation.turn();
        if self.is_gone {
            return reply_of_the_departed(&self.game, self.has_replied);
        }
        let rejections = self.seat.rejections();
        // Only the first reply has the time to start.
        let timeout = self.settings.timeout(turn, &self.game.rules, self.settings.startup);
        self.settings.startup = None;
        self.seat.ask(observation, timeout);
        let reply = self.seat.reply();
        let was_rejected = self.seat.rejections() > rejections;
        if was_rejected && !self.has_timed_out {
            self.faults.note(
                Cause::Nonsense,
                turn,
                format_args!("sent a message that the league would reject; {}", advice::REJECTED),
            );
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
            self.note_miss(turn, was_rejected, timeout);
        }
        reply
    }

    fn faults(&self) -> &[Fault] {
        self.faults.so_far()
    }

    fn stderr(&self) -> Option<&StderrReader> {
        Some(&self.lease.process.stderr)
    }

    fn leave(mut self: Box<Self>, game: &Game) -> Vec<Fault> {
        self.seat.finish(game);
        let plays_again = self.is_ready_for_more();
        if !plays_again {
            self.lease.process.stop(if self.has_replied { EXIT_GRACE } else { Duration::ZERO });
        }
        self.lease.end(self.faults, plays_again)
    }
}
