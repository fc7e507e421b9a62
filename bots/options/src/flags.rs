//! The options as a program's flags.

use std::env;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use generals_game::{Effort, ParamError, ParamTable};
use generals_strategy::{Builder, Params};

use crate::{OptionError, Setup};

/// Holds the options where nobody can pass a flag, as in the league's container.
const VARIABLE: &str = "HUMAN_OPTIONS";
const PARAMS: &str = "params";

/// The flags that set up the bot.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "The bot")]
pub struct Flags {
    /// How much to think in a turn [default: league]
    #[arg(long, value_name = "fast|league|N")]
    effort: Option<Effort>,

    /// A TOML file of parameters that replace the defaults
    #[arg(long, value_name = "FILE")]
    params: Option<String>,

    /// Set one parameter, on top of any file
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,

    /// A fitted judge, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    judge: Option<String>,

    /// A leaning: balanced, greedy, cautious, rush or castles
    #[arg(long)]
    style: Option<String>,

    /// Switch off these planners, `team` or `network`
    #[arg(long, value_name = "PLANNER+PLANNER")]
    off: Vec<String>,

    /// Choose among plans at random, at this temperature
    #[arg(long, value_name = "LOG_ODDS")]
    explore: Option<String>,

    #[arg(long, value_name = "OPTION=VALUE,...")]
    #[arg(help = "Options as the arena's human: takes them. The flags above come first [default: $HUMAN_OPTIONS]")]
    options: Option<String>,

    /// The seed of the bot's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Flags {
    /// The bot that the flags describe, and the files that went into it. `read` gives the text of a file.
    ///
    /// # Errors
    ///
    /// If an option is unknown or has a bad value, or a file is at fault.
    pub fn builder<E: Display>(
        &self,
        read: impl Fn(&Path) -> Result<String, E>,
    ) -> Result<(Builder, Vec<PathBuf>), OptionError> {
        let (mut setup, mut params, mut files) = (Setup::new(Effort::LEAGUE), Params::table(), Vec::new());
        let mut read = |path: &Path| {
            files.push(path.to_owned());
            read(path).map_err(|error| OptionError::Unreadable(error.to_string()))
        };
        let mut pairs = self.pairs()?;
        // A single value overrides the file, wherever it stands.
        pairs.sort_by_key(|(name, _)| name != PARAMS);
        for (name, value) in &pairs {
            let path = Path::new(value);
            match name.as_str() {
                PARAMS => params = params.with_toml(&read(path)?).map_err(|error| OptionError::file(path, error))?,
                Setup::JUDGE => setup.set_judge(path, &read(path)?)?,
                "fog" if value == "on" => {}
                "fog" => return Err(OptionError::value("only the arena, as the referee, can lift the fog")),
                name if Setup::OPTIONS.contains(&name) => setup.set(name, value)?,
                name => set_param(&mut params, name, value).map_err(OptionError::value)?,
            }
        }
        params.warning().inspect(|warning| tracing::warn!("{warning}"));
        Ok((setup.builder()?.params(params).seed(self.seed), files))
    }

    /// Every name with its value. A later one overrides an earlier.
    fn pairs(&self) -> Result<Vec<(String, String)>, OptionError> {
        let listed = self.options.clone().or_else(|| env::var(VARIABLE).ok()).unwrap_or_default();
        let lists = std::iter::once(&listed).chain(&self.set);
        let mut pairs = Vec::new();
        for pair in lists.flat_map(|list| list.split(',')).map(str::trim).filter(|pair| !pair.is_empty()) {
            let refusal = || OptionError::Value(format!("expected OPTION=VALUE, but found {pair:?}"));
            let (name, value) = pair.split_once('=').ok_or_else(refusal)?;
            pairs.push((name.trim().to_owned(), value.trim().to_owned()));
        }
        let flags = [
            ("effort", self.effort.map(|effort| effort.to_string())),
            (PARAMS, self.params.clone()),
            (Setup::JUDGE, self.judge.clone()),
            ("style", self.style.clone()),
            ("off", (!self.off.is_empty()).then(|| self.off.join("+"))),
            ("explore", self.explore.clone()),
        ];
        pairs.extend(flags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
        Ok(pairs)
    }
}

fn set_param(params: &mut ParamTable, name: &str, value: &str) -> Result<(), ParamError> {
    params.get(name)?;
    params.set(name, value.parse().map_err(|_| ParamError::NotANumber(name.to_owned()))?)
}
