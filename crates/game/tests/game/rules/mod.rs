//! Each rule, as a position and what becomes of it.

mod building;
mod endings;
mod fog;
mod generals;
mod leaving;
mod moves;
mod order;
mod teams;

use generals_game::{Action, Game, Release, Rules};
use generals_map::{Board, Direction, Move, Seat, Tile};
use generals_testkit::position;

const A: Seat = Seat::A;
const B: Seat = Seat::B;
const C: Seat = Seat::new(2).unwrap();
const D: Seat = Seat::new(3).unwrap();
const PASS: Action = Action::Pass;

/// A classic game under `release`, with as many seats as the position has.
fn game_of(release: Release, text: &str) -> Game {
    let board = position(text);
    Game::new(Rules::league(release, board.teams().seat_count(), false), board)
}

/// As [`game_of`], under today's release.
fn game(text: &str) -> Game {
    game_of(Release::V0_7, text)
}

fn after(mut game: Game, actions: &[Action]) -> Game {
    game.step(actions);
    game
}

/// Lets every seat pass until `turn`.
fn wait(mut game: Game, turn: u32) -> Game {
    for _ in game.turn()..turn {
        game.step(&[]);
    }
    game
}

fn go(row: usize, col: usize, direction: Direction) -> Action {
    Move::new(Tile::new(row, col), direction).into()
}

/// A move to the left in the top row.
fn left(col: usize) -> Action {
    go(0, col, Direction::Left)
}

/// A move to the right in the top row.
fn right(col: usize) -> Action {
    go(0, col, Direction::Right)
}

fn halved(action: Action) -> Action {
    action.as_move().map(Move::halved).into()
}

fn winner(game: &Game) -> Option<Seat> {
    game.outcome().expect("the game is over").winner
}

#[track_caller]
fn assert_tiles(game: &Game, grid: &str) {
    assert_same_tiles(game.board(), grid);
}

#[track_caller]
fn assert_view(game: &Game, seat: Seat, grid: &str) {
    assert_same_tiles(&game.observe(seat).board, grid);
}

/// Compares the tiles alone, and prints both boards if they differ.
#[track_caller]
fn assert_same_tiles(board: &Board, grid: &str) {
    let mut expected = board.clone();
    expected.cells_mut().copy_from_slice(position(grid).cells().as_slice());
    assert_eq!(board, &expected);
}
