//! Proptest strategies.

use std::ops::RangeInclusive;

use generals_map::{Army, Board, Cell, Seat, Size, Teams, Terrain};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;

/// Settings that try the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() }
}

/// Crowded boards without fog, each seat with one general. `sides` must leave a tile for every seat.
pub fn board(
    sides: RangeInclusive<usize>,
    seats: RangeInclusive<usize>,
    most_army: Army,
) -> impl Strategy<Value = Board> {
    (sides.clone(), sides, seats).prop_flat_map(move |(height, width, seats)| {
        let size = Size::new(height, width).expect("the sides are within the limits");
        let teams = Teams::solo(seats).expect("the seats are within the limits");
        let homes = subsequence(size.tiles().collect::<Vec<_>>(), seats).prop_shuffle();
        (vec(cell(seats, most_army), size.area()), homes, 0..200_u32).prop_map(move |(cells, homes, turn)| {
            let mut board = Board::empty(size, teams);
            board.cells_mut().copy_from_slice(&cells);
            board.set_turn(turn);
            for (seat, home) in teams.seats().zip(homes) {
                board[home] = Cell::new(Terrain::General, Some(seat), board.army(home).max(1));
            }
            board
        })
    })
}

fn cell(seats: usize, most_army: Army) -> impl Strategy<Value = Cell> {
    let held = move |terrain: Terrain, owners: RangeInclusive<usize>| {
        (owners, prop_oneof![0..=most_army.min(3), 0..=most_army])
            .prop_map(move |(owner, army)| Cell::new(terrain, owner.checked_sub(1).and_then(Seat::new), army))
    };
    prop_oneof![
        3 => Just(Cell::EMPTY),
        2 => Just(Cell::MOUNTAIN),
        8 => held(Terrain::Plain, 1..=seats),
        1 => held(Terrain::Castle, 0..=seats),
    ]
}
