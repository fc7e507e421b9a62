//! A bot that is far ahead ends the game.

use generals_game::{Game, Release, Rules, Variant};
use generals_map::{Cell, Seat, Terrain};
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
