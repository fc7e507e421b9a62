use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdout, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::{Duration, Instant};

use generals_game::{Game, GameInfo, Reply, Turn};
use generals_softmax::stdio;

use super::fault::FaultLog;
use super::occupant::{Occupant, reply_of_the_departed};
use super::process::{EXIT_GRACE, HEARTBEAT, Process};
use super::{Cause, Fault};
use crate::files::MESSAGE_LIMIT;

/// The observations that may wait for a bot that does not read them.
const BACKLOG: usize = 64;
/// The first reply may take this many deadlines, as the league starts a bot before it starts the clock.
const DEADLINES_TO_START: u32 = 10;

/// A bot that reads observations on its standard input, and writes a line for each.
///
/// A line names no turn, so the lines are counted: one that comes late is dropped, and not taken for the next reply.
pub(super) struct StdioBot {
    process: Process,
    game: GameInfo,
    deadline: Option<Duration>,
    inbox: SyncSender<String>,
    lines: Receiver<Heard>,
    /// The observations that it has yet to answer.
    owed: u32,
    /// How many deadlines its next reply may take.
    allowance: u32,
    has_replied: bool,
    is_gone: bool,
    faults: FaultLog,
}

enum Heard {
    Line(String),
    EndlessLine,
    Silence,
    End,
}

impl StdioBot {
    pub(super) fn start(command: Command, game: GameInfo, deadline: Option<Duration>) -> io::Result<Self> {
        let mut process = Process::start(command, true)?;
        let (mut input, output) = process.take_pipes()?;
        // Threads do all the blocking. Their channels are bounded, so a bot that floods only blocks itself.
        let (inbox, observations) = mpsc::sync_channel(BACKLOG);
        let mut texts = std::iter::once(stdio::handshake(&game)).chain(observations);
        thread::Builder::new().spawn(move || texts.try_for_each(|text| input.write_all(text.as_bytes())))?;
        let (ear, lines) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || listen(output, &ear))?;
        let (allowance, faults) = (DEADLINES_TO_START, FaultLog::default());
        Ok(Self {
            process,
            game,
            deadline,
            inbox,
            lines,
            owed: 0,
            allowance,
            has_replied: false,
            is_gone: false,
            faults,
        })
    }

    /// Waits for the line that answers the newest observation, dropping those for earlier ones.
    fn hear(&mut self, timeout: Option<Duration>) -> Heard {
        let asked = Instant::now();
        loop {
            let left = timeout.map_or(HEARTBEAT, |timeout| timeout.saturating_sub(asked.elapsed()));
            // Its output can outlive it in a child. Asked before listening, so that its last line is not lost.
            let has_exited = asked.elapsed() >= HEARTBEAT && self.process.exit_within(Duration::ZERO).is_some();
            match self.lines.recv_timeout(left.min(HEARTBEAT)) {
                Ok(Heard::Line(line)) => {
                    self.has_replied = true;
                    self.owed -= 1;
                    if self.owed == 0 {
                        return Heard::Line(line);
                    }
                }
                Ok(other) => return other,
                Err(RecvTimeoutError::Timeout) if !has_exited && left.is_zero() => return Heard::Silence,
                Err(RecvTimeoutError::Timeout) if !has_exited => {}
                Err(_) => return Heard::End,
            }
        }
    }

    fn depart(&mut self, cause: Cause, turn: u32, detail: &str) -> Reply {
        self.faults.note(cause, turn, detail);
        self.is_gone = true;
        reply_of_the_departed(&self.game, self.has_replied)
    }
}

impl Occupant for StdioBot {
    fn reply(&mut self, turn: &mut Turn<'_>) -> Reply {
        let observation = turn.observation();
        let turn = observation.turn();
        if self.is_gone {
            return reply_of_the_departed(&self.game, self.has_replied);
        }
        if let Err(TrySendError::Full(_)) = self.inbox.try_send(stdio::observation(observation)) {
            if self.owed > 0 {
                self.faults.note(Cause::Timeout, turn, "has stopped reading");
                return Reply::Missed;
            }
            self.faults.note(Cause::Flood, turn, "replies without reading");
        }
        self.owed += 1;
        let timeout = self.deadline.map(|deadline| deadline.saturating_mul(std::mem::replace(&mut self.allowance, 1)));
        match self.hear(timeout) {
            Heard::Line(line) => stdio::parse_reply(&line, &self.game).map_or_else(
                |error| {
                    self.faults.note(Cause::Nonsense, turn, error);
                    Reply::Missed
                },
                Reply::Action,
            ),
            Heard::Silence => {
                self.faults.note(Cause::Timeout, turn, format_args!("no reply in {:?}", timeout.unwrap_or_default()));
                Reply::Missed
            }
            Heard::EndlessLine => {
                self.depart(Cause::Flood, turn, &format!("a line is past the limit of {MESSAGE_LIMIT}"))
            }
            Heard::End => {
                let exit = self.process.exit_within(EXIT_GRACE);
                self.depart(Cause::Crash, turn, exit.as_deref().unwrap_or("closed its output"))
            }
        }
    }

    fn leave(self: Box<Self>, _: &Game) -> Vec<Fault> {
        // The end of its input tells it that the game is over.
        drop((self.inbox, self.lines));
        let stderr = self.process.stop(if self.owed == 0 { EXIT_GRACE } else { Duration::ZERO });
        self.faults.close(&stderr)
    }
}

fn listen(output: ChildStdout, ear: &SyncSender<Heard>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let heard = match output.by_ref().take(MESSAGE_LIMIT.0 + 1).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => Heard::End,
            Ok(length) if length as u64 > MESSAGE_LIMIT.0 => Heard::EndlessLine,
            Ok(_) => Heard::Line(String::from_utf8_lossy(&line).into_owned()),
        };
        let is_last = !matches!(heard, Heard::Line(_));
        if ear.send(heard).is_err() || is_last {
            return;
        }
    }
}
