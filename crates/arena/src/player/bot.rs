use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use generals_game::{Agent, ParamTable};

/// Why a bot could not be built from its options.
pub type BotError = Box<dyn std::error::Error + Send + Sync>;

type Maker = dyn Fn(&Options, u64) -> Result<Box<dyn Agent>, BotError> + Send + Sync;

/// A kind of built-in player: a name, the options that it takes, and a way to build its agent.
pub struct Bot {
    name: String,
    pub(super) option_names: &'static [&'static str],
    params: ParamTable,
    make: Box<Maker>,
}

/// The options that a built-in player was given.
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) own: BTreeMap<&'static str, String>,
    pub(super) params: ParamTable,
    /// The files that the parameters were read from.
    pub(super) files: Vec<PathBuf>,
    pub(super) fog: bool,
}

impl Bot {
    /// A bot whose agent `make` builds from the player's options and a seed.
    pub fn new(
        name: &str,
        make: impl Fn(&Options, u64) -> Result<Box<dyn Agent>, BotError> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), option_names: &[], params: ParamTable::new(&[]), make: Box::new(make) }
    }

    /// A bot with the parameters of `table`, whose agent `make` builds from their values and a seed. It takes
    /// `params=FILE` and `NAME=VALUE`, can be tuned, and converts into a [`Player`](crate::Player).
    pub fn tunable<A: Agent + 'static>(
        name: &str,
        table: ParamTable,
        make: impl Fn(&ParamTable, u64) -> A + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, move |options, seed| Ok(Box::new(make(options.params(), seed)))).with_params(table)
    }

    /// Declares the options that the bot reads with [`Options::get`].
    #[must_use]
    pub fn with_options(self, option_names: &'static [&'static str]) -> Self {
        Self { option_names, ..self }
    }

    /// Declares the bot's parameters. A player then takes `params=FILE` and `NAME=VALUE`, and can be tuned.
    #[must_use]
    pub fn with_params(self, params: ParamTable) -> Self {
        Self { params, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn defaults(&self) -> Options {
        Options { own: BTreeMap::new(), params: self.params.clone(), files: Vec::new(), fog: true }
    }

    pub(crate) fn agent(&self, options: &Options, seed: u64) -> Result<Box<dyn Agent>, BotError> {
        (self.make)(options, seed)
    }
}

impl fmt::Debug for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bot").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Options {
    /// The value of one of the bot's own options, if it was given.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.own.get(name).map(String::as_str)
    }

    /// The bot's parameters, with any values that were given.
    pub fn params(&self) -> &ParamTable {
        &self.params
    }
}
