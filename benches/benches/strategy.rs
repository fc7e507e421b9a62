//! What a whole move of the bot costs, from observation to action.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_benches::{largest_recording, recording};
use generals_game::{Agent, Effort, Turn, Variant};
use generals_map::Seat;
use generals_strategy::Human;

/// The bot thinks about the last round of each recording, after observing all that came before.
const TIMED_TURNS: usize = 50;

fn moves(criterion: &mut Criterion) {
    let eight_seats = Variant::ffa(8).expect("the league has eight-seat games");
    let cases = [
        ("1v1/fast", recording(Variant::Competition, 1, 250), Effort::FAST),
        ("1v1/league", recording(Variant::Competition, 1, 250), Effort::LEAGUE),
        ("ffa-8/fast", recording(eight_seats, 1, 250), Effort::FAST),
        ("64x64/fast", largest_recording(1, 1000), Effort::FAST),
    ];
    let mut group = criterion.benchmark_group("strategy");
    group.sample_size(10).throughput(Throughput::Elements(TIMED_TURNS as u64));
    for (name, recording, effort) in cases {
        let observations = recording.observations(Seat::A);
        let (past, timed) = observations.split_at(observations.len() - TIMED_TURNS);
        let caught_up = || {
            let mut human = Human::builder().effort(effort).build();
            human.start(&recording.start.info(Seat::A));
            for observation in past {
                human.observe(observation);
            }
            human
        };
        let think = |human: &mut Human| {
            for observation in timed {
                human.observe(observation);
                black_box(human.act(&mut Turn::new(observation)));
            }
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(caught_up, think, criterion::BatchSize::PerIteration);
        });
    }
}

criterion_group!(benches, moves);
criterion_main!(benches);
