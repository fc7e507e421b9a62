//! Who moves first, where it matters.

use generals_game::MoveOrder;
use generals_game::Release::{V0_3, V0_7};
use generals_map::Direction;

use super::*;

#[test]
fn a_chaser_strikes_before_its_prey_can_leave() {
    for release in [V0_3, V0_7] {
        for (chaser, expected) in [(4, "b1 b6"), (20, "a9 b0")] {
            let game = game_of(release, &format!("aG1 a{chaser} b10 b0 bG1"));
            assert_tiles(&after(game, &[right(1), right(2)]), &format!("aG1 a1 {expected} bG1"));
        }
    }
}

#[test]
fn a_reinforcement_arrives_before_an_attack() {
    for release in [V0_3, V0_7] {
        for (attacker, helper) in [(10, 8), (10, 12)] {
            let game = game_of(release, &format!("aG1 a{attacker} bG5 b{helper}"));
            assert!(after(game, &[right(1), left(3)]).is_alive(B), "{release}, {helper}");
        }
    }
}

#[test]
fn the_smaller_army_went_first_in_0_3_and_the_larger_does_now() {
    // Whoever moves first pays for the garrison.
    let start = "aG30 C20 bG16";
    assert_tiles(&after(game_of(V0_3, start), &[right(0), left(2)]), "aG1 aC24 bG1");
    assert_tiles(&after(game_of(V0_7, start), &[right(0), left(2)]), "aG1 bC6 bG1");
}

#[test]
fn the_army_on_the_source_counts_and_not_the_army_sent() {
    assert_tiles(&after(game("aG30 C10 bG20"), &[halved(right(0)), left(2)]), "aG15 bC14 bG1");
}

#[test]
fn equal_armies_went_by_seat_in_0_3_and_now_alternate_by_turn() {
    // The first to arrive keeps the tile, with nothing on it.
    for (release, turn, first) in [(V0_3, 0, A), (V0_3, 1, A), (V0_7, 0, A), (V0_7, 1, B)] {
        let game = after(game_of(release, &format!("turn: {turn} \n aG5 . bG5")), &[right(0), left(2)]);
        assert_eq!(game.board()[Tile::new(0, 1)].owner(), Some(first), "{release}, turn {turn}");
    }
}

#[test]
fn a_move_onto_a_general_now_waits_for_the_others() {
    let game = after(game("aG1 a20 bG1 b5 a1"), &[right(1), right(3)]);
    assert_tiles(&game, "aG1 a1 aC18 a1 a2");
    assert_eq!(game.receipt(B).move_executed, Some(true));
}

#[test]
fn a_head_on_move_is_sized_after_the_first_has_struck() {
    let game = after(game("aG1 a10 b6 bG1"), &[right(1), left(2)]);
    assert_tiles(&game, "aG1 a1 a3 bG1");
    assert_eq!(game.receipt(B).move_executed, Some(false));
}

#[test]
fn a_chain_of_chasers_moves_from_the_back() {
    let game = game(
        "
        a3   b6   c9   .
        aG1  bG1  cG1  M
        ",
    );
    assert_tiles(
        &after(game, &[right(0), right(1), right(2)]),
        "
        a1   b1   c1   c5
        aG1  bG1  cG1  M
        ",
    );
}

#[test]
fn a_ring_of_chasers_is_broken_by_the_best_ranked() {
    let game = game(
        "
        a9  b3  aG1  bG1
        d3  c3  cG1  dG1
        ",
    );
    assert_tiles(
        &after(game, &[right(0), go(0, 1, Direction::Down), go(1, 1, Direction::Left), go(1, 0, Direction::Up)]),
        "
        a1  a5  aG1  bG1
        d1  c1  cG1  dG1
        ",
    );
}

#[test]
fn the_order_can_be_asked_even_of_moves_that_do_not_meet() {
    let board = position("aG3 . . bG9");
    let [small, large] = [(A, right(0)), (B, left(3))].map(|(seat, action)| (seat, action.as_move().unwrap()));
    assert!(MoveOrder::SmallerFirst.is_before(&board, small, large));
    assert!(MoveOrder::LargerFirst.is_before(&board, large, small));
}
