//! The tracker: one seat's observations of a whole game, with and without the questions that a bot asks of it.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_benches::{largest_recording, recording};
use generals_fog::{Belief, Tracker};
use generals_game::Variant;
use generals_map::Seat;

type Question = fn(&Belief);

fn guess(belief: &Belief) {
    for opponent in belief.opponents() {
        black_box(opponent.guess());
    }
}

fn updates(criterion: &mut Criterion) {
    let ffa = Variant::ffa(8).expect("the league has eight-seat games");
    let games = [
        ("1v1", recording(Variant::Competition, 1, 300)),
        ("ffa-8", recording(ffa, 1, 300)),
        ("64x64", largest_recording(1, 1000)),
    ];
    let tasks: [(&str, Question); 3] =
        [("observe", |_| {}), ("guess", guess), ("likely_board", |belief| _ = black_box(belief.likely_board()))];
    let mut group = criterion.benchmark_group("fog");
    group.sample_size(10);
    for (name, recording) in games {
        let (info, observations) = (recording.start.info(Seat::A), recording.observations(Seat::A));
        group.throughput(Throughput::Elements(observations.len() as u64));
        for (task, ask) in tasks {
            group.bench_function(format!("{task}/{name}"), |bencher| {
                bencher.iter(|| {
                    let mut tracker = Tracker::new(&info);
                    for observation in &observations {
                        tracker.observe(black_box(observation));
                        ask(tracker.belief());
                    }
                });
            });
        }
    }
    group.finish();
}

criterion_group!(benches, updates);
criterion_main!(benches);
