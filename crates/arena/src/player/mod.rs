//! Who plays: built-in bots with their options, and commands that start outside ones.

mod bot;
mod registry;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use generals_game::{Agent, ParamError, ParamTable};

pub use self::bot::{Bot, BotError, Options};
pub use self::registry::Registry;
use crate::{FileError, files};

/// Something that can take a seat, in any number of games at once.
#[derive(Clone, Debug)]
pub struct Player {
    name: String,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    BuiltIn(Arc<Bot>, Options),
    Outside { protocol: Protocol, program: String, arguments: Vec<String> },
}

/// How an outside bot is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// Lines of integers on its standard input and output.
    Stdio,
    /// The league's messages, on the WebSocket that `COWORLD_PLAYER_WS_URL` names.
    WebSocket,
}

/// Why a text is not a player.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// No bot or option has that name.
    #[error("unknown {kind} {name:?}; the nearest is {nearest:?}")]
    Unknown {
        /// `player` or `option`.
        kind: &'static str,
        /// The name given.
        name: String,
        /// The valid name most like it.
        nearest: String,
    },
    /// An option is malformed.
    #[error("expected {expected}, but found {found:?}")]
    Syntax {
        /// The form that it should have.
        expected: &'static str,
        /// What was given.
        found: String,
    },
    /// A parameter was given a value that it cannot have.
    #[error(transparent)]
    Param(#[from] ParamError),
    /// The file of parameters is at fault.
    #[error(transparent)]
    File(#[from] FileError),
    /// The bot refused the value of one of its own options.
    #[error(transparent)]
    Refused(BotError),
}

impl Player {
    /// A player whose agent `make` builds from a seed, anew for each game.
    pub fn new<A: Agent + 'static>(name: &str, make: impl Fn(u64) -> A + Send + Sync + 'static) -> Self {
        Bot::new(name, move |_, seed| Ok(Box::new(make(seed)))).into()
    }

    /// A player that runs `program` once for each game. `{seed}` in an argument stands for the seat's seed.
    pub fn outside(name: &str, protocol: Protocol, program: &str, arguments: &[String]) -> Self {
        let kind = Kind::Outside { protocol, program: program.to_owned(), arguments: arguments.to_vec() };
        Self { name: name.to_owned(), kind }
    }

    /// The name under which its results are kept: the text that it was read from, options included.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a process of its own.
    pub fn is_outside(&self) -> bool {
        matches!(self.kind, Kind::Outside { .. })
    }

    /// Whether it plays with `fog=off`.
    pub fn sees_through_fog(&self) -> bool {
        matches!(&self.kind, Kind::BuiltIn(_, options) if !options.fog)
    }

    /// Its parameters, if it has any.
    pub fn params(&self) -> Option<&ParamTable> {
        match &self.kind {
            Kind::BuiltIn(_, options) => Some(options.params()).filter(|table| table.entries().next().is_some()),
            Kind::Outside { .. } => None,
        }
    }

    /// The files that it is known to read: its parameters, or any that its command names.
    pub fn inputs(&self) -> Vec<PathBuf> {
        match &self.kind {
            Kind::BuiltIn(_, options) => options.files.clone(),
            Kind::Outside { program, arguments, .. } => {
                let values = arguments.iter().filter_map(|argument| Some(argument.split_once('=')?.1));
                let words = std::iter::once(program).chain(arguments).map(String::as_str).chain(values);
                words.map(PathBuf::from).filter(|path| path.is_file()).collect()
            }
        }
    }

    /// The same player with other parameters. An outside bot has none, and stays as it is.
    #[must_use]
    pub fn with_params(mut self, params: ParamTable) -> Self {
        if let Kind::BuiltIn(_, options) = &mut self.kind {
            options.params = params;
        }
        self
    }
}

/// The bot with no options.
impl From<Bot> for Player {
    fn from(bot: Bot) -> Self {
        let options = bot.defaults();
        Self { name: bot.name().to_owned(), kind: Kind::BuiltIn(Arc::new(bot), options) }
    }
}

/// The name, without any control characters.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&files::printable(&self.name))
    }
}
