//! Gathering: each algorithm on mid-game land, growth with the board and the turns, and the Steiner solver alone.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_benches::{largest_mid_game, mid_game};
use generals_game::Variant;
use generals_gather::steiner::prize_collecting_tree;
use generals_gather::{Algorithm, Gather};
use generals_map::{Army, Board, Budget, Cell, Seat, Size, Teams, Terrain, Tile, TileGraph};

/// A processor learns the branches of one repeated problem, so the iterations go round many.
const BOARDS: u64 = 32;

fn to_general(board: &Board) -> Gather<'_> {
    Gather::to(board, board.general(board.viewer()).expect("nobody has lost")).turns(25)
}

/// A square of our land with uneven armies: the worst case for every algorithm.
fn open_land(side: usize) -> Board {
    let size = Size::new(side, side).expect("the side is within the limits");
    let mut board = Board::empty(size, Teams::DUEL);
    for tile in size.tiles() {
        let army = 1 + size.index(tile).pow(2) % 101 % 9;
        board[tile] = Cell::new(Terrain::Plain, Some(Seat::A), army as Army);
    }
    board
}

fn algorithms(criterion: &mut Criterion) {
    let usual = (0..BOARDS).map(|seed| mid_game(Variant::Competition, seed, 200).board().clone()).collect();
    for (name, boards) in [("1v1", usual), ("64x64", vec![largest_mid_game(1, 1000).board().clone()])] {
        let mut group = criterion.benchmark_group(format!("gather/{name}"));
        let mut gathers = boards.iter().map(to_general).cycle();
        for &algorithm in Algorithm::ALL {
            group.bench_function(algorithm.name(), |bencher| {
                bencher.iter(|| gathers.next().map(|gather| gather.own_tiles_only().algorithm(algorithm).solve()));
            });
        }
        for units in [0, 10_000] {
            let solve = |gather: Gather<'_>| gather.solve_within(&mut Budget::new(units));
            group.bench_function(format!("auto/{units}_units"), |bencher| {
                bencher.iter(|| gathers.next().map(Gather::own_tiles_only).map(solve));
            });
            group.bench_function(format!("auto/{units}_units/crossing"), |bencher| {
                bencher.iter(|| gathers.next().map(solve));
            });
        }
    }
}

/// The throughput is in tiles × turns, so it must not fall as either grows.
fn scaling(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("gather/scaling");
    for (side, turns) in [(20, 25), (40, 50), (64, 100)] {
        let board = open_land(side);
        let gather = Gather::to(&board, Tile::new(side / 2, side / 2)).turns(turns);
        group.sample_size(10).throughput(Throughput::Elements(board.size().area() as u64 * u64::from(turns)));
        group.bench_function(format!("first_pass/{side}x{side}"), |bencher| {
            bencher.iter(|| gather.solve_within(&mut Budget::new(0)));
        });
        group.bench_function(format!("auto/{side}x{side}"), |bencher| bencher.iter(|| gather.solve()));
    }
}

fn steiner(criterion: &mut Criterion) {
    for side in [20, 64] {
        let board = open_land(side);
        let tiles = board.passable();
        let graph = TileGraph::new(board.size(), &tiles);
        criterion.bench_function(&format!("gather/prize_collecting_tree/{side}x{side}"), |bencher| {
            bencher.iter(|| prize_collecting_tree(graph, None, |tile| board[tile].spare() as f64, |_| 3.0));
        });
    }
}

criterion_group!(benches, algorithms, scaling, steiner);
criterion_main!(benches);
