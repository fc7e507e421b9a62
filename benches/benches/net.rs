//! Running a network of the evaluation's size.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_net::{Input, Network};

const INPUTS: usize = 140;

fn running(criterion: &mut Criterion) {
    let mut network = Network::new((0..INPUTS).map(|input| Input::new(input.to_string())).collect(), &[96, 32]);
    for (place, parameter) in network.parameters_mut().iter_mut().enumerate() {
        *parameter = 0.1 * (place as f32).sin();
    }
    let values: Vec<f32> = (0..INPUTS).map(|input| (input as f32).cos()).collect();
    criterion.bench_function("net/run", |bencher| bencher.iter(|| network.run(black_box(&values))));
}

criterion_group!(benches, running);
criterion_main!(benches);
