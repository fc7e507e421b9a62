//! What a table and a network read.

use serde::{Deserialize, Serialize};

/// The features of several things that are compared: the sides of a position, or the candidates of a decision.
///
/// A network reads the shared features and then one row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Features {
    /// Those that hold for all. The [columns](crate::Layout::columns) of the table come first.
    pub shared: Vec<f32>,
    /// Those of each one. The [terms](crate::Layout::terms) of the table come first.
    pub rows: Vec<Vec<f32>>,
}

/// The names of some [`Features`], in the same order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FeatureNames {
    /// Those of the shared features.
    pub shared: Vec<String>,
    /// Those of a row.
    pub row: Vec<String>,
}

impl Features {
    /// The `shared` features, and a row for each thing.
    pub fn new(shared: Vec<f32>, rows: Vec<Vec<f32>>) -> Self {
        Self { shared, rows }
    }
}

impl FeatureNames {
    /// The names of the `shared` features, and those of a `row`.
    pub fn new(shared: Vec<String>, row: Vec<String>) -> Self {
        Self { shared, row }
    }

    /// All of them, in the order in which a network reads them.
    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        self.shared.iter().chain(&self.row).map(String::as_str)
    }
}
