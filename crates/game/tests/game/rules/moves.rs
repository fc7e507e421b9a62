//! Single moves, and growth.

use generals_map::{Direction, MAX_ARMY, Tile};

use super::*;

#[test]
fn a_move_leaves_one_behind() {
    let game = after(game("aG9 . bG1"), &[right(0)]);
    assert_tiles(&game, "aG1 a8 bG1");
    assert_eq!((game.receipt(A).move_executed, game.receipt(B).move_executed), (Some(true), None));
}

#[test]
fn a_half_move_rounds_down() {
    assert_tiles(&after(game("aG9 . bG1"), &[halved(right(0))]), "aG5 a4 bG1");
}

#[test]
fn armies_join_on_own_land() {
    assert_tiles(&after(game("aG9 a3 bG1"), &[right(0)]), "aG1 a11 bG1");
}

#[test]
fn an_attack_takes_the_tile_only_with_more_than_the_defence() {
    for (attacker, expected) in [(4, "b2"), (6, "b0"), (7, "a1")] {
        let game = after(game(&format!("aG{attacker} b5 bG1")), &[right(0)]);
        assert_tiles(&game, &format!("aG1 {expected} bG1"));
    }
}

#[test]
fn a_neutral_castle_keeps_its_losses_and_grows_once_taken() {
    let weakened = wait(after(game("aG31 C40 a20 bG1"), &[right(0)]), 4);
    assert_tiles(&weakened, "aG3 C10 a20 bG3");
    assert_tiles(&wait(after(weakened, &[left(2)]), 8), "aG5 aC11 a1 bG5");
}

#[test]
fn an_impossible_move_does_nothing() {
    let start = "aG9 M a1 a0 b5 bG1";
    let (into_a_mountain, from_one, from_none, from_their_land) = (right(0), right(2), right(3), left(4));
    let (off_the_edge, from_off_the_board) = (go(0, 0, Direction::Up), go(1, 0, Direction::Up));
    for action in [into_a_mountain, from_one, from_none, from_their_land, off_the_edge, from_off_the_board] {
        let game = after(game(start), &[action]);
        assert_tiles(&game, start);
        assert_eq!(game.receipt(A).move_executed, Some(false), "{action:?}");
    }
}

#[test]
fn a_move_onto_an_ally_takes_over_its_land_but_not_its_general() {
    let start = "teams: x x y \n b2 aG5 bG2 cG1";
    assert_tiles(&after(game(start), &[left(1)]), "a6 aG1 bG2 cG1");
    assert_tiles(&after(game(start), &[right(1)]), "b2 aG1 bG6 cG1");
}

#[test]
fn owned_structures_grow_on_even_turns() {
    let start = "aG1 aC5 a1 C40 3 bG1";
    assert_tiles(&wait(game(start), 1), start);
    assert_tiles(&wait(game(start), 2), "aG2 aC6 a1 C40 3 bG2");
}

#[test]
fn all_owned_tiles_grow_at_the_end_of_a_round() {
    assert_tiles(&wait(game("turn: 49 \n aG1 aC5 a0 C40 3 bG1"), 50), "aG3 aC7 a1 C40 3 bG3");
}

#[test]
fn growth_follows_the_moves() {
    assert_tiles(&after(game("turn: 49 \n aG3 . bG1"), &[right(0)]), "aG3 a3 bG3");
}

#[test]
fn army_past_the_limit_is_dropped() {
    let game = after(game(&format!("turn: 1 \n a{MAX_ARMY} aG{MAX_ARMY} bG1")), &[right(0)]);
    assert_eq!((game.board().army(Tile::new(0, 1)), game.scores()[A].army), (MAX_ARMY, MAX_ARMY + 1));
}
