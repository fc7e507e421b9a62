use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::saved::Saved;
use crate::{Input, Pass};

/// Dense layers from named inputs to one output. Between two layers, a negative value becomes zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Network {
    pub(crate) inputs: Vec<Input>,
    /// The outputs of each layer. The last is 1.
    pub(crate) widths: Vec<usize>,
    pub(crate) parameters: Vec<f32>,
}

impl Network {
    /// A network with `hidden` layers of these widths, of at least 1, and every parameter zero.
    pub fn new(inputs: Vec<Input>, hidden: &[usize]) -> Self {
        let widths = hidden.iter().map(|&width| width.max(1)).chain([1]).collect();
        let mut network = Self { inputs, widths, parameters: Vec::new() };
        network.parameters = vec![0.0; network.parameter_count()];
        network
    }

    /// Its inputs, in the order in which it takes their values.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The numbers of inputs and outputs of each layer.
    pub fn layers(&self) -> impl Iterator<Item = (usize, usize)> {
        std::iter::once(self.inputs.len()).chain(self.widths.iter().copied()).zip(self.widths.iter().copied())
    }

    /// Layer by layer: a row of weights for each input, and then a row of biases.
    pub fn parameters(&self) -> &[f32] {
        &self.parameters
    }

    /// The same, to change.
    pub fn parameters_mut(&mut self) -> &mut [f32] {
        &mut self.parameters
    }

    /// The same network over other `inputs`.
    ///
    /// One whose name it knows keeps its weights and scaling. Any other has zero weights.
    #[must_use]
    pub fn with_inputs(&self, inputs: impl IntoIterator<Item = Input>) -> Self {
        let width = self.widths[0];
        let (rows, rest) = self.parameters.split_at(self.inputs.len() * width);
        let known: HashMap<&str, (&Input, &[f32])> =
            self.inputs.iter().zip(rows.chunks_exact(width)).map(|it| (it.0.name.as_str(), it)).collect();
        let (mut kept, mut parameters, zeros) = (Vec::new(), Vec::new(), vec![0.0; width]);
        for input in inputs {
            let (input, row) = known.get(input.name.as_str()).copied().unwrap_or((&input, &zeros));
            kept.push(input.clone());
            parameters.extend_from_slice(row);
        }
        parameters.extend_from_slice(rest);
        Self { inputs: kept, widths: self.widths.clone(), parameters }
    }

    /// Whether the input at `place` has any weight.
    pub fn reads(&self, place: usize) -> bool {
        let mut rows = self.parameters.chunks_exact(self.widths[0]).take(self.inputs.len());
        rows.nth(place).is_some_and(|row| row.iter().any(|&weight| weight != 0.0))
    }

    /// The output for a value of each input. Takes O(parameters).
    pub fn run(&self, values: &[f32]) -> f32 {
        self.pass().read(values).output()
    }

    /// Begins a run that reads its values in parts, so that runs which begin alike can share that work.
    pub fn pass(&self) -> Pass<'_> {
        Pass::new(self)
    }

    /// For each input, how much higher the output for `values` is than if that input alone had its `baseline` value.
    pub fn shares(&self, values: &[f32], baseline: &[f32]) -> Vec<f32> {
        let (output, mut changed) = (self.run(values), values.to_vec());
        let share = |(place, (&value, &other)): (usize, (&f32, &f32))| {
            changed[place] = other;
            let share = output - self.run(&changed);
            changed[place] = value;
            share
        };
        values.iter().zip(baseline).enumerate().map(share).collect()
    }

    pub(crate) fn parameter_count(&self) -> usize {
        self.layers().map(|(inputs, outputs)| (inputs + 1) * outputs).sum()
    }
}
