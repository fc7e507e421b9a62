//! The protocols: reading and writing one observation.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::{largest_mid_game, mid_game};
use generals_game::{Release, Variant};
use generals_map::{Seat, SeatMap};
use generals_softmax::message::{Prompt, ServerMessage};
use generals_softmax::stdio;

fn observations(criterion: &mut Criterion) {
    let ffa = Variant::ffa(8).expect("the league has eight-seat games");
    let games = [
        ("1v1", mid_game(Variant::Competition, 1, 300)),
        ("ffa-8", mid_game(ffa, 1, 300)),
        ("64x64", largest_mid_game(1, 1000)),
    ];
    let mut group = criterion.benchmark_group("softmax");
    for (name, game) in games {
        let observation = game.observe(Seat::A);
        let players = SeatMap::from_fn(game.board().teams(), |seat| format!("Player {seat}"));
        let prompt = Prompt::new(observation.clone(), *game.rules(), players, Duration::from_millis(500));
        let message = ServerMessage::Observation(Box::new(prompt));
        let text = message.to_json(Release::V0_7);
        group.bench_function(format!("parse/{name}"), |bencher| {
            bencher.iter(|| ServerMessage::parse(black_box(&text)).expect("the server's message is well formed"));
        });
        group.bench_function(format!("write/{name}"), |bencher| {
            bencher.iter(|| black_box(&message).to_json(Release::V0_7));
        });
        group.bench_function(format!("write_stdio/{name}"), |bencher| {
            bencher.iter(|| stdio::observation(black_box(&observation)));
        });
    }
}

criterion_group!(benches, observations);
criterion_main!(benches);
