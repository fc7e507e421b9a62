//! The generals.io protocol: one turn's patch, and a whole game through the local server.

use std::hint::black_box;
use std::thread;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::{largest_mid_game, mid_game};
use generals_game::{Game, Variant};
use generals_io::server::{Server, Settings};
use generals_io::{Client, Venue, patch};
use generals_sparring::Style;

fn armies(game: &Game) -> Vec<i64> {
    game.board().cells().as_slice().iter().map(|cell| cell.army()).collect()
}

/// The patch of a land bonus, which changes the most.
fn patches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("io");
    for (name, mut game) in [("1v1", mid_game(Variant::Competition, 1, 299)), ("64x64", largest_mid_game(1, 999))] {
        let old = armies(&game);
        game.step(&[]);
        let new = armies(&game);
        let bonus = patch::diff(&old, &new);
        group.bench_function(format!("diff/{name}"), |bencher| bencher.iter(|| patch::diff(black_box(&old), &new)));
        group.bench_function(format!("apply/{name}"), |bencher| bencher.iter(|| patch::apply(black_box(&old), &bonus)));
    }
}

fn games(criterion: &mut Criterion) {
    let mut settings = Settings::stepped();
    settings.rules.max_turns = 200;
    criterion.bench_function("io/200_turns/1v1", |bencher| {
        bencher.iter(|| {
            let server = Server::start(settings.clone()).expect("a loopback port is free");
            thread::scope(|scope| {
                for name in ["[Bot]a", "[Bot]b"] {
                    let mut client = Client::new(server.endpoint(), name.parse().expect("one line")).with_name(name);
                    scope.spawn(move || client.play(&Venue::duel_queue(), &mut Style::Random.agent(0)));
                }
                server.play_out(0, Duration::from_mins(1)).expect("the game starts")
            })
        });
    });
}

criterion_group!(benches, patches, games);
criterion_main!(benches);
