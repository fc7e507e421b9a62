//! Captures and trades.

use generals_game::{Capture, Reason};
use generals_map::Direction;

use super::*;

#[test]
fn a_fallen_general_becomes_a_castle_and_its_land_passes_over_halved() {
    let game = after(game("aG10 bG2 b5 bC8 b0 cG1"), &[right(0)]);
    assert_tiles(&game, "aG1 aC7 a3 aC4 a0 cG1");
    assert_eq!(game.captures(), [Capture { turn: 1, captor: A, victim: B }]);
    assert_eq!((game.is_alive(B), game.kills(A), game.outcome()), (false, 1, None));
}

#[test]
fn a_general_survives_a_tie() {
    let game = after(game("aG6 bG5"), &[right(0)]);
    assert_tiles(&game, "aG1 bG0");
    assert!(game.is_alive(B));
}

#[test]
fn the_last_capture_ends_the_game_for_good() {
    let won = after(game("aG10 bG2 ."), &[right(0)]);
    let outcome = won.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason, outcome.turns), (Some(A), Reason::GeneralCapture, 1));
    assert_eq!(outcome.scores.values(), [1.0, -1.0]);
    assert_eq!(after(won.clone(), &[right(1)]).board(), won.board());
}

#[test]
fn growth_is_paid_on_the_last_step_now_but_was_not_in_0_3() {
    let start = "turn: 1 \n aG10 bG2";
    assert_tiles(&after(game_of(Release::V0_7, start), &[right(0)]), "aG2 aC8");
    assert_tiles(&after(game_of(Release::V0_3, start), &[right(0)]), "aG1 aC7");
}

#[test]
fn captures_of_one_step_are_listed_by_victim() {
    let game = after(game("aG20 dG1 M bG1 cG10"), &[right(0), PASS, left(4)]);
    assert_eq!(game.captures().iter().map(|capture| capture.victim).collect::<Vec<_>>(), [B, D]);
}

const MUTUAL_CAPTURE: &str = "aG3 b10 a7 a8 bG5";

#[test]
fn a_mutual_capture_trades_generals_and_land() {
    let game = after(game(MUTUAL_CAPTURE), &[right(3), left(1)]);
    assert_tiles(&game, "bG6 a1 b4 b1 aG2");
    assert_eq!([A, B].map(|seat| (game.kills(seat), game.receipt(seat).move_executed)), [(0, Some(true)); 2]);
    assert!(game.outcome().is_none() && game.captures().is_empty());
}

#[test]
fn without_the_trade_the_earlier_capture_wins() {
    for (rules, first) in [(Rules::league(Release::V0_3, 2, false), A), (Rules::league(Release::V0_7, 2, true), B)] {
        assert_eq!(winner(&after(Game::new(rules, position(MUTUAL_CAPTURE)), &[right(3), left(1)])), Some(first));
    }
}

#[test]
fn there_is_no_trade_unless_both_attacks_would_win() {
    assert_eq!(winner(&after(game("aG9 b10 a8 bG5"), &[right(2), left(1)])), Some(A));
}

#[test]
fn generals_that_attack_each_other_face_only_what_is_left_behind() {
    assert_tiles(&after(game("aG9 bG5"), &[right(0), left(1)]), "bG3 aG7");
}

#[test]
fn a_third_seat_that_moves_first_spoils_a_trade() {
    let game = game(
        "
        aG3  b10  a8  bG5
        cG1  c9   .   .
        ",
    );
    let game = after(game, &[right(2), left(1), go(1, 1, Direction::Up)]);
    assert!(game.is_alive(A) && !game.is_alive(B));
}

#[test]
fn two_pairs_can_trade_in_one_step() {
    let game = after(game("aG9 bG5 M cG8 dG6"), &[right(0), left(1), right(3), left(4)]);
    assert_tiles(&game, "bG3 aG7 M dG4 cG6");
}
