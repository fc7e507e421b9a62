use std::fmt;

use generals_game::text;
use serde::{Deserialize, Serialize};

/// The lines of a bot's standard error that are shown with a fault.
const STDERR_LINES: usize = 8;

/// Something that a bot did wrong, once or many times.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// What kind of thing.
    pub cause: Cause,
    /// How often in the game.
    pub count: u32,
    /// The turn of the first time.
    pub turn: u32,
    /// What happened the first time.
    pub detail: String,
    /// The end of what the bot wrote to its standard error in the game.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

/// The turn and what happened, with the end of the bot's standard error below.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "turn {}: {}", self.turn, printable(&self.detail))?;
        let lines: Vec<&str> = self.stderr.lines().collect();
        let last_lines = &lines[lines.len().saturating_sub(STDERR_LINES)..];
        last_lines.iter().try_for_each(|line| write!(f, "\n    | {}", text::printable(line)))
    }
}

impl Fault {
    pub(crate) fn new(cause: Cause, turn: u32, detail: impl fmt::Display) -> Self {
        Self { cause, count: 1, turn, detail: printable(&detail.to_string()), stderr: String::new() }
    }

    pub(crate) fn with_stderr(self, stderr: &str) -> Self {
        Self { stderr: printable(stderr), ..self }
    }
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// It exited, panicked or hung up before the game was over.
    Crash,
    /// It did not connect or reply in time.
    Timeout,
    /// It replied with something that is not an action.
    Nonsense,
    /// It wrote past the limit on a message, without reading, or more replies than it was sent turns.
    Flood,
    /// It wrote a line besides its reply. That was skipped, and cost it nothing.
    Stray,
    /// It reported an error of its own, such as an exception or a panic, and played on.
    Error,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Nonsense => "nonsense",
            Self::Flood => "flood",
            Self::Stray => "stray line",
            Self::Error => "error",
        })
    }
}

/// One seat's faults in one game: an entry for each cause, however often it recurs.
#[derive(Debug, Default)]
pub(crate) struct FaultLog(Vec<Fault>);

impl FaultLog {
    pub(crate) fn note(&mut self, cause: Cause, turn: u32, detail: impl fmt::Display) {
        if let Some(fault) = self.0.iter_mut().find(|fault| fault.cause == cause) {
            fault.count += 1;
        } else {
            self.0.push(Fault::new(cause, turn, detail));
        }
    }

    pub(crate) fn has(&self, cause: Cause) -> bool {
        self.0.iter().any(|fault| fault.cause == cause)
    }

    pub(crate) fn so_far(&self) -> &[Fault] {
        &self.0
    }

    /// The faults, each with the end of the bot's `stderr`, and last any error that the bot `reported` itself.
    pub(crate) fn close(self, stderr: &str, reported: Option<Fault>) -> Vec<Fault> {
        self.0.into_iter().chain(reported).map(|fault| fault.with_stderr(stderr)).collect()
    }
}

/// A bot's text goes to a terminal, which would obey its control characters.
fn printable(text: &str) -> String {
    text.trim().chars().filter(|&letter| !text::is_control(letter) || matches!(letter, '\n' | '\t')).collect()
}
