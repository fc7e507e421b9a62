//! Forfeits, surrender and inactivity.

use generals_game::{Reason, Reply};

use super::*;

const ANSWER: Reply = Reply::Action(PASS);

fn refereed(mut game: Game, replies: &[Reply], turns: u32) -> Game {
    for _ in 0..turns {
        game.referee(replies);
    }
    game
}

fn surrendered(mut game: Game, seat: Seat) -> Game {
    assert!(game.surrender(seat));
    game
}

#[test]
fn the_twentieth_miss_in_a_row_forfeits_before_the_turn_is_played() {
    let game = refereed(game("aG1 b4 bG1"), &[ANSWER, Reply::Missed], 20);
    assert_tiles(&game, "aG10 4 C10");
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason, outcome.turns), (Some(A), Reason::Forfeit, 19));
}

#[test]
fn one_answer_starts_the_count_again() {
    let lapse = |game| refereed(game, &[ANSWER, Reply::Missed], 19);
    let game = lapse(refereed(lapse(game("aG1 bG1")), &[ANSWER; 2], 1));
    assert_eq!((game.is_alive(B), game.misses(B), game.misses(A)), (true, 38, 0));
}

#[test]
fn forfeiting_together_is_a_draw() {
    let game = refereed(game("aG1 bG1"), &[Reply::Missed; 2], 20);
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason), (None, Reason::DoubleForfeit));
    assert_eq!(outcome.scores.values(), [0.0, 0.0]);
}

#[test]
fn misses_forfeited_a_free_for_all_in_0_3_and_no_longer_do() {
    for (release, alive) in [(Release::V0_3, false), (Release::V0_7, true)] {
        let game = refereed(game_of(release, "aG1 bG1 cG1"), &[ANSWER, Reply::Missed, ANSWER], 30);
        assert_eq!((game.is_alive(B), game.turn()), (alive, 30), "{release}");
    }
}

#[test]
fn quitting_forfeits_a_duel_and_surrenders_a_free_for_all() {
    assert_eq!(winner(&refereed(game("aG1 bG1"), &[Reply::Quit, ANSWER], 1)), Some(B));
    let game = refereed(game("aG1 bG1 cG1"), &[Reply::Quit, ANSWER, ANSWER], 1);
    assert_eq!((game.is_alive(A), game.scores()[A].neutral_in), (false, Some(49)));
}

#[test]
fn the_last_seat_alive_cannot_surrender() {
    let game = refereed(game("aG1 bG1 cG1"), &[Reply::Quit; 3], 1);
    assert_eq!((winner(&game), game.outcome().unwrap().reason), (Some(C), Reason::Forfeit));
}

#[test]
fn surrendered_land_cannot_move_but_grows_for_fifty_turns_and_then_turns_neutral() {
    let standing = wait(after(surrendered(game("aG1 . b4 bG1 cG1"), B), &[PASS, left(2)]), 49);
    assert_tiles(&standing, "aG25 . b4 bG25 cG25");
    assert_eq!((standing.scores()[B].army, standing.scores()[B].neutral_in), (29, Some(1)));
    let gone = wait(standing, 50);
    assert_tiles(&gone, "aG27 . 5 C27 cG27");
    assert_eq!((gone.scores()[B].land, gone.scores()[B].neutral_in, gone.kills(A) + gone.kills(C)), (0, None, 0));
}

#[test]
fn taking_a_surrendered_general_is_a_kill_that_is_not_announced() {
    let game = after(surrendered(game("aG9 bG1 b4 cG1"), B), &[right(0)]);
    assert_tiles(&game, "aG1 aC7 a2 cG1");
    assert_eq!((game.kills(A), game.scores()[B].neutral_in, game.captures()), (1, None, &[][..]));
}

#[test]
fn a_neutralised_seat_is_the_kill_of_whoever_destroyed_most_of_its_army() {
    // Seat a sends more, but only 3 stand against it. A tie goes to the lower seat.
    for (army_of_c, credited) in [(5, C), (4, A)] {
        let fought = after(game(&format!("aG50 b3 bG9 b9 cG{army_of_c}")), &[right(0), PASS, left(4)]);
        let game = wait(surrendered(fought, B), 51);
        assert_eq!([A, C].map(|seat| game.scores()[seat].has_kill), [credited == A, credited == C]);
    }
}

/// Seats b and c see each other. Seat a has `land` and sees nobody.
fn with_hermit(land: &str) -> Game {
    game(&format!("{land} . . bG1 cG1"))
}

#[test]
fn an_inactive_seat_is_warned_from_turn_99_and_removed_on_turn_121() {
    for (turn, warned, alive) in [(98, false, true), (99, true, true), (120, true, true), (121, false, false)] {
        let game = wait(with_hermit("aG1"), turn);
        assert_eq!((game.observe(A).inactivity_warning, game.is_alive(A)), (warned, alive), "turn {turn}");
        assert!(game.is_alive(B) && !game.observe(B).inactivity_warning);
    }
    assert_tiles(&wait(with_hermit("aG1"), 171), "C89 . . bG89 cG89");
}

#[test]
fn eleven_tiles_or_a_castle_count_as_activity() {
    let tiles = |count: usize| format!("aG1 {}", "a1 ".repeat(count - 1));
    for (land, alive) in [(tiles(10), false), (tiles(11), true), ("aG1 aC1".to_owned(), true)] {
        assert_eq!(wait(with_hermit(&land), 121).is_alive(A), alive, "{land}");
    }
}

#[test]
fn an_eleventh_tile_taken_on_the_last_step_comes_too_late() {
    let game = wait(with_hermit(&format!("{} aG1", "a1 ".repeat(9))), 120);
    let game = after(game, &[right(9)]);
    assert_eq!((game.scores()[A].land, game.is_alive(A)), (11, false));
}

#[test]
fn a_duel_has_neither_surrender_nor_an_inactivity_check() {
    let mut game = wait(game("aG1 . . bG1"), 200);
    assert!(!game.surrender(A));
    assert!(game.is_alive(A) && game.is_alive(B));
}
