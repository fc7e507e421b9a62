//! Weights as a TOML file.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Spanned;

use super::Weights;
use crate::Regime;

/// The newest version of the file format, and the one that is written.
const VERSION: i64 = 1;
/// Far beyond any fitted weight, and small enough that no sum of terms overflows.
const LARGEST_WEIGHT: f32 = 1e6;

/// Why a text is not a table of weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct WeightsError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

/// A later version or another kind explains whatever else is unknown, so these are read first.
#[derive(Deserialize)]
struct Header {
    version: Spanned<i64>,
    kind: Spanned<String>,
}

type Section = BTreeMap<Spanned<String>, Vec<f32>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    version: IgnoredAny,
    kind: IgnoredAny,
    duel: Section,
    castles: Section,
    ffa: Section,
    teams: Section,
}

impl Weights {
    /// This table with the weights that a TOML file gives. A term that the file leaves out keeps its weights.
    ///
    /// ```
    /// let text = "version = 1 \n kind = 'evaluation' \n [duel] \n army = [5, 9, 12, 12]";
    /// let weights = generals_eval::Evaluator::default().weights().clone().with_toml(text)?;
    /// assert_eq!(weights.section(generals_eval::Regime::Duel)[..4], [5.0, 9.0, 12.0, 12.0]);
    /// # Ok::<(), generals_eval::WeightsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file is not TOML, is of a later version or another kind, names an unknown section or term, or does not
    /// give a term one number of at most a million for each column.
    pub fn with_toml(mut self, text: &str) -> Result<Self, WeightsError> {
        let layout = self.layout;
        let Header { version, kind } = parse(text)?;
        if *version.get_ref() != VERSION {
            let cause = format!("version {version} is not known here, where the newest is {VERSION}");
            return Err(WeightsError::at(text, &version.span(), cause));
        }
        if kind.get_ref() != layout.kind() {
            let cause = format!("these weights are of kind {:?}, not {:?}", kind.get_ref(), layout.kind());
            return Err(WeightsError::at(text, &kind.span(), cause));
        }
        let File { duel, castles, ffa, teams, .. } = parse(text)?;
        for (&regime, section) in Regime::ALL.iter().zip([duel, castles, ffa, teams]) {
            for (name, row) in section {
                self.set_row(regime, name.get_ref(), &row)
                    .map_err(|cause| WeightsError::at(text, &name.span(), cause))?;
            }
        }
        Ok(self)
    }

    /// The whole table as a TOML file, with the meaning of each column and term in comments.
    pub fn to_toml(&self) -> String {
        let layout = self.layout;
        let mut text = format!("version = {VERSION}\nkind = {:?}\n", layout.kind());
        for (title, names) in [("Columns", layout.columns()), ("Terms", layout.terms())] {
            _ = writeln!(text, "\n# {title}");
            for name in names {
                _ = writeln!(text, "#   {}: {}", name.name(), name.meaning());
            }
        }
        let width = layout.terms().iter().map(|term| term.name().len()).max().unwrap_or(0);
        for &regime in Regime::ALL {
            _ = writeln!(text, "\n[{regime}]");
            for (term, row) in layout.terms().iter().zip(self.section(regime).chunks_exact(layout.columns().len())) {
                let row: Vec<String> = row.iter().map(|weight| format!("{weight:7.3}")).collect();
                _ = writeln!(text, "{:width$} = [{}]", term.name(), row.join(", "));
            }
        }
        text
    }

    fn set_row(&mut self, regime: Regime, name: &str, row: &[f32]) -> Result<(), String> {
        let (terms, columns) = (self.layout.terms(), self.layout.columns().len());
        let term = terms.iter().position(|term| term.name() == name).ok_or_else(|| format!("unknown term {name:?}"))?;
        if row.len() != columns {
            return Err(format!("{name} has {} weights, and needs {columns}", row.len()));
        }
        if let Some(weight) = row.iter().find(|weight| !(..=LARGEST_WEIGHT).contains(&weight.abs())) {
            return Err(format!("{name} has the weight {weight}, and the limit is ±{LARGEST_WEIGHT}"));
        }
        self.section_mut(regime)[term * columns..][..columns].copy_from_slice(row);
        Ok(())
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, WeightsError> {
    toml::from_str(text).map_err(|error| WeightsError::at(text, &error.span().unwrap_or(0..0), error.message().into()))
}

impl WeightsError {
    fn at(text: &str, span: &Range<usize>, cause: String) -> Self {
        Self { line: text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1, cause }
    }
}
