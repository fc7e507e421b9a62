use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::{ParamError, ParamTable};

/// The newest version of the file format, and the one that is written.
pub(super) const VERSION: i64 = 1;

impl ParamTable {
    /// This table with the values that a TOML file gives: `name = number` lines, and an optional `version`.
    ///
    /// # Errors
    ///
    /// At the first line that is not TOML, names no parameter, or gives a value that is not allowed.
    pub fn with_toml(mut self, text: &str) -> Result<Self, ParamError> {
        // TOML forbids a lone CR and a no-break space, but in a file of numbers neither can mean anything else.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let on_line = |offset: usize, fault: ParamError| {
            ParamError::OnLine(text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1, Box::new(fault))
        };
        let entries: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
            on_line(error.span().map_or(0, |span| span.start), ParamError::Syntax(error.message().to_owned()))
        })?;
        let mut entries: Vec<_> = entries.into_iter().collect();
        // A later version explains any name that is unknown here, so it is read first.
        entries.sort_by_key(|(name, _)| (name.get_ref() != "version", name.span().start));
        for (name, value) in entries {
            self.read_entry(name.get_ref(), &value).map_err(|fault| on_line(name.span().start, fault))?;
        }
        Ok(self)
    }

    /// The whole table as a TOML file, with each parameter's meaning and range in a comment.
    pub fn to_toml(&self) -> String {
        let entries = self.entries().map(|(spec, value)| {
            format!("\n# {} From {} to {}.\n{} = {value:?}\n", spec.meaning, spec.min, spec.max, spec.name)
        });
        std::iter::once(format!("version = {VERSION}\n")).chain(entries).collect()
    }

    fn read_entry(&mut self, name: &str, value: &Value) -> Result<(), ParamError> {
        match (name, value) {
            ("version", Value::Integer(VERSION)) => Ok(()),
            ("version", Value::Integer(other)) => Err(ParamError::Version(other.to_string())),
            ("version", _) => Err(ParamError::Syntax("version must be a whole number".to_owned())),
            (_, &Value::Integer(number)) => self.set(name, number as f64),
            (_, &Value::Float(number)) => self.set(name, number),
            _ => self.position(name).and_then(|_| Err(ParamError::NotANumber(name.to_owned()))),
        }
    }
}
