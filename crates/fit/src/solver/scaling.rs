//! The usual size of each feature.

use generals_net::Input;

use crate::record::Example;

/// Sizes are taken from about this many examples.
const SAMPLE: usize = 20_000;
/// No feature is taken to vary by less, or its noise would be magnified.
const LEAST_SIZE: f32 = 0.02;

/// The sums of the powers 0 to 4 of a feature's values, and how many of those were not zero.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    sums: [f64; 5],
    present: f64,
}

impl Moments {
    /// Those of each shared feature of `examples` and then of each in a row, after `transform`.
    pub(super) fn of(examples: &[&Example], transform: fn(f32) -> f32) -> Vec<Self> {
        let (shared, row) = examples.first().map_or((0, 0), |example| example.widths());
        let (mut all, mut values) = (vec![Self::default(); shared + row], vec![0.0; shared + row]);
        for example in examples.iter().step_by(examples.len() / SAMPLE + 1) {
            example.read_shared(&mut values[..shared]);
            for row in 0..example.row_count() {
                example.read_row(row, &mut values[shared..]);
                all.iter_mut().zip(&values).for_each(|(moments, &value)| moments.add(transform(value).into()));
            }
        }
        all
    }

    fn add(&mut self, value: f64) {
        (0..).zip(&mut self.sums).for_each(|(power, sum)| *sum += value.powi(power));
        self.present += f64::from(value != 0.0);
    }

    /// Whether it is mostly zero, or always the same.
    pub(super) fn is_rare(&self) -> bool {
        2.0 * self.present < self.sums[0] || self.spread() < 1e-4
    }

    /// Its size when it is there.
    pub(super) fn size(&self) -> f32 {
        if self.present == 0.0 { 1.0 } else { ((self.sums[4] / self.sums[2]).sqrt() as f32).max(LEAST_SIZE) }
    }

    /// An input that brings it to about the size of 1. A rare feature stays zero where it is not there.
    pub(super) fn input(&self, name: &str) -> Input {
        let mut input = Input::new(name);
        input.centre = if 2.0 * self.present < self.sums[0] { 0.0 } else { (self.sums[1] / self.sums[0]) as f32 };
        input.scale = 1.0 / if self.is_rare() { 0.7 * self.size() } else { self.spread().max(LEAST_SIZE) };
        input
    }

    fn spread(&self) -> f32 {
        (self.sums[2] / self.sums[0] - (self.sums[1] / self.sums[0]).powi(2)).max(0.0).sqrt() as f32
    }
}
