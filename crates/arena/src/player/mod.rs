//! Who plays: built-in bots with their options, and commands that start outside ones.

mod bot;
mod history;
mod registry;

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use generals_files::FileError;
use generals_game::{Agent, ParamError, ParamTable, text};

pub use self::bot::{Bot, BotError, Options};
use self::history::History;
pub use self::registry::Registry;
use crate::program::{NamedFiles, Placeholder, Program, Protocol};

/// Something that can take a seat, in any number of games at once.
#[derive(Clone, Debug)]
pub struct Player {
    name: String,
    pub(crate) kind: PlayerKind,
    pub(crate) history: Arc<History>,
}

#[derive(Clone, Debug)]
pub(crate) enum PlayerKind {
    BuiltIn(Arc<Bot>, Box<Options>),
    Outside(Box<Program>),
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
    /// A file that an option names is at fault.
    #[error(transparent)]
    File(#[from] FileError),
    /// The bot refused the value of one of its own options.
    #[error(transparent)]
    Refused(BotError),
    /// A parameter has no place in the player's command.
    #[error("{player:?} has no command with {braced} in its arguments")]
    NoPlaceholder {
        /// The player's name.
        player: String,
        /// The placeholder, as it should stand there.
        braced: String,
    },
}

impl Player {
    /// A player whose agent `make` builds from a seed, anew for each game. For one with parameters, see
    /// [`Bot::tunable`].
    pub fn new<A: Agent + 'static>(name: &str, make: impl Fn(u64) -> A + Send + Sync + 'static) -> Self {
        Bot::new(name, move |_, seed| Ok(Box::new(make(seed)))).into()
    }

    /// A player that runs `program` for each game, unless that offers to play again. `{seed}` in an argument stands for the seat's seed.
    ///
    /// The program and the files that its arguments name are read now. They are part of the player, as its results know it.
    pub fn outside(name: &str, protocol: Protocol, program: &str, arguments: &[String]) -> Self {
        Self::of_kind(name, PlayerKind::Outside(Box::new(Program::new(None, protocol, program, arguments))))
    }

    fn of_kind(name: &str, kind: PlayerKind) -> Self {
        Self { name: name.to_owned(), kind, history: Arc::default() }
    }

    /// The same outside bot with `placeholders` as its [parameters](Self::params), so that it can be tuned.
    ///
    /// # Errors
    ///
    /// If one is given twice, or the player has no command that mentions it.
    pub fn with_placeholders(mut self, placeholders: &[Placeholder]) -> Result<Self, PlayerError> {
        for (index, placeholder) in placeholders.iter().enumerate() {
            if placeholders[..index].iter().any(|earlier| earlier.name == placeholder.name) {
                return Err(PlayerError::Syntax { expected: "each parameter once", found: placeholder.to_string() });
            }
            if !matches!(&self.kind, PlayerKind::Outside(program) if program.mentions(placeholder)) {
                return Err(PlayerError::NoPlaceholder { player: self.name, braced: placeholder.braced() });
            }
        }
        if let PlayerKind::Outside(program) = &mut self.kind {
            program.values = ParamTable::new(placeholders.iter().map(Placeholder::to_spec).collect::<Vec<_>>().leak());
            program.placeholders = placeholders.to_vec();
        }
        Ok(self)
    }

    /// The same outside bot, for one whose name already says which program it runs, such as by a commit. Builds of that
    /// program on several hosts are then one player.
    #[must_use]
    pub fn known_by_name(mut self) -> Self {
        if let PlayerKind::Outside(program) = &mut self.kind {
            program.files = Arc::new(NamedFiles::read(program.own_files(false)));
        }
        self
    }

    /// A checksum of each file that is part of it, other than its parameters, by the word that names the file.
    pub(crate) fn checksums(&self) -> BTreeMap<String, u32> {
        match &self.kind {
            PlayerKind::BuiltIn(_, options) => options.checksums.clone(),
            PlayerKind::Outside(program) => program.files.checksums(),
        }
    }

    /// Fails if the game that has just ended may have been played from other files than those at the start.
    ///
    /// # Errors
    ///
    /// With the file that has changed.
    pub fn check_after_game(&self) -> Result<(), FileError> {
        if let PlayerKind::Outside(program) = &self.kind { program.files.check_after_game() } else { Ok(()) }
    }

    pub(crate) fn placeholders(&self) -> &[Placeholder] {
        if let PlayerKind::Outside(program) = &self.kind { &program.placeholders } else { &[] }
    }

    /// Its name with each placeholder filled, which is the text for a player that keeps these values.
    pub fn filled_name(&self) -> String {
        if let PlayerKind::Outside(program) = &self.kind { program.fill(&self.name) } else { self.name.clone() }
    }

    /// The name under which its results are kept: the text that it was read from, options included.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a process of its own.
    pub fn is_outside(&self) -> bool {
        matches!(self.kind, PlayerKind::Outside(_))
    }

    /// Whether it plays with `fog=off`.
    pub fn sees_through_fog(&self) -> bool {
        matches!(&self.kind, PlayerKind::BuiltIn(_, options) if !options.fog)
    }

    /// Its parameters, if it has any.
    pub fn params(&self) -> Option<&ParamTable> {
        let table = match &self.kind {
            PlayerKind::BuiltIn(_, options) => options.params(),
            PlayerKind::Outside(program) => &program.values,
        };
        table.entries().next().is_some().then_some(table)
    }

    /// The files that it is known to read: any that its options or its command name.
    pub fn inputs(&self) -> Vec<PathBuf> {
        match &self.kind {
            PlayerKind::BuiltIn(_, options) => options.files.clone(),
            PlayerKind::Outside(program) => program.inputs(),
        }
    }

    /// The same player with other parameters. They reach the agent of a [`Bot`] that reads them, such as a
    /// [tunable](Bot::tunable) one, and the placeholders of an outside bot. A player from [`new`](Self::new) has none.
    #[must_use]
    pub fn with_params(mut self, params: ParamTable) -> Self {
        match &mut self.kind {
            PlayerKind::BuiltIn(_, options) => options.params = params,
            PlayerKind::Outside(program) => {
                params.entries().for_each(|(spec, value)| _ = program.values.set(spec.name, value));
            }
        }
        self
    }
}

/// The bot with no options.
impl From<Bot> for Player {
    fn from(bot: Bot) -> Self {
        let options = bot.defaults();
        let name = bot.name().to_owned();
        Self::of_kind(&name, PlayerKind::BuiltIn(Arc::new(bot), Box::new(options)))
    }
}

/// The name, without any control characters.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&text::printable(&self.name))
    }
}
