//! The arena's own work: refereeing and recording games, reading replays back, and the statistics.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_arena::stats::{SetScores, Sprt};
use generals_arena::{Conditions, Contest, Player};
use generals_benches::{largest_recording, recording};
use generals_game::Variant;
use generals_sparring::Style;

const GAMES: u64 = 20;
const TURNS: u32 = 600;

/// Players that only pass take no time, so all of this is the arena's: maps, fog, steps, replays and reports.
fn overhead(criterion: &mut Criterion) {
    let passive = Player::new("passive", |seed| Style::Passive.agent(seed));
    let mut conditions = Conditions::default();
    conditions.max_turns = Some(TURNS);
    let contest = Contest::between(passive.clone(), passive).under(conditions).games(GAMES).jobs(1);
    let mut group = criterion.benchmark_group("arena");
    group.throughput(Throughput::Elements(GAMES * u64::from(TURNS)));
    group.bench_function("match", |bencher| bencher.iter(|| contest.run().expect("the match can be played")));
}

fn replays(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("arena");
    for (name, game) in [("1v1", recording(Variant::Competition, 1, 300)), ("64x64", largest_recording(1, 1000))] {
        let replay = game.replay();
        group.throughput(Throughput::Elements(game.actions.len() as u64));
        group.bench_function(format!("record/{name}"), |bencher| bencher.iter(|| black_box(&game).replay()));
        group.bench_function(format!("frames/{name}"), |bencher| bencher.iter(|| black_box(&replay).frames().last()));
        group.bench_function(format!("verify/{name}"), |bencher| bencher.iter(|| black_box(&replay).verify()));
    }
}

fn statistics(criterion: &mut Criterion) {
    let scores = SetScores::from_counts(&[200, 10, 500, 10, 280]);
    let sprt = Sprt::new(0.0, 10.0).expect("the bounds are in order");
    criterion.bench_function("arena/llr", |bencher| bencher.iter(|| sprt.llr(black_box(&scores))));
    criterion.bench_function("arena/interval", |bencher| bencher.iter(|| black_box(&scores).score()));
}

criterion_group!(benches, overhead, replays, statistics);
criterion_main!(benches);
