//! Limits, adjudication and placements.

use generals_game::{MAX_TURNS, Outcome, Reason};

use super::*;

fn outcome(game: &Game) -> &Outcome {
    game.outcome().expect("the game is over")
}

#[test]
fn the_cap_is_a_draw_in_a_duel_and_in_all_of_0_3() {
    let games =
        [(Release::V0_7, "aG99 bG1", 2000), (Release::V0_3, "aG99 bG1", 1200), (Release::V0_3, "aG9 bG1 dG1", 1200)];
    for (release, start, cap) in games {
        let game = wait(game_of(release, start), 3000);
        assert_eq!((winner(&game), outcome(&game).reason, game.turn()), (None, Reason::TurnLimit, cap));
        assert!(outcome(&game).scores.values().iter().all(|&score| score == 0.0));
    }
}

#[test]
fn a_capture_on_the_last_turn_still_wins() {
    assert_eq!(winner(&after(game("turn: 1999 \n aG9 bG1"), &[right(0)])), Some(A));
}

/// Seat a kills b, c kills a, and only then does c kill d.
fn three_kills(release: Release) -> Game {
    let game = after(game_of(release, "bG1 aG9 cG50 M c50 dG1"), &[left(1)]);
    after(after(game, &[PASS, PASS, left(2)]), &[PASS, PASS, right(4)])
}

#[test]
fn one_kill_outranks_longer_survival() {
    let game = three_kills(Release::V0_7);
    assert_eq!(outcome(&game).elimination_order, [B, A, D]);
    assert_eq!(outcome(&game).placements.values(), [2, 4, 1, 3]);
    assert_eq!(outcome(&game).scores.values(), [-1.0 / 3.0, -1.0, 1.0, -2.0 / 3.0]);
    assert_eq!(outcome(&game).captured_by.values(), [Some(C), Some(A), None, Some(C)]);
    assert_eq!(outcome(&game).kills(C), 2);
}

#[test]
fn only_winning_counted_in_0_3() {
    assert_eq!(outcome(&three_kills(Release::V0_3)).scores.values(), [-1.0, -1.0, 1.0, -1.0]);
}

fn on_the_last_turn(grid: &str) -> Game {
    game(&format!("turn: {} \n {grid}", MAX_TURNS - 1))
}

#[test]
fn a_free_for_all_is_adjudicated_by_army_then_land_then_the_higher_seat() {
    let game = after(on_the_last_turn("aG9 bG4 b1 cG5 dG5"), &[]);
    assert_eq!((outcome(&game).reason, outcome(&game).placements.values()), (Reason::TurnLimit, &[1, 2, 4, 3][..]));
    assert_eq!(outcome(&game).captured_by.values(), [None, Some(A), None, None], "the winner gets the last out");
}

#[test]
fn adjudication_looks_at_the_totals_before_the_last_step() {
    assert_eq!(winner(&after(on_the_last_turn("C40 aG30 bG20 cG1"), &[left(1)])), Some(A));
}

#[test]
fn at_a_lower_cap_the_league_looks_at_the_totals_after_the_last_step() {
    let winner_under = |rules: generals_game::Rules| {
        let board = generals_testkit::position("C40 aG30 bG20 cG1");
        winner(&after(Game::new(rules.with_max_turns(1), board), &[left(1)]))
    };
    assert_eq!(winner_under(generals_game::Rules::league(Release::V0_7, 3, false)), Some(B));
    assert_eq!(winner_under(generals_game::Rules::generals_io()), Some(A));
}

#[test]
fn a_surrender_on_the_step_of_the_last_capture_makes_it_a_forfeit() {
    for (turns_between, reason) in [(0, Reason::Forfeit), (1, Reason::GeneralCapture)] {
        let mut game = game("aG9 bG1 cG1");
        game.surrender(C);
        let game = after(wait(game, turns_between), &[right(0)]);
        assert_eq!((winner(&game), outcome(&game).reason), (Some(A), reason));
    }
}

#[test]
fn a_free_for_all_stops_after_2001_steps_without_a_move() {
    let start = game("aG1 bG9 cG1 .");
    let idle = wait(start.clone(), 5000);
    assert_eq!((outcome(&idle).reason, idle.turn(), winner(&idle)), (Reason::IdleLimit, 2001, Some(B)));

    let move_on_turn_1000 = |action| wait(after(wait(start.clone(), 999), &[PASS, PASS, action]), 5000).turn();
    assert_eq!(move_on_turn_1000(right(2)), 3001);
    assert_eq!(move_on_turn_1000(left(3)), 2001, "an impossible move does not count");
}

#[test]
fn a_team_wins_together() {
    let game = after(game("teams: x y x \n aG9 bG1 cG1"), &[right(0)]);
    assert_eq!((winner(&game), outcome(&game).scores.values()), (Some(A), &[1.0, -1.0, 1.0][..]));
}

#[test]
fn the_winner_is_credited_with_the_last_opponent_out_and_never_with_an_ally() {
    let mut game = game("teams: x y x \n aG1 bG1 cG1");
    game.forfeit(&[B, C]);
    assert_eq!(outcome(&game).captured_by.values(), [None, Some(A), None]);
}
