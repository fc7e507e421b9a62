//! A table's outputs and gradient.

use generals_eval::{Regime, Weights};
use ndarray::{Array1, Array2, ArrayView2};

use super::Model;
use super::scaling::Moments;
use crate::record::Example;

/// One section of a table. A row's output is the sum of its terms, each times the blend of that term's columns.
#[derive(Debug)]
pub(crate) struct TableModel {
    /// Each weight times the usual size of its term, so that one size of step suits all.
    parameters: Vec<f32>,
    /// For each term, what turns a parameter into a weight.
    scales: Array1<f32>,
    /// What a weight of 1 adds to an output.
    unit: f32,
    /// The weights that are held at zero.
    is_dropped: Vec<bool>,
}

/// The columns of an example, and its scaled terms with a row for each output.
type Read = (Array1<f32>, Array2<f32>);

impl TableModel {
    pub(crate) fn new(weights: &Weights, regime: Regime, unit: f32, examples: &[&Example]) -> Self {
        let (terms, columns) = (weights.layout().terms().len(), weights.layout().columns().len());
        let shared = examples.first().map_or(0, |example| example.widths().0);
        let moments = Moments::of(examples, |value| value);
        let scale = |term: usize| moments.get(shared + term).map_or(1.0, |moments| moments.size().recip());
        let scales: Array1<f32> = (0..terms).map(scale).collect();
        let parameters = weights.section(regime).iter().enumerate().map(|(at, it)| unit * it / scales[at / columns]);
        Self { parameters: parameters.collect(), scales, unit, is_dropped: vec![false; terms * columns] }
    }

    pub(crate) fn store(&self, weights: &mut Weights, regime: Regime) {
        for (at, weight) in weights.section_mut(regime).iter_mut().enumerate() {
            *weight = self.parameters[at] * self.scales[at / self.columns()] / self.unit;
        }
    }

    /// Drops all but `kept` weights. The first column stays, as it alone serves plans that these games never had.
    ///
    /// The others that stay are those which most part the rows of `examples`, when each row counts for its `shares`.
    pub(crate) fn prune(&mut self, kept: usize, examples: &[&Example], shares: &[Vec<f32>]) {
        let mut variances = Array2::<f32>::zeros((self.scales.len(), self.columns()));
        for (example, shares) in examples.iter().zip(shares) {
            let ((columns, terms), shares) = (self.read(example), ndarray::aview1(shares));
            let variance = shares.dot(&(&terms - shares.dot(&terms)).pow2());
            add_outer(&mut variances, &variance, &columns.pow2());
        }
        let effects: Vec<f32> = variances.iter().zip(&self.parameters).map(|(sum, it)| sum * it * it).collect();
        let mut others: Vec<usize> = (0..effects.len()).filter(|at| at % self.columns() > 0).collect();
        others.sort_by(|&one, &other| effects[other].total_cmp(&effects[one]));
        for &at in others.iter().skip(kept.saturating_sub(self.scales.len())) {
            (self.parameters[at], self.is_dropped[at]) = (0.0, true);
        }
    }

    fn columns(&self) -> usize {
        self.parameters.len() / self.scales.len()
    }

    fn read(&self, example: &Example) -> Read {
        let mut columns = vec![0.0; self.columns()];
        example.read_shared(&mut columns);
        let mut terms = vec![0.0; example.row_count() * self.scales.len()];
        for (place, row) in terms.chunks_exact_mut(self.scales.len()).enumerate() {
            example.read_row(place, row);
            row.iter_mut().zip(&self.scales).for_each(|(term, scale)| *term *= scale);
        }
        let shape = (example.row_count(), self.scales.len());
        (columns.into(), Array2::from_shape_vec(shape, terms).expect("every row is whole"))
    }
}

impl Model for TableModel {
    type Workings = Vec<Read>;

    fn parameters_mut(&mut self) -> &mut [f32] {
        &mut self.parameters
    }

    fn forward(&self, examples: &[&Example]) -> (Vec<f32>, Self::Workings) {
        let table = ArrayView2::from_shape((self.scales.len(), self.columns()), &self.parameters).expect("it is whole");
        let read: Vec<Read> = examples.iter().map(|example| self.read(example)).collect();
        (read.iter().flat_map(|(columns, terms)| terms.dot(&table.dot(columns))).collect(), read)
    }

    fn backward(&self, read: Self::Workings, slopes: Vec<f32>) -> Vec<f32> {
        let (mut gradient, mut slopes) = (Array2::zeros((self.scales.len(), self.columns())), slopes.into_iter());
        for (columns, terms) in read {
            let mut by_term = Array1::zeros(terms.ncols());
            terms.rows().into_iter().zip(&mut slopes).for_each(|(row, slope)| by_term.scaled_add(slope, &row));
            add_outer(&mut gradient, &by_term, &columns);
        }
        gradient
            .iter()
            .zip(&self.is_dropped)
            .map(|(&slope, &is_dropped)| if is_dropped { 0.0 } else { slope })
            .collect()
    }
}

/// Adds each of `by_term` times each of `by_column`.
fn add_outer(sums: &mut Array2<f32>, by_term: &Array1<f32>, by_column: &Array1<f32>) {
    for (mut row, &factor) in sums.rows_mut().into_iter().zip(by_term).filter(|&(_, &factor)| factor != 0.0) {
        row.scaled_add(factor, by_column);
    }
}
