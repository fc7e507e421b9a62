//! What a move of each sparring bot costs.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_game::{Game, Observation, Release, Turn, Variant};
use generals_map::Seat;
use generals_sparring::Style;

const TURNS: u32 = 400;

fn moves(criterion: &mut Criterion) {
    let (variant, release) = (Variant::Competition, Release::default());
    let start = Game::new(variant.rules(release).with_max_turns(TURNS), variant.generate(release, 1));
    let mut group = criterion.benchmark_group("sparring");
    for style in Style::ALL {
        let observations = self_play(start.clone(), style);
        group.throughput(Throughput::Elements(observations.len() as u64));
        group.bench_function(style.name(), |bencher| {
            bencher.iter(|| {
                let mut agent = style.agent(0);
                agent.start(&start.info(Seat::A));
                for observation in &observations {
                    black_box(agent.act(&mut Turn::new(observation)));
                }
            });
        });
    }
}

/// What the first seat sees in a game of `style` against itself. An agent of seed 0 plays it again, move for move.
fn self_play(mut game: Game, style: Style) -> Vec<Observation> {
    let (mut first, mut second) = (style.agent(0), style.agent(1));
    game.start(&mut [&mut first, &mut second]);
    let mut observations = Vec::new();
    while game.outcome().is_none() {
        observations.push(game.observe(Seat::A));
        game.play_turn(&mut [&mut first, &mut second]);
    }
    observations
}

criterion_group!(benches, moves);
criterion_main!(benches);
