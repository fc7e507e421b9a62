//! Fitting the evaluation to games that have been played.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_arena::{Player, Shard};
use generals_fit::{Batch, Exploration, fit_evaluation};
use generals_game::Variant;
use generals_sparring::Style;

const GAMES: u64 = 30;

fn fitting(criterion: &mut Criterion) {
    let pool = [Style::Hunter, Style::Raider].map(|style| Player::new(style.name(), move |seed| style.agent(seed)));
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let exploration = Exploration::new(folder.path(), &[Batch::new(Variant::Competition, GAMES)], 0);
    exploration.play(&pool, Shard::WHOLE, |_| {}).expect("sparring bots can play");
    let mut group = criterion.benchmark_group("fit");
    group.sample_size(10).throughput(Throughput::Elements(GAMES));
    group.bench_function("evaluation", |bencher| bencher.iter(|| fit_evaluation(&exploration)));
}

criterion_group!(benches, fitting);
criterion_main!(benches);
