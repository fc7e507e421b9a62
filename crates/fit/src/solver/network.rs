//! A network's outputs and gradient for many rows at once, as products of matrices.

use generals_net::{Input, Network};
use ndarray::{Array2, ArrayView2, Axis};
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::Model;
use super::scaling::Moments;
use crate::record::Example;

/// A network that reads the shared features of an example and then each row, or the shared ones alone.
#[derive(Debug)]
pub(crate) struct NetworkModel(pub(crate) Network);

impl NetworkModel {
    /// `known` over the features `names` of `examples`, or else a new network with `hidden` layers and outputs of zero.
    pub(crate) fn new<'a>(
        known: Option<&Network>,
        names: impl Iterator<Item = &'a str>,
        examples: &[&Example],
        hidden: &[usize],
        random: &mut Pcg64Mcg,
    ) -> Self {
        let moments = Moments::of(examples, Input::compress);
        let inputs: Vec<Input> = names.zip(&moments).map(|(name, moments)| moments.input(name)).collect();
        if let Some(network) = known {
            return Self(network.with_inputs(inputs));
        }
        let mut network = Network::new(inputs, hidden);
        let layers: Vec<(usize, usize)> = network.layers().take(hidden.len()).collect();
        let mut rest = network.parameters_mut();
        for (depth, (inputs, outputs)) in layers.into_iter().enumerate() {
            let (layer, later) = rest.split_at_mut((inputs + 1) * outputs);
            // Few games would correct the random weights of a rare feature, so those start from zero.
            let rows = layer.chunks_exact_mut(outputs).take(inputs).enumerate();
            let largest = (inputs as f32).sqrt().recip();
            for weight in rows.filter(|&(input, _)| depth > 0 || !moments[input].is_rare()).flat_map(|(_, row)| row) {
                *weight = random.random_range(-largest..largest);
            }
            rest = later;
        }
        Self(network)
    }

    fn reads_rows(&self, example: &Example) -> bool {
        self.0.inputs().len() > example.widths().0
    }

    /// The scaled inputs, with a row for each output.
    fn read(&self, examples: &[&Example]) -> Array2<f32> {
        let (inputs, mut values) = (self.0.inputs(), Vec::new());
        let scale = |values: &mut [f32], inputs: &[Input]| {
            values.iter_mut().zip(inputs).for_each(|(value, input)| *value = input.scaled(*value));
        };
        for example in examples {
            let (mut row, shared) = (vec![0.0; inputs.len()], example.widths().0);
            example.read_shared(&mut row[..shared]);
            scale(&mut row[..shared], inputs);
            for place in 0..self.output_count(example) {
                example.read_row(place, &mut row[shared..]);
                scale(&mut row[shared..], &inputs[shared..]);
                values.extend_from_slice(&row);
            }
        }
        Array2::from_shape_vec((values.len() / inputs.len(), inputs.len()), values).expect("every row is whole")
    }

    /// Each layer's weights, and its row of biases.
    fn layers(&self) -> Vec<(ArrayView2<'_, f32>, ArrayView2<'_, f32>)> {
        let mut rest = self.0.parameters();
        let layer = |(inputs, outputs): (usize, usize)| {
            let own;
            (own, rest) = rest.split_at((inputs + 1) * outputs);
            ArrayView2::from_shape((inputs + 1, outputs), own).expect("the layer is whole").split_at(Axis(0), inputs)
        };
        self.0.layers().map(layer).collect()
    }
}

impl Model for NetworkModel {
    /// What each layer read.
    type Workings = Vec<Array2<f32>>;

    fn parameters_mut(&mut self) -> &mut [f32] {
        self.0.parameters_mut()
    }

    fn output_count(&self, example: &Example) -> usize {
        if self.reads_rows(example) { example.row_count() } else { 1 }
    }

    fn forward(&self, examples: &[&Example]) -> (Vec<f32>, Self::Workings) {
        let (mut values, mut read) = (self.read(examples), Vec::new());
        for (weights, biases) in self.layers() {
            if !read.is_empty() {
                values.mapv_inplace(|value| value.max(0.0));
            }
            let sums = values.dot(&weights) + biases;
            read.push(std::mem::replace(&mut values, sums));
        }
        (values.into_iter().collect(), read)
    }

    fn backward(&self, read: Self::Workings, slopes: Vec<f32>) -> Vec<f32> {
        let mut slopes = Array2::from_shape_vec((slopes.len(), 1), slopes).expect("there is one output a row");
        let mut layers = Vec::new();
        for (depth, ((weights, _), values)) in self.layers().into_iter().zip(read).enumerate().rev() {
            layers.push((values.t().dot(&slopes), slopes.sum_axis(Axis(0))));
            if depth > 0 {
                slopes = slopes.dot(&weights.t());
                slopes.zip_mut_with(&values, |slope, &value| *slope *= f32::from(value > 0.0));
            }
        }
        let mut gradient = Vec::with_capacity(self.0.parameters().len());
        for (weights, biases) in layers.iter().rev() {
            gradient.extend(weights.iter());
            gradient.extend(biases.iter());
        }
        gradient
    }
}
