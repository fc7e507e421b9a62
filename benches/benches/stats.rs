//! What a match works out after each game.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_stats::{SetScores, Sprt};

fn statistics(criterion: &mut Criterion) {
    let scores = SetScores::from_counts(&[200, 10, 500, 10, 280]);
    let sprt = Sprt::new(0.0, 10.0).expect("the bounds are in order");
    criterion.bench_function("stats/llr", |bencher| bencher.iter(|| sprt.llr(black_box(&scores))));
    criterion.bench_function("stats/interval", |bencher| bencher.iter(|| black_box(&scores).score()));
}

criterion_group!(benches, statistics);
criterion_main!(benches);
