//! Reads weights from a TOML file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use generals_net::Network;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::{Spanned, Value};

use super::Weights;
use crate::Regime;
use crate::terms::LAYOUT as EVALUATION;

/// The newest version of the file format, and the one that is written. Version 1 has only tables.
pub(super) const VERSION: i64 = 2;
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
    evaluation: Option<IgnoredAny>,
}

type ByName<T> = BTreeMap<Spanned<String>, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    version: IgnoredAny,
    kind: IgnoredAny,
    duel: ByName<Value>,
    castles: ByName<Value>,
    ffa: ByName<Value>,
    teams: ByName<Value>,
    /// By the regimes that share them, as in `duel-castles`, and then by name.
    networks: ByName<ByName<Network>>,
    evaluation: Option<Box<File>>,
}

/// What is wrong with the text in a span.
type Fault = (Range<usize>, String);

impl Weights {
    /// These weights with those that a TOML file gives.
    ///
    /// A term that the file leaves out keeps its weights. A network corrects the table that it was fitted with, so only
    /// the file's own networks are kept. The weights of an evaluation can also be read from a judge's file.
    ///
    /// ```
    /// let text = "version = 2 \n kind = 'evaluation' \n [duel] \n army = [5, 9, 12, 12]";
    /// let weights = generals_eval::Evaluator::default().weights().clone().with_toml(text)?;
    /// assert_eq!(weights.section(generals_eval::Regime::Duel)[..4], [5.0, 9.0, 12.0, 12.0]);
    /// # Ok::<(), generals_eval::WeightsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file is not TOML, is of a later version or another kind, has an unknown name or a damaged network, or
    /// does not give a term one number of at most a million for each column.
    pub fn with_toml(self, text: &str) -> Result<Self, WeightsError> {
        self.read(text).map_err(|(span, cause)| WeightsError {
            line: text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1,
            cause,
        })
    }

    fn read(self, text: &str) -> Result<Self, Fault> {
        let Header { version, kind, evaluation } = parse(text)?;
        if !(1..=VERSION).contains(version.get_ref()) {
            return Err((
                version.span(),
                format!("version {version} is not known here, where the newest is {VERSION}"),
            ));
        }
        if kind.get_ref() == self.layout.kind() {
            self.with_file(parse(text)?)
        } else if evaluation.is_some() && *self.layout == EVALUATION {
            self.with_file(*parse::<File>(text)?.evaluation.unwrap_or_default())
        } else {
            Err((kind.span(), format!("these weights are of kind {:?}, not {:?}", kind.get_ref(), self.layout.kind())))
        }
    }

    fn with_file(mut self, File { duel, castles, ffa, teams, networks, evaluation, .. }: File) -> Result<Self, Fault> {
        for (&regime, section) in Regime::ALL.iter().zip([duel, castles, ffa, teams]) {
            for (term, row) in section {
                self.set_row(regime, term.get_ref(), row).map_err(|cause| (term.span(), cause))?;
            }
        }
        self.networks.clear();
        for (sections, networks) in networks {
            let regime = |name: &str| Regime::ALL.iter().copied().find(|regime| regime.to_string() == name);
            let regimes: Option<Vec<Regime>> = sections.get_ref().split('-').map(regime).collect();
            let regimes = regimes.ok_or_else(|| unknown("section", &sections))?;
            for (name, network) in networks {
                let known = self.layout.networks().iter().find(|&known| known == name.get_ref());
                self.set_network(&regimes, known.ok_or_else(|| unknown("network", &name))?, network);
            }
        }
        if let Some(file) = evaluation {
            let earlier = self.evaluation.map_or_else(|| Self::zero(&EVALUATION), Arc::unwrap_or_clone);
            self.evaluation = Some(Arc::new(earlier.with_file(*file)?));
        }
        Ok(self)
    }

    fn set_row(&mut self, regime: Regime, name: &str, row: Value) -> Result<(), String> {
        let (terms, columns) = (self.layout.terms(), self.layout.columns().len());
        let term = terms.iter().position(|term| term.name() == name).ok_or_else(|| format!("unknown term {name:?}"))?;
        let row = self.numbers(row)?;
        if row.len() != columns {
            return Err(format!("{name} has {} weights, and needs {columns}", row.len()));
        }
        if let Some(weight) = row.iter().find(|weight| !(..=LARGEST_WEIGHT).contains(&weight.abs())) {
            return Err(format!("{name} has the weight {weight}, and the limit is ±{LARGEST_WEIGHT}"));
        }
        self.section_mut(regime)[term * columns..][..columns].copy_from_slice(&row);
        Ok(())
    }

    /// A row is a list of every column's weight, or a table of those that are not zero.
    fn numbers(&self, row: Value) -> Result<Vec<f32>, String> {
        let cause = |error: toml::de::Error| error.message().to_owned();
        if !row.is_table() {
            return row.try_into().map_err(cause);
        }
        let mut named: BTreeMap<String, f32> = row.try_into().map_err(cause)?;
        let numbers = self.layout.columns().iter().map(|column| named.remove(column.name()).unwrap_or(0.0)).collect();
        named.keys().next().map_or(Ok(numbers), |column| Err(format!("unknown column {column:?}")))
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    toml::from_str(text).map_err(|error| (error.span().unwrap_or(0..0), error.message().into()))
}

fn unknown(what: &str, name: &Spanned<String>) -> Fault {
    (name.span(), format!("unknown {what} {:?}", name.get_ref()))
}
