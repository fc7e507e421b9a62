use std::fmt;
use std::str::FromStr;

use generals_game::ParamSpec;

/// Names that mean something else in a command or in a file of parameters.
const RESERVED: [&str; 2] = ["seed", "version"];

/// A number in an outside bot's command that can be tuned.
///
/// It parses from `NAME=START:MIN..MAX`, and fills `{NAME}`. If all three numbers are written whole, so is every value.
#[derive(Clone, Debug, PartialEq)]
pub struct Placeholder {
    pub(crate) name: String,
    start: f64,
    min: f64,
    max: f64,
    pub(crate) is_whole: bool,
}

/// Why a text is not a [`Placeholder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceholderError {
    /// It does not have the form.
    #[error("expected NAME=START:MIN..MAX, such as launch=25:10..45 or greed=0.5:0..1")]
    Syntax,
    /// The name cannot be used.
    #[error("a name has only letters, digits, - and _, and is neither seed nor version")]
    Name,
    /// The numbers are out of order.
    #[error("MIN must be below MAX, with START from the one to the other")]
    Range,
}

impl Placeholder {
    /// As it stands in a command.
    pub(crate) fn braced(&self) -> String {
        format!("{{{}}}", self.name)
    }

    /// A table's names live as long as the program, so these few bytes are never freed.
    pub(crate) fn to_spec(&self) -> ParamSpec {
        let meaning = format!("Fills {}.", self.braced());
        ParamSpec::new(self.name.clone().leak(), self.start, self.min, self.max, meaning.leak())
    }
}

impl FromStr for Placeholder {
    type Err = PlaceholderError;

    fn from_str(text: &str) -> Result<Self, PlaceholderError> {
        let parts = || {
            let (name, numbers) = text.split_once('=')?;
            let (start, range) = numbers.split_once(':')?;
            // `0...5` could end at 5 or at .5.
            let (min, max) = range.split_once("..").filter(|_| !range.contains("..."))?;
            Some((name.trim(), [start, min, max.trim_start_matches('=')].map(str::trim)))
        };
        let (name, numbers) = parts().ok_or(PlaceholderError::Syntax)?;
        let read = |number: &str| number.parse().ok().filter(|number: &f64| number.is_finite());
        let [Some(start), Some(min), Some(max)] = numbers.map(read) else { return Err(PlaceholderError::Syntax) };
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if name.is_empty() || RESERVED.contains(&name) || !name.chars().all(is_allowed) {
            return Err(PlaceholderError::Name);
        }
        if min >= max || !(min..=max).contains(&start) {
            return Err(PlaceholderError::Range);
        }
        let is_whole = numbers.iter().all(|number| number.parse::<i64>().is_ok());
        Ok(Self { name: name.to_owned(), start, min, max, is_whole })
    }
}

impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, start, min, max, is_whole } = self;
        if *is_whole { write!(f, "{name}={start}:{min}..{max}") } else { write!(f, "{name}={start:?}:{min}..{max}") }
    }
}
