use generals_game::{BASE_PRICE, build_price, build_prices, can_pay_for_castle};

use super::*;

fn castles_game(text: &str) -> Game {
    Game::new(Rules::league(Release::V0_7, 2, true), position(text))
}

fn build(col: usize) -> Action {
    Action::Build(Tile::new(0, col))
}

#[test]
fn the_price_falls_to_the_base_seven_steps_from_a_structure() {
    let prices = (1..=8).map(|col| build_price(Tile::new(0, col), [Tile::new(0, 0)]));
    assert_eq!(prices.collect::<Vec<_>>(), [47, 45, 43, 41, 39, 37, BASE_PRICE, BASE_PRICE]);
}

#[test]
fn each_own_structure_adds_to_the_price_of_own_plain_land() {
    let board = position("aG1 a1 aC1 a1 . bG1");
    assert_eq!(build_prices(&board, A).as_slice(), [0, 59, 0, 55, 0, 0]);
}

#[test]
fn only_own_plain_land_with_its_price_can_pay() {
    let board = position("aG99 a47 a44 b99 bG1");
    let can_pay = [0, 1, 2, 3, 9].map(|col| can_pay_for_castle(&board, A, Tile::new(0, col)));
    assert_eq!(can_pay, [false, true, false, false, false]);
}

#[test]
fn a_build_may_spend_everything_and_the_castle_then_grows() {
    let game = after(castles_game("aG1 a47 bG1"), &[build(1)]);
    assert_tiles(&game, "aG1 aC0 bG1");
    assert_eq!((game.receipt(A).build_executed, game.scores()[A].army), (Some(true), 1));
    assert_tiles(&wait(game, 2), "aG2 aC1 bG2");
}

#[test]
fn a_build_needs_the_price_on_own_plain_land() {
    let start = "aG99 a46 99 b99 bG1";
    for col in 0..=5 {
        let game = after(castles_game(start), &[build(col)]);
        assert_tiles(&game, start);
        assert_eq!(game.receipt(A).build_executed, Some(false));
    }
}

#[test]
fn classic_rules_have_no_building() {
    assert_tiles(&after(game("aG1 a99 bG1"), &[build(1)]), "aG1 a99 bG1");
}

#[test]
fn a_build_comes_before_an_attack_on_its_tile() {
    let game = after(castles_game("aG1 a50 bG10"), &[build(1), left(2)]);
    assert_tiles(&game, "aG1 bC6 bG1");
    assert_eq!(game.receipt(A).build_executed, Some(true));
}

#[test]
fn a_new_castle_shows_through_fog_at_once() {
    let game = after(castles_game("aG1 a50 . . bG1"), &[build(1)]);
    assert_view(&game, B, "? ^ ? . bG1");
}
