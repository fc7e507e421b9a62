//! The arena's own work: refereeing and recording games.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_arena::{Conditions, Contest, Player};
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

criterion_group!(benches, overhead);
criterion_main!(benches);
