//! The engine: steps, observations and map generation.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use generals_benches::{Recording, largest_recording, recording};
use generals_game::{Game, Release, Variant};

/// The turns measured: the last four rounds of each recording.
const TURNS: usize = 200;

fn steps(criterion: &mut Criterion) {
    let ffa = Variant::ffa(8).expect("the league has eight-seat games");
    let games = [
        ("1v1", recording(Variant::Competition, 1, 300)),
        ("ffa-8", recording(ffa, 1, 300)),
        ("64x64", largest_recording(1, 1000)),
    ];
    let mut group = criterion.benchmark_group("game");
    group.throughput(Throughput::Elements(TURNS as u64));
    for (name, Recording { start, mut actions }) in games {
        let measured = actions.split_off(actions.len() - TURNS);
        let mid_game = Recording { start, actions }.end();
        for (task, observed) in [("step", false), ("step_and_observe", true)] {
            let replay = |game: &mut Game| {
                for actions in &measured {
                    game.step(black_box(actions));
                    if observed {
                        game.board().teams().seats().for_each(|seat| _ = black_box(game.observe(seat)));
                    }
                }
            };
            group.bench_function(format!("{task}/{name}"), |bencher| {
                bencher.iter_batched_ref(|| mid_game.clone(), replay, BatchSize::NumIterations(16));
            });
        }
    }
}

fn maps(criterion: &mut Criterion) {
    for release in [Release::V0_3, Release::V0_7] {
        let mut seeds = (0..64).cycle();
        criterion.bench_function(&format!("game/generate/{release}"), |bencher| {
            bencher.iter(|| seeds.next().map(|seed| Variant::Competition.generate(release, seed)));
        });
    }
}

criterion_group!(benches, steps, maps);
criterion_main!(benches);
