//! Compressing a seat's land, and writing and reading a full message.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::mid_game;
use generals_game::Variant;
use generals_map::Seat;
use generals_team::{Goal, Message, Note, Operation, TileCompressor};

fn team(criterion: &mut Criterion) {
    let game = mid_game(Variant::TwoVsTwo, 1, 150);
    let (size, land) = (game.board().size(), game.board().land(Seat::A));
    let tile = game.board().general(Seat::A).expect("the seat is in play");
    let compressor = TileCompressor::new(size);
    let text = compressor.compress_set(&land).expect("the land is on the board");
    let notes = vec![
        Note::Need { tile, army: 40, turn: 160 },
        Note::Operation(Operation::new(Goal::Castle, tile, 175, Seat::B)),
        Note::Claim(Box::new(land)),
    ];
    let message = Message::new(game.turn(), notes);
    let line = message.encode(size).expect("the message fits");

    let mut group = criterion.benchmark_group("team");
    group.bench_function("compress", |bencher| bencher.iter(|| compressor.compress_set(black_box(&land))));
    group.bench_function("decompress", |bencher| bencher.iter(|| compressor.decompress_set(black_box(&text))));
    group.bench_function("encode", |bencher| bencher.iter(|| black_box(&message).encode(size)));
    group.bench_function("decode", |bencher| bencher.iter(|| Message::decode(black_box(&line), size)));
}

criterion_group!(benches, team);
criterion_main!(benches);
