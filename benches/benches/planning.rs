//! The assessment of one turn in the middle of a game.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::mid_game;
use generals_fog::Tracker;
use generals_game::Variant;
use generals_map::Seat;
use generals_planning::{Briefing, Course, Params, Situation};

fn assessments(criterion: &mut Criterion) {
    let eight_seats = Variant::ffa(8).expect("the league has eight-seat games");
    let (params, course, team) = (Params::default(), Course::default(), Briefing::default());
    let mut group = criterion.benchmark_group("planning");
    for (name, variant) in [("1v1", Variant::Competition), ("ffa-8", eight_seats)] {
        let game = mid_game(variant, 1, 300);
        let seat = game.board().teams().seats().find(|&seat| game.is_alive(seat)).unwrap_or(Seat::A);
        let (observation, mut tracker) = (game.observe(seat), Tracker::new(&game.info(seat)));
        tracker.observe(&observation);
        let assess =
            || Situation::assess(&observation, black_box(tracker.belief()), game.rules(), &params, &course, &team);
        group.bench_function(name, |bencher| bencher.iter(|| assess().map(|situation| situation.cover().risk())));
    }
}

criterion_group!(benches, assessments);
criterion_main!(benches);
