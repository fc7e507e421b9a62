use generals_eval::{Features, Regime};
use half::f16;
use half::slice::HalfFloatSliceExt;
use serde::{Deserialize, Serialize};

/// The [`Features`] of a board or a decision. Half precision lets twice as many games fit in memory.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Example {
    regime: u8,
    pub(crate) turn: u32,
    row_count: u8,
    shared: Vec<f16>,
    rows: Vec<f16>,
}

impl Example {
    /// Keeps the rows of `features` at `places`, of which there are 1 to 255.
    pub(crate) fn new(regime: Regime, turn: u32, features: &Features, places: &[usize]) -> Self {
        let halve = |&value: &f32| f16::from_f32(if value.is_nan() { 0.0 } else { value.clamp(-6e4, 6e4) });
        let rows = places.iter().flat_map(|&place| &features.rows[place]).map(halve).collect();
        let shared = features.shared.iter().map(halve).collect();
        Self { regime: regime as u8, turn, row_count: places.len() as u8, shared, rows }
    }

    pub(crate) fn regime(&self) -> Regime {
        Regime::ALL[usize::from(self.regime)]
    }

    pub(crate) fn row_count(&self) -> usize {
        self.row_count.into()
    }

    /// The number of shared features, and that in a row.
    pub(crate) fn widths(&self) -> (usize, usize) {
        (self.shared.len(), self.rows.len() / self.row_count())
    }

    /// About the memory that it takes, with the lists that go with it.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<f16>() * (self.shared.len() + self.rows.len()) + 256
    }

    /// Fills `values` with the first shared features.
    pub(crate) fn read_shared(&self, values: &mut [f32]) {
        self.shared[..values.len()].convert_to_f32_slice(values);
    }

    /// Fills `values` with the first features of `row`.
    pub(crate) fn read_row(&self, row: usize, values: &mut [f32]) {
        self.rows[row * self.widths().1..][..values.len()].convert_to_f32_slice(values);
    }

    /// Gives one `feature` a new value in each row.
    pub(crate) fn set_column(&mut self, feature: usize, values: &[f32]) {
        let width = self.widths().1;
        for (row, &value) in self.rows.chunks_exact_mut(width).zip(values) {
            row[feature] = f16::from_f32(value);
        }
    }
}
