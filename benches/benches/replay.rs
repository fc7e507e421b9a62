//! Recording a game, and playing it back.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_benches::{largest_recording, recording};
use generals_game::Variant;

fn replays(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("replay");
    for (name, game) in [("1v1", recording(Variant::Competition, 1, 300)), ("64x64", largest_recording(1, 1000))] {
        let replay = game.replay();
        group.throughput(Throughput::Elements(game.actions.len() as u64));
        group.bench_function(format!("record/{name}"), |bencher| bencher.iter(|| black_box(&game).replay()));
        group.bench_function(format!("frames/{name}"), |bencher| bencher.iter(|| black_box(&replay).frames().last()));
        group.bench_function(format!("verify/{name}"), |bencher| bencher.iter(|| black_box(&replay).verify()));
    }
}

criterion_group!(benches, replays);
criterion_main!(benches);
