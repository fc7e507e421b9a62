//! Pathways and full topologies between the generals of mid-game boards.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::{largest_mid_game, mid_game};
use generals_game::Variant;
use generals_map::Seat;
use generals_topology::{Pathways, Topology};

fn topology(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("topology");
    for (name, game) in [("1v1", mid_game(Variant::Competition, 1, 300)), ("64x64", largest_mid_game(1, 1000))] {
        let board = game.board();
        let [home, enemy] = [Seat::A, Seat::B].map(|seat| board.general(seat).expect("both seats are in play"));
        let open = board.passable();
        group.bench_function(format!("pathways/{name}"), |bencher| {
            bencher.iter(|| Pathways::new(board.size(), black_box(&open), home, enemy));
        });
        group.bench_function(format!("full/{name}"), |bencher| {
            bencher.iter(|| Topology::of(black_box(board), home, enemy));
        });
        let mut known = Topology::of(board, home, enemy);
        group.bench_function(format!("unchanged/{name}"), |bencher| {
            bencher.iter(|| known.update(black_box(board), home, enemy));
        });
    }
}

criterion_group!(benches, topology);
criterion_main!(benches);
