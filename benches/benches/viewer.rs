//! Writing a replay as a page.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_benches::{largest_recording, recording};
use generals_game::Variant;
use generals_viewer::Page;

fn pages(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("viewer");
    for (name, game) in [("1v1", recording(Variant::Competition, 1, 2000)), ("64x64", largest_recording(1, 1000))] {
        let replay = game.replay();
        group.throughput(Throughput::Elements(game.actions.len() as u64));
        group
            .bench_function(format!("page/{name}"), |bencher| bencher.iter(|| Page::new(black_box(&replay)).to_html()));
    }
}

criterion_group!(benches, pages);
criterion_main!(benches);
