use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use generals_game::{Agent, ParamTable};

/// Why a bot could not be built from its options.
pub type BotError = Box<dyn std::error::Error + Send + Sync>;

type Maker = dyn Fn(&Options, u64) -> Result<Box<dyn Agent>, BotError> + Send + Sync;

/// A kind of built-in player: a name, the options that it takes, and a way to build its agent.
pub struct Bot {
    name: String,
    pub(super) option_names: &'static [&'static str],
    pub(super) file_option_names: &'static [&'static str],
    params: ParamTable,
    make: Box<Maker>,
}

/// The options that a built-in player was given.
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) own: BTreeMap<&'static str, String>,
    pub(super) params: ParamTable,
    /// The text of the file that each of its file options names.
    pub(super) texts: BTreeMap<&'static str, Arc<str>>,
    /// What a [prepared](Bot::prepared) bot has made of these options.
    prepared: Arc<OnceLock<Box<dyn Any + Send + Sync>>>,
    /// Every file that was read.
    pub(super) files: Vec<PathBuf>,
    /// Of the files that its own options name, by those names.
    pub(super) checksums: BTreeMap<String, u32>,
    pub(super) fog: bool,
}

impl Bot {
    /// A bot whose agent `make` builds from the player's options and a seed.
    pub fn new(
        name: &str,
        make: impl Fn(&Options, u64) -> Result<Box<dyn Agent>, BotError> + Send + Sync + 'static,
    ) -> Self {
        let (params, make) = (ParamTable::new(&[]), Box::new(make));
        Self { name: name.to_owned(), option_names: &[], file_option_names: &[], params, make }
    }

    /// A bot that reads its options once for each player, with `prepare`. For each game, `make` builds the agent from the
    /// result, the values of the parameters and a seed.
    pub fn prepared<T: Send + Sync + 'static, A: Agent + 'static>(
        name: &str,
        prepare: impl Fn(&Options) -> Result<T, BotError> + Send + Sync + 'static,
        make: impl Fn(&T, &ParamTable, u64) -> Result<A, BotError> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, move |options, seed| {
            if options.prepared.get().is_none() {
                _ = options.prepared.set(Box::new(prepare(options)?));
            }
            let prepared = options.prepared.get().and_then(|prepared| prepared.downcast_ref());
            Ok(Box::new(make(prepared.ok_or("the options are another bot's")?, options.params(), seed)?))
        })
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

    /// Declares options that name a text file, which the bot gets from [`Options::text`]. The file is read once, and its
    /// contents are part of the player, as its results know it.
    #[must_use]
    pub fn with_file_options(self, file_option_names: &'static [&'static str]) -> Self {
        Self { file_option_names, ..self }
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
        let (own, texts, prepared, files) = Default::default();
        Options { own, params: self.params.clone(), texts, prepared, files, checksums: BTreeMap::new(), fog: true }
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

    /// The text of the file that one of the bot's [file options](Bot::with_file_options) names, if it was given.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.texts.get(name).map(|text| &**text)
    }

    /// The bot's parameters, with any values that were given.
    pub fn params(&self) -> &ParamTable {
        &self.params
    }
}
