//! Gradient descent, for tables and networks alike.

mod adam;
mod network;
mod scaling;
mod table;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use self::adam::Adam;
pub(crate) use self::network::NetworkModel;
pub(crate) use self::table::TableModel;
use crate::record::Example;

/// The examples that one thread takes at a time. It is fixed, so that the sums do not depend on the number of threads.
const CHUNK: usize = 128;
/// A small set still gets this many steps in a pass.
const LEAST_STEPS: usize = 100;
/// The share of the steps over which their size rises, before it falls to nothing.
const WARM_UP: f32 = 0.05;

/// Gives an output for each row of an example.
pub(crate) trait Model: Sync {
    /// What [`backward`](Self::backward) needs from [`forward`](Self::forward).
    type Workings;

    fn parameters_mut(&mut self) -> &mut [f32];

    /// The number of its outputs for `example`.
    fn output_count(&self, example: &Example) -> usize {
        example.row_count()
    }

    /// The outputs for all of `examples`, one after another.
    fn forward(&self, examples: &[&Example]) -> (Vec<f32>, Self::Workings);

    /// The gradient of a loss by the parameters, given its `slopes` by the outputs.
    fn backward(&self, workings: Self::Workings, slopes: Vec<f32>) -> Vec<f32>;
}

/// How a model is trained.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub(crate) passes: usize,
    /// The examples of a step.
    pub(crate) batch: usize,
    /// The size of the largest step.
    pub(crate) rate: f32,
    /// The share of a parameter that a step of size 1 takes away.
    pub(crate) decay: f32,
}

/// Lowers a loss on `examples`. `slopes` turns the outputs for the example at a place into the loss's slopes by them.
pub(crate) fn train<M: Model>(
    model: &mut M,
    examples: &[&Example],
    pace: Pace,
    random: &mut Pcg64Mcg,
    slopes: impl Fn(usize, &mut [f32]) + Sync,
) {
    let batch = (examples.len() / LEAST_STEPS).clamp(1, pace.batch);
    let steps = (pace.passes * examples.len().div_ceil(batch)) as f32;
    let (mut adam, mut order) = (Adam::new(model.parameters_mut().len()), (0..examples.len()).collect::<Vec<_>>());
    for _ in 0..pace.passes {
        order.shuffle(random);
        for places in order.chunks(batch) {
            let parts = places.par_chunks(CHUNK).map(|places| gradient(model, examples, places, &slopes));
            let done = (adam.steps() + 1) as f32 / (steps + 1.0);
            let rate = pace.rate * (done / WARM_UP).min(1.0 - done);
            let parts: Vec<Vec<f32>> = parts.collect();
            adam.step(model.parameters_mut(), &parts, rate, pace.decay);
        }
    }
}

fn gradient<M: Model>(
    model: &M,
    examples: &[&Example],
    places: &[usize],
    slopes: &impl Fn(usize, &mut [f32]),
) -> Vec<f32> {
    let chunk: Vec<&Example> = places.iter().map(|&place| examples[place]).collect();
    let (mut outputs, workings) = model.forward(&chunk);
    let mut rest = &mut outputs[..];
    for &place in places {
        let (own, later) = rest.split_at_mut(model.output_count(examples[place]));
        slopes(place, own);
        rest = later;
    }
    model.backward(workings, outputs)
}

/// The outputs of `model` for each of `examples`.
pub(crate) fn outputs(model: &impl Model, examples: &[&Example]) -> Vec<Vec<f32>> {
    let of_chunk = |chunk: &[&Example]| {
        let mut outputs = model.forward(chunk).0.into_iter();
        chunk.iter().map(|example| outputs.by_ref().take(model.output_count(example)).collect()).collect::<Vec<_>>()
    };
    examples.par_chunks(CHUNK).flat_map_iter(of_chunk).collect()
}

/// Turns `logits` into chances that go with their exponentials.
pub(crate) fn softmax(logits: &mut [f32]) {
    let best = logits.iter().copied().fold(f32::MIN, f32::max);
    for logit in logits.iter_mut() {
        *logit = (*logit - best).exp();
    }
    let total: f32 = logits.iter().sum();
    for odds in logits {
        *odds /= total;
    }
}

/// Turns `logits` into the slopes of their cross-entropy with the `wanted` chances.
pub(crate) fn cross_entropy(logits: &mut [f32], wanted: &[f32]) {
    softmax(logits);
    logits.iter_mut().zip(wanted).for_each(|(chance, wanted)| *chance -= wanted);
}

/// Adds `other` to `sums`, place by place.
pub(crate) fn add(sums: &mut [f32], other: &[f32]) {
    sums.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}
