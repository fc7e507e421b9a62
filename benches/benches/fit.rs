//! One small round of the learning loop.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use generals_arena::Shard;
use generals_fit::{Batch, Training};
use generals_game::{Effort, Variant};
use generals_strategy::Human;

const GAMES: u64 = 4;

fn fitting(criterion: &mut Criterion) {
    let recorded = || {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let training = Training::new(&[Batch::new(Variant::Competition, GAMES)]);
        let run = training.for_bot(|| Human::builder().effort(Effort::new(2000))).open(folder.path());
        let run = run.expect("the folder is new");
        run.record(Shard::WHOLE, |_| {}).expect("the bot can play");
        (run, folder)
    };
    let mut group = criterion.benchmark_group("fit");
    group.sample_size(10).throughput(Throughput::Elements(GAMES));
    group.bench_function("round", |bencher| {
        bencher.iter_batched_ref(recorded, |(run, _)| run.advance(false, |_| {}).cloned(), BatchSize::PerIteration);
    });
}

criterion_group!(benches, fitting);
criterion_main!(benches);
