//! Reviewing a short duel.

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::recording;
use generals_game::Variant;
use generals_map::Seat;
use generals_review::Reviewer;

fn reviews(criterion: &mut Criterion) {
    let (replay, reviewer) = (recording(Variant::Competition, 1, 100).replay(), Reviewer::default().playouts(4));
    let mut group = criterion.benchmark_group("review");
    group.sample_size(10).bench_function("1v1", |bencher| bencher.iter(|| reviewer.review(&replay, Seat::A)));
}

criterion_group!(benches, reviews);
criterion_main!(benches);
