//! Seeded small games for comparing with exhaustive search. `COMBAT_SEED` picks other ones.

use generals_game::{Action, Game, Release, Rules};
use generals_map::{Board, Cell, Seat, Terrain};
use generals_testkit::arbitrary;
use generals_testkit::exhaustive::in_seat_order;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

/// `count` games from `boards` in the turns around a land bonus, taking turns with the releases and the viewing seat.
fn games(boards: impl Strategy<Value = Board>, count: usize) -> impl Iterator<Item = Game> {
    let seed = std::env::var("COMBAT_SEED").map_or(0, |seed| seed.parse().expect("COMBAT_SEED is a number"));
    let mut runner = TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..arbitrary::seeded(1) });
    (0..count).map(move |index| {
        let mut board = boards.new_tree(&mut runner).unwrap().current();
        board.set_turn(40 + board.turn() % 14);
        board.set_viewer([Seat::A, Seat::B][index / 2 % 2]);
        Game::new(Rules::league([Release::V0_3, Release::V0_7][index % 2], 2, false), board)
    })
}

/// Tiny boards on which most tiles can move.
pub(crate) fn crowded(count: usize) -> impl Iterator<Item = Game> {
    games(arbitrary::board(2..=4, 2..=2, 12), count)
}

/// Larger boards with three stacks besides the generals, so that longer fights can be searched.
pub(crate) fn sparse(count: usize) -> impl Iterator<Item = Game> {
    let thin_out = |(mut board, first): (Board, usize)| {
        let (cells, mut stacks) = (board.cells_mut(), 0);
        for index in (0..cells.len()).map(|index| (first + index * 7) % cells.len()).collect::<Vec<_>>() {
            let cell: &mut Cell = &mut cells[index];
            if cell.terrain() == Terrain::General {
                *cell = cell.with_army(1 + cell.army() / 4);
            } else if cell.owner().is_some() {
                stacks += usize::from(cell.army() > 3);
                if stacks > 3 || cell.army() <= 3 {
                    *cell = Cell::new(Terrain::Plain, cell.owner(), 1);
                }
            }
        }
        board
    };
    games((arbitrary::board(4..=6, 2..=2, 40), 0..36_usize).prop_map(thin_out), count)
}

/// The game after the viewer's action and the other seat's.
pub(crate) fn stepped(game: &Game, ours: Action, theirs: Action) -> Game {
    let mut next = game.clone();
    next.step(&in_seat_order(game.board().viewer(), ours, theirs));
    next
}
