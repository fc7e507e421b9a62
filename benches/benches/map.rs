//! Searches, tile sets, matrices and text positions.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use generals_benches::{largest_mid_game, mid_game};
use generals_game::Variant;
use generals_map::{Army, Board, Costs, DistanceCache, Distances, Seat, Side, Tile};

fn boards(criterion: &mut Criterion) {
    for (name, game) in [("1v1", mid_game(Variant::Competition, 1, 200)), ("64x64", largest_mid_game(1, 1000))] {
        searches(criterion, name, game.board());
        passes(criterion, name, game.board());
    }
}

fn measure<T>(criterion: &mut Criterion, task: &str, board_name: &str, mut work: impl FnMut() -> T) {
    criterion.bench_function(&format!("map/{task}/{board_name}"), |bencher| bencher.iter(&mut work));
}

fn searches(criterion: &mut Criterion, name: &str, board: &Board) {
    let (size, open) = (board.size(), board.passable());
    // One source, repeated, would let the processor learn every branch of the search.
    let tiles: Vec<Tile> = open.iter().collect();
    let mut sources = tiles.iter().copied().cycle().step_by(37);
    measure(criterion, "distances", name, || Distances::new(size, sources.next(), &open));
    measure(criterion, "costs", name, || {
        Costs::new(size, sources.next(), |tile| open.contains(tile).then(|| 1 + board.army(tile) as u32))
    });
    let (cache, home) = (DistanceCache::new(size, open), board.general(Seat::A).expect("every seat is in play"));
    measure(criterion, "cached_distance", name, || cache.between(black_box(home), sources.next()?));
}

fn passes(criterion: &mut Criterion, name: &str, board: &Board) {
    let (land, text) = (board.tiles_of(Side::Mine), board.to_string());
    measure(criterion, "passable", name, || black_box(board).passable());
    measure(criterion, "enemy_tiles", name, || black_box(board).tiles_of(Side::Enemy));
    measure(criterion, "sight", name, || black_box(&land).sight(board.size()));
    measure(criterion, "sum_over_land", name, || black_box(&land).iter().map(|tile| board.army(tile)).sum::<Army>());
    measure(criterion, "sum_over_neighbours", name, || {
        let exits = black_box(&land).iter().flat_map(|tile| board.exits(tile));
        exits.map(|tile| board.army(tile)).sum::<Army>()
    });
    measure(criterion, "parse", name, || black_box(&text).parse::<Board>());
}

criterion_group!(benches, boards);
criterion_main!(benches);
