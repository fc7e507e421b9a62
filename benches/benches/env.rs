//! Stepping many games with every seat's arrays, and writing one row.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_benches::recording;
use generals_env::{Arrays, Layout, Setup};
use generals_game::{Action, Release, Variant};
use generals_map::Seat;

const GAMES: usize = 256;

fn env(criterion: &mut Criterion) {
    let ffa = Variant::ffa(8).expect("the league has eight-seat games");
    let mut group = criterion.benchmark_group("env");
    for (name, variant) in [("1v1", Variant::Competition), ("ffa-8", ffa)] {
        let (game, layout) = (recording(variant, 1, 300).end(), Layout::of(variant, Release::V0_7));
        let (seen, mut row) = (game.observe(Seat::A), Arrays::new(layout, 1));
        group.throughput(Throughput::Elements(1)).bench_function(format!("write/{name}"), |bencher| {
            bencher.iter(|| layout.write(black_box(&seen), game.rules(), row.as_mut()));
        });

        let mut env = Setup::new(variant).games(GAMES).build().expect("the setup is sound");
        let (passes, mut arrays) = (vec![Action::Pass; env.rows()], Arrays::new(layout, env.rows()));
        env.reset(Some(1), arrays.as_mut()).expect("the arrays fit");
        group.throughput(Throughput::Elements(GAMES as u64)).bench_function(format!("step/{name}"), |bencher| {
            bencher.iter(|| env.step(&passes, arrays.as_mut()));
        });
    }
}

criterion_group!(benches, env);
criterion_main!(benches);
