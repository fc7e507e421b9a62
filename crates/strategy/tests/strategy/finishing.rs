//! A bot that is far ahead ends the game.

use generals_game::{Game, Release, Rules, Variant};
use generals_map::{Board, Cell, Seat, Size, Teams, Terrain, Tile};
use generals_testkit::position;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{fast, play};

#[track_caller]
fn assert_kills_within(turns: u32, mut game: Game) {
    play(&mut game, &mut [&mut fast().build()], turns);
    assert!(game.kills(Seat::A) > 0, "{}", game.board());
}

#[test]
fn launches_a_stack_that_more_could_always_be_added_to() {
    let text = "
        turn: 800
        a51  .    b38    b67  bG391  b48  a15
        a15  C361 .      .    37     .    a90
        aG99 a15  a5064  a2   a15    a88  aC343
    ";
    assert_kills_within(40, Game::new(Rules::default(), position(text)));
}

#[test]
fn keeps_to_a_forced_kill_whose_line_could_always_take_one_more_feeder() {
    let text = "
        turn: 800
        M      C424   a51    .      b38    a15    aG5257 M      M
        .      .      b67    bG391  b48    aC349  b25    C424   b68
        108    C361   bC414  37     .      a15    C90    .      .
        26     .      17     b34    C372   a15    C38    C19    .
        .      .      .      .      a5064  a2     b97    92     M
        .      .      M      .      a2     a3     C66    b33    88
        .      59     M      C94    aC3    M      a37    50     .
        a49    .      45     b66    a15    a88    47     aC371  .
        M      .      39     .      a15    M      .      83     .
        M      M      M      C12    a15    a15    .      .      .
        b76    .      .      b39    M      a15    .      a29    .
        C89    .      .      M      .      aC343  aC411  M      M
    ";
    assert_kills_within(40, Game::new(Rules::default(), position(text)));
}

#[test]
fn leaves_home_although_small_armies_stand_all_round() {
    let text = "
        turn: 130
        c20  a7   b20    b14  b22  M    bG3  b20
        c20  M    aG900  M    a5   b16  cG3  M
        a20  b16  M      a12  c25  c13  b15  a17
    ";
    assert_kills_within(100, Game::new(Rules::league(Release::V0_7, 3, false), position(text)));
}

#[test]
fn finds_and_kills_a_passive_general_from_random_won_positions() {
    for seed in 0..12 {
        let (mut board, mut random) = (Variant::Competition.generate(Release::V0_7, seed), Pcg32::seed_from_u64(seed));
        let home = board.distances_from(board.general(Seat::A));
        for &tile in home.reached().iter().skip(1).take(random.random_range(30..120)) {
            let army =
                if random.random_ratio(1, 10) { random.random_range(50..900) } else { random.random_range(5..20) };
            if board[tile].terrain() == Terrain::Plain {
                board[tile] = Cell::new(Terrain::Plain, Some(Seat::A), army);
            }
        }
        board.set_turn(random.random_range(200..900));
        assert_kills_within(300, Game::new(Rules::default(), board));
    }
}

/// An empty board of `side` × `side` tiles, with a general near two of its corners.
fn empty_board(side: usize) -> Board {
    let mut board = Board::empty(Size::new(side, side).unwrap(), Teams::DUEL);
    board[Tile::new(1, 1)] = Cell::new(Terrain::General, Some(Seat::A), 1);
    board[Tile::new(side - 2, side - 2)] = Cell::new(Terrain::General, Some(Seat::B), 1);
    board
}

#[test]
fn stops_taking_land_to_finish_a_general_that_needs_a_very_long_gather() {
    let mut board = empty_board(30);
    for tile in (10..30).flat_map(|row| (10..30).map(move |col| Tile::new(row, col))) {
        let cell = board[tile];
        board[tile] =
            if cell.owner().is_some() { cell.with_army(600) } else { Cell::new(Terrain::Plain, Some(Seat::A), 12) };
    }
    board.set_turn(1000);
    assert_kills_within(100, Game::new(Rules::default(), board));
}

#[test]
#[ignore = "slow"]
fn beats_a_passive_general_across_a_wide_empty_board() {
    assert_kills_within(2000, Game::new(Rules::default(), empty_board(50)));
}

#[test]
fn grows_beside_a_stronger_general_that_never_moves() {
    let row = ". . . . . . .";
    let mut game = Game::new(Rules::default(), position(&[row, row, ". . aG1 . bG40 . .", row, row].join("\n")));
    play(&mut game, &mut [&mut fast().build()], 150);
    assert!(game.scores()[Seat::A].land >= 20, "{}", game.board());
}
