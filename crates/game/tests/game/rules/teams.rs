//! Allies, under the rules of generals.io.

use generals_game::{Reason, Variant};

use super::*;

/// A game of `a` and `b` against `c` and `d`.
fn two_v_two(grid: &str) -> Game {
    Game::new(Variant::TwoVsTwo.rules(Release::V0_7), position(&format!("teams: x x y y\n{grid}")))
}

#[test]
fn allies_share_their_sight_even_with_one_that_has_fallen() {
    let game = two_v_two("aG1 . . . bG1 . . cG1 dG1");
    assert_view(&game, A, "aG1 . ? . bG1 . ? ? ?");
    let game = after(two_v_two("aG1 . . bG1 cG9 dG1"), &[PASS, PASS, left(4)]);
    assert_view(&game, B, "aG1 . ? ^ ? ?");
}

#[test]
fn a_move_onto_an_allys_tile_adds_the_armies_and_takes_the_tile() {
    assert_tiles(&after(two_v_two("aG5 bC3 bG1 cG1 dG1"), &[right(0)]), "aG1 aC7 bG1 cG1 dG1");
}

#[test]
fn one_army_is_enough_to_take_an_allys_tile_and_no_other() {
    let game = after(two_v_two("aG1 b9 bG1 . cG1 c1 dG1"), &[right(0), right(2), right(4)]);
    assert_tiles(&game, "aG1 a9 bG1 . cG1 c1 dG1");
    assert_eq!([A, B, C].map(|seat| game.receipt(seat).move_executed), [Some(true), Some(false), Some(false)]);
    assert_eq!((game.scores()[A].army, game.scores()[B].army), (10, 1));
}

#[test]
fn army_moved_onto_an_allys_general_is_a_gift() {
    assert_tiles(&after(two_v_two("aG9 bG1 cG1 dG1"), &[right(0)]), "aG1 bG9 cG1 dG1");
}

#[test]
fn an_allys_reinforcement_arrives_before_the_attack() {
    let game = after(two_v_two("aG9 bG1 c10 cG1 dG1"), &[right(0), PASS, left(2)]);
    assert_tiles(&game, "aG1 bG0 c1 cG1 dG1");
}

#[test]
fn the_captor_of_one_ally_takes_its_land_and_the_other_plays_on() {
    let game = after(two_v_two("aG1 b7 bG1 cG9 dG1"), &[PASS, PASS, left(3)]);
    assert_tiles(&game, "aG1 c4 cC7 cG1 dG1");
    assert!(game.outcome().is_none() && game.is_alive(A));
}

#[test]
fn surrendered_land_passes_whole_to_the_ally_after_fifty_turns() {
    let mut game = two_v_two("aG1 b7 bG1 cG1 dG1");
    assert!(game.surrender(B));
    let game = wait(game, 49);
    assert_tiles(&game, "aG25 b7 bG25 cG25 dG25");
    assert_tiles(&wait(game, 50), "aG27 a8 aC27 cG27 dG27");
}

#[test]
fn a_team_wins_together_with_its_fallen() {
    let game = after(two_v_two("aG99 cG1 dG9 bG1"), &[right(0), PASS, PASS, right(2)]);
    let game = after(game, &[right(1)]);
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason), (Some(A), Reason::GeneralCapture));
    assert_eq!(outcome.scores.values(), [1.0, 1.0, -1.0, -1.0]);
    assert_eq!(outcome.placements.values(), [1, 1, 4, 3]);
}

#[test]
fn a_2v2_is_drawn_at_turn_2000_where_generals_io_would_go_on() {
    let board = position("teams: x x y y\naG9 bG1 cG1 dG1");
    assert_eq!(winner(&wait(two_v_two("aG9 bG1 cG1 dG1"), 2000)), None);
    let game = wait(Game::new(Rules::generals_io(), board), 2000);
    assert!(game.outcome().is_none());
    assert_eq!(winner(&wait(game, 2001)), Some(A), "the largest army wins a stalemate");
}
