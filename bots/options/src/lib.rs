#![doc = include_str!("../README.md")]

#[cfg(feature = "flags")]
mod flags;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use generals_game::Effort;
use generals_strategy::{Builder, Human, Judge, Style};

#[cfg(feature = "flags")]
pub use self::flags::Flags;

/// Why the options make no bot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// An option is unknown or malformed, or has a value that it cannot have.
    #[error("{0}")]
    Value(String),
    /// A file that an option names could not be read, for this reason.
    #[error("cannot read {0}")]
    Unreadable(String),
    /// The contents of such a file are at fault.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong, and on which line.
        cause: String,
    },
}

impl OptionError {
    fn value(cause: impl Display) -> Self {
        Self::Value(cause.to_string())
    }

    fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// All that the options say, apart from the parameters. It is read once, and builds a bot for each game.
#[derive(Clone, Debug)]
pub struct Setup {
    effort: Effort,
    style: Style,
    judge: Judge,
    explore: Option<f32>,
    off: Vec<String>,
}

impl Setup {
    /// The options that [`set`](Self::set) takes.
    pub const OPTIONS: &[&str] = &["effort", "off", "style", "explore"];
    /// The option that names a file for [`set_judge`](Self::set_judge).
    pub const JUDGE: &str = "judge";

    /// The standard bot, at `effort` unless an option gives another.
    pub fn new(effort: Effort) -> Self {
        Self { effort, style: Style::default(), judge: Judge::default(), explore: None, off: Vec::new() }
    }

    /// Sets one of the [`OPTIONS`](Self::OPTIONS).
    ///
    /// # Errors
    ///
    /// If there is none of that `name`, or it cannot have the `value`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        match name {
            "effort" => self.effort = value.parse().map_err(OptionError::value)?,
            "off" => self.off = value.split('+').map(str::to_owned).collect(),
            "style" => self.style = value.parse().map_err(OptionError::value)?,
            "explore" => {
                let temperature = value.parse().ok().filter(|temperature| (0.0..=10.0).contains(temperature));
                let refusal = || OptionError::Value(format!("explore takes log odds from 0 to 10, not {value:?}"));
                self.explore = Some(temperature.ok_or_else(refusal)?);
            }
            _ => return Err(OptionError::Value(format!("unknown option {name:?}"))),
        }
        Ok(())
    }

    /// Sets the judge from `text`, the contents of the file at `path`.
    ///
    /// # Errors
    ///
    /// If the text is not a judge's.
    pub fn set_judge(&mut self, path: &Path, text: &str) -> Result<(), OptionError> {
        let judge = Judge::default();
        let weights = judge.weights().clone().with_toml(text).map_err(|error| OptionError::file(path, error))?;
        self.judge = judge.with_weights(weights).ok_or_else(|| OptionError::file(path, "it is not a judge's"))?;
        Ok(())
    }

    /// A builder with these options, which still takes parameters and a seed.
    ///
    /// # Errors
    ///
    /// If `off` names an unknown planner.
    pub fn builder(&self) -> Result<Builder, OptionError> {
        let judge = self.explore.into_iter().fold(self.judge.clone(), Judge::exploring);
        let builder = Human::builder().effort(self.effort).style(self.style).judge(judge);
        self.off.iter().try_fold(builder, |builder, planner| builder.without(planner)).map_err(OptionError::value)
    }
}
