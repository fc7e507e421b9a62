//! Tables of fitted weights.

mod file;
mod layout;

pub use self::file::WeightsError;
pub use self::layout::{Layout, Name};
use crate::Regime;

/// For each [`Regime`], a weight for each term and column of a [`Layout`].
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    layout: &'static Layout,
    /// By regime, then term, then column.
    values: Vec<f32>,
}

impl Weights {
    /// A table in which nothing counts.
    pub fn zero(layout: &'static Layout) -> Self {
        Self { layout, values: vec![0.0; Regime::ALL.len() * layout.area()] }
    }

    /// Its terms and columns.
    pub fn layout(&self) -> &'static Layout {
        self.layout
    }

    /// The weights of `regime`, term by term.
    pub fn section(&self, regime: Regime) -> &[f32] {
        &self.values[regime as usize * self.layout.area()..][..self.layout.area()]
    }

    /// The same, to change.
    pub fn section_mut(&mut self, regime: Regime) -> &mut [f32] {
        &mut self.values[regime as usize * self.layout.area()..][..self.layout.area()]
    }

    /// Puts in `blended` each term's weight, when each column counts as much as `columns` says.
    pub fn blend(&self, regime: Regime, columns: &[f32], blended: &mut [f32]) {
        for (weight, row) in blended.iter_mut().zip(self.section(regime).chunks_exact(self.layout.columns().len())) {
            *weight = row.iter().zip(columns).map(|(weight, share)| weight * share).sum();
        }
    }
}
