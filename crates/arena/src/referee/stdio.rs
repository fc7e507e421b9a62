use std::sync::mpsc::TrySendError;
use std::time::Duration;

use generals_files::Limit;
use generals_game::{Action, Game, GameInfo, Reply, Turn};
use generals_softmax::Stopwatch;
use generals_softmax::stdio::{self, ReplyError};

use super::advice;
use super::bot_settings::BotSettings;
use super::responder::{Responder, reply_of_the_departed};
use crate::LEAGUE_DEADLINE;
use crate::fault::{Cause, Fault, FaultLog};
use crate::program::process::{BACKLOG, EXIT_GRACE, Heard};
use crate::program::{Lease, StderrReader};

/// The first reply may take this many deadlines, as the league starts a bot before it starts the clock.
const DEADLINES_TO_START: u32 = 10;
/// With no deadline, a reply that may never come is awaited for this many times the slowest so far.
const PATIENCE: u32 = 4;

/// A bot that reads observations on its standard input, and writes a line for each.
///
/// A line names no turn, so replies are counted: one that comes late is dropped, and not taken for the next. A line
/// that is no action is skipped, and counts as the reply only if nothing better follows in time.
pub(super) struct StdioBot {
    lease: Lease,
    game: GameInfo,
    settings: BotSettings,
    /// The observations that it has yet to answer.
    owed: u32,
    /// The lines since it was last in step that are no actions.
    strays: Option<Strays>,
    /// Whether strays were counted as replies, so that more replies than are owed may come. The last is then the one.
    is_in_doubt: bool,
    /// The longest that a reply has taken, if there has been one.
    slowest: Option<Duration>,
    stage: Stage,
    faults: FaultLog,
}

struct Strays {
    first: ReplyError,
    count: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Starting,
    Playing,
    /// It wrote a list of moves and exited. They are played in order, beginning with this one.
    Scripted(Option<Action>),
    Gone,
}

impl StdioBot {
    pub(super) fn new(lease: Lease, game: GameInfo, settings: BotSettings) -> Self {
        _ = lease.process.send(stdio::handshake(&game));
        let (stage, faults) = (Stage::Starting, FaultLog::default());
        Self { lease, game, settings, owed: 0, strays: None, is_in_doubt: false, slowest: None, stage, faults }
    }

    fn startup(&self) -> Duration {
        let usual = self.settings.deadline.unwrap_or(LEAGUE_DEADLINE).saturating_mul(DEADLINES_TO_START);
        self.settings.startup.unwrap_or(usual)
    }

    /// The action in `line`. Any other line is counted among the strays.
    fn read(&mut self, line: &str) -> Option<Action> {
        let count = |first| self.strays.get_or_insert(Strays { first, count: 0 }).count += 1;
        stdio::parse_reply(line, &self.game).map_err(count).ok()
    }

    /// Takes the lines that came since the last turn, none of which can answer the next.
    fn catch_up(&mut self, turn: u32) {
        for _ in 0..BACKLOG {
            let Some(line) = self.lease.process.waiting_line() else { break };
            let Some(action) = self.read(&line) else { continue };
            if self.owed == 0 && !self.is_in_doubt {
                if !self.faults.has(Cause::Flood) && self.lease.process.exit_within(LEAGUE_DEADLINE).is_some() {
                    self.stage = Stage::Scripted(Some(action));
                    break;
                }
                self.faults.note(Cause::Flood, turn, advice::SURPLUS_REPLY);
            }
            self.owed = self.owed.saturating_sub(1);
        }
        if self.owed == 0 {
            self.skip_strays(turn);
        }
    }

    /// Waits for the action that answers the newest observation, or else tells what ended the wait.
    fn hear(&mut self, turn: u32, timeout: Option<Duration>) -> Result<Action, Heard> {
        let (asked, mut limit, mut newest) = (Stopwatch::start(), timeout, None);
        let end = loop {
            let line = match self.lease.process.next_line(asked, limit) {
                Heard::Line(line) => line,
                end => break end,
            };
            if let Some(action) = self.read(&line) {
                self.owed = self.owed.saturating_sub(1);
                if self.owed > 0 {
                    continue;
                }
                newest = Some((action, asked.elapsed()));
                if !self.is_in_doubt {
                    break Heard::Silence;
                }
            }
            if asked.elapsed() >= *limit.get_or_insert_with(|| asked.elapsed().saturating_add(self.patience())) {
                break Heard::Silence;
            }
        };
        let (action, took) = newest.ok_or(end)?;
        // After a quiet half of the wait, no reply is still on its way.
        self.is_in_doubt &= took > asked.elapsed() / 2;
        self.slowest = self.slowest.max(Some(took));
        self.skip_strays(turn);
        Ok(action)
    }

    fn patience(&self) -> Duration {
        match self.stage {
            Stage::Starting => self.startup(),
            _ => self.slowest.unwrap_or_default().saturating_mul(PATIENCE).max(LEAGUE_DEADLINE),
        }
    }

    fn skip_strays(&mut self, turn: u32) {
        if let Some(Strays { first, .. }) = self.strays.take() {
            self.faults.note(Cause::Stray, turn, format_args!("{first}; {}", advice::STRAY_LINE));
        }
    }

    /// Notes why `end` came in place of an action.
    fn miss(&mut self, turn: u32, end: &Heard, timeout: Option<Duration>) -> Reply {
        let has_replied = self.slowest.is_some();
        let strays = self.strays.take();
        if let Some(Strays { first, count }) = &strays {
            let advice = if has_replied { advice::NO_ACTION } else { advice::NO_FIRST_ACTION };
            self.faults.note(Cause::Nonsense, turn, format_args!("{first}; {advice}"));
            (self.owed, self.is_in_doubt) = (self.owed.saturating_sub(*count), true);
        }
        match end {
            Heard::EndlessLine => {
                self.faults.note(Cause::Flood, turn, format_args!("a line is past the limit of {}", Limit::MESSAGE));
            }
            Heard::End => {
                let exit = self.lease.process.exit_within(EXIT_GRACE);
                let exit = exit.as_deref().unwrap_or("closed its output");
                let has_run = has_replied || self.settings.is_proven;
                self.faults.note(Cause::Crash, turn, advice::of_exit(exit, &self.lease.program, has_run));
            }
            Heard::Silence | Heard::Line(_) => {
                if strays.is_none() {
                    let advice = if has_replied { advice::SLOW_REPLY } else { advice::NO_FIRST_LINE };
                    let timeout = timeout.unwrap_or_default();
                    self.faults.note(Cause::Timeout, turn, format_args!("no reply in {timeout:?}; {advice}"));
                }
                return Reply::Missed;
            }
        }
        self.stage = Stage::Gone;
        reply_of_the_departed(&self.game, has_replied)
    }

    /// Closes its input, which tells it that the game is over, and looks for a reply too many among its last words.
    fn see_out(&mut self, turn: u32) {
        self.lease.process.close_input();
        let began = Stopwatch::start();
        let is_in_step = self.owed == 0 && self.stage == Stage::Playing;
        while is_in_step && !self.is_in_doubt && began.elapsed() < EXIT_GRACE {
            let Heard::Line(line) = self.lease.process.next_line(began, Some(EXIT_GRACE)) else { break };
            if self.read(&line).is_some() {
                self.faults.note(Cause::Flood, turn, advice::SURPLUS_REPLY);
                break;
            }
        }
        self.lease.process.stop(if self.owed == 0 {
            EXIT_GRACE.saturating_sub(began.elapsed())
        } else {
            Duration::ZERO
        });
    }
}

impl Responder for StdioBot {
    fn reply(&mut self, turn: &mut Turn<'_>) -> Reply {
        let observation = turn.observation();
        let turn = observation.turn();
        if self.stage == Stage::Playing {
            self.catch_up(turn);
        }
        match self.stage {
            Stage::Gone => return reply_of_the_departed(&self.game, self.slowest.is_some()),
            Stage::Scripted(Some(action)) => {
                self.stage = Stage::Scripted(None);
                return Reply::Action(action);
            }
            _ => {}
        }
        if let Err(TrySendError::Full(_)) = self.lease.process.send(stdio::observation(observation)) {
            if self.owed > 0 {
                self.faults.note(Cause::Timeout, turn, "has stopped reading");
                return Reply::Missed;
            }
            self.faults.note(Cause::Flood, turn, "replies without reading");
        }
        self.owed += 1;
        let is_first = self.stage == Stage::Starting;
        let timeout = self.settings.timeout(turn, &self.game.rules, is_first.then(|| self.startup()));
        let mut heard = self.hear(turn, timeout);
        if is_first && matches!(heard, Err(Heard::End)) && self.lease.renew() {
            _ = self.lease.process.send(stdio::handshake(&self.game) + &stdio::observation(observation));
            self.strays = None;
            heard = self.hear(turn, timeout);
        }
        if is_first {
            self.stage = Stage::Playing;
        }
        heard.map_or_else(|end| self.miss(turn, &end, timeout), Reply::Action)
    }

    fn faults(&self) -> &[Fault] {
        self.faults.so_far()
    }

    fn stderr(&self) -> Option<&StderrReader> {
        Some(&self.lease.process.stderr)
    }

    fn leave(mut self: Box<Self>, game: &Game) -> Vec<Fault> {
        let is_sound = self.stage == Stage::Playing && self.owed == 0 && !self.is_in_doubt;
        let plays_again = is_sound && !self.faults.has(Cause::Flood) && self.lease.process.stderr.offers_reuse();
        if !plays_again {
            self.see_out(game.turn());
        }
        self.lease.end(self.faults, plays_again)
    }
}
