use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::{ParamError, ParamTable};

/// The newest version of the file format, and the one that is written.
pub(super) const VERSION: i64 = 1;
const BEFORE_RANGE: &str = " From ";

impl ParamTable {
    /// This table with the values that a TOML file gives: `name = number` lines, and an optional `version`.
    /// A section's values stand under `[section]`, or as `section.name = number`.
    ///
    /// A parameter that the file leaves out keeps its value, and a [retired](Self::with_retired) one is passed over
    /// with a [`warning`](Self::warning).
    ///
    /// # Errors
    ///
    /// If the file is not TOML or has a later version, and otherwise at the first line that names no parameter or gives
    /// a value that is not allowed.
    pub fn with_toml(mut self, text: &str) -> Result<Self, ParamError> {
        // TOML forbids a lone CR and a no-break space, but in a file of numbers neither can mean anything else.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let on_line = |offset: usize, fault: ParamError| {
            ParamError::OnLine(text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1, Box::new(fault))
        };
        let file = DeTable::parse(&text).map_err(|error| {
            on_line(error.span().map_or(0, |span| span.start), ParamError::Syntax(error.message().to_owned()))
        })?;
        let mut entries = entries("", file.get_ref());
        // A later version explains any name that is unknown here, so it is read first.
        entries.sort_by_key(|(name, _)| (name.get_ref() != "version", name.span().start));
        for (name, value) in entries {
            match self.read_entry(name.get_ref(), value) {
                Ok(()) => {}
                Err(ParamError::Retired(name)) => self.passed_over.push(name),
                Err(fault) => return Err(on_line(name.span().start, fault)),
            }
        }
        Ok(self)
    }

    /// The whole table as a TOML file, with each parameter's meaning and range in a comment.
    pub fn to_toml(&self) -> String {
        let entries = self.entries().map(|(spec, value)| {
            format!("\n# {}{BEFORE_RANGE}{} to {}.\n{} = {value:?}\n", spec.meaning, spec.min, spec.max, spec.name)
        });
        std::iter::once(format!("version = {VERSION}\n")).chain(entries).collect()
    }

    /// Whether `text` has the very layout that [`to_toml`](Self::to_toml) gives a table, and so holds nobody's notes.
    pub fn is_as_written(text: &str) -> bool {
        let lines: Vec<&str> = text.lines().collect();
        let is_entry = |entry: &[&str]| matches!(entry, ["", comment, value] if comment.contains(BEFORE_RANGE) && !value.contains('#'));
        matches!(&lines[..], [version, entries @ ..]
            if version.starts_with("version = ") && !entries.is_empty() && entries.chunks(3).all(is_entry))
    }

    fn read_entry(&mut self, name: &str, value: &DeValue<'_>) -> Result<(), ParamError> {
        let whole = value.as_integer().and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok());
        let number = whole.map(|number| number as f64).or_else(|| value.as_float()?.as_str().parse().ok());
        match (name, whole, number) {
            ("version", Some(VERSION), _) => Ok(()),
            ("version", Some(other), _) => Err(ParamError::Version(other)),
            ("version", None, _) => Err(ParamError::Syntax("version must be a whole number".to_owned())),
            (_, _, Some(number)) => self.set(name, number),
            _ => self.position(name).and_then(|_| Err(ParamError::NotANumber(name.to_owned()))),
        }
    }
}

/// Every value in `table`, with those in its sections named `section.name`.
fn entries<'a>(prefix: &str, table: &'a DeTable<'a>) -> Vec<(Spanned<String>, &'a DeValue<'a>)> {
    let named = |(key, value): (&Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>)| match value.get_ref() {
        DeValue::Table(section) => entries(&format!("{prefix}{key}."), section),
        value => vec![(Spanned::new(key.span(), format!("{prefix}{key}")), value)],
    };
    table.iter().flat_map(named).collect()
}
