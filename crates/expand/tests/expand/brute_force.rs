//! The round planner against a search of every sequence of moves.

use std::collections::HashSet;

use generals_expand::RoundPlanner;
use generals_map::{Board, Budget, Cell, Direction, Move, Seat, Side, Size, Teams, Terrain};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const BOARDS: u64 = 100;
const TURNS: u32 = 6;

/// A 4 × 4 board with land of the viewer's on the left and of an enemy on the right.
fn small_board(seed: u64) -> Board {
    let mut random = Pcg32::seed_from_u64(seed);
    let size = Size::new(4, 4).unwrap();
    let mut board = Board::empty(size, Teams::DUEL);
    board.set_turn(random.random_range(50..90));
    for tile in size.tiles() {
        let most_army = if random.random_ratio(1, 4) { 9 } else { 3 };
        let held = Cell::new(Terrain::Plain, None, random.random_range(1..=most_army));
        board[tile] = match (random.random_range(0..10), tile.col()) {
            (0, _) => Cell::MOUNTAIN,
            (1..8, 0) | (1..5, 1) => held.with_owner(Some(Seat::A)),
            (1..4, 2) | (1..7, 3) => held.with_owner(Some(Seat::B)),
            _ => Cell::EMPTY,
        };
    }
    let home = size.tile(random.random_range(0..4), 0).unwrap();
    board[home] = Cell::new(Terrain::General, Some(Seat::A), random.random_range(1..10));
    board
}

/// Whether some play of `turns`, with half moves, passes and failed attacks, gains `wanted` or more.
fn can_gain(board: &Board, turns: u32, wanted: u32, failed: &mut HashSet<(Board, u32)>) -> bool {
    if wanted == 0 {
        return true;
    }
    let enemy_tiles = board.tiles_of(Side::Enemy).len() as u32;
    if wanted > turns + enemy_tiles.min(turns) || !failed.insert((board.clone(), wanted)) {
        return false;
    }
    let sources = board.tiles_of(Side::Mine);
    let whole_moves = sources.iter().flat_map(|from| Direction::ALL.map(|direction| Move::new(from, direction)));
    let moves = whole_moves.flat_map(|mv| [mv, mv.halved()]).filter(|&mv| board.allows(Seat::A, mv));
    moves.map(Some).chain([None]).any(|mv| {
        let mut after = board.clone();
        let gain = mv.map_or(0, |mv| {
            after.play(Seat::A, mv);
            let is_captured = after.is_mine(mv.to()) && !board.is_mine(mv.to());
            u32::from(is_captured) * (1 + u32::from(board.is_enemy(mv.to())))
        });
        after.advance(1);
        can_gain(&after, turns - 1, wanted.saturating_sub(gain), failed)
    })
}

#[test]
#[ignore = "slow"]
fn plans_reach_97_percent_of_the_optimum_on_small_boards() {
    let (mut shares, mut optimal) = (0.0, 0);
    for seed in 0..BOARDS {
        let board = small_board(seed);
        let found = RoundPlanner::new(&board).turns(TURNS).solve(&mut Budget::new(20_000)).unwrap().value() as u32;
        let is_possible = |&wanted: &u32| can_gain(&board, TURNS, wanted, &mut HashSet::new());
        let optimum = (found..=2 * TURNS).take_while(is_possible).last().expect("the plan's own value is possible");
        shares += if optimum == 0 { 1.0 } else { f64::from(found) / f64::from(optimum) };
        optimal += u32::from(found == optimum);
    }
    let share = shares / BOARDS as f64;
    println!("mean share {share:.4}, optimal on {optimal} of {BOARDS}");
    assert!(share >= 0.97, "the mean share is {share}");
}
