//! When and where the bot pays for a castle.

use generals_game::{Game, Release, Rules};
use generals_map::{Direction, Seat, Terrain, Tile};

use crate::planners::{played, quietly};
use crate::{by_table, fast};

/// A road between two generals, with a neutral castle behind ours, and the enemy's `stack` on the tile `steps` from it.
fn road(turn: u32, garrison: u32, stack: u32, steps: usize) -> String {
    let (ours, theirs) = ("a2 ".repeat(steps - 1), "b2 ".repeat(20 - steps));
    format!("turn: {turn} \n C40 aG{garrison} {ours} b{stack} {theirs} bG20")
}

fn buys_at_once(text: &str) -> bool {
    played(by_table(), text, Rules::default(), 1, Some(Direction::Left)).board().is_mine(Tile::new(0, 0))
}

pub(crate) fn castles(game: &Game) -> Vec<Tile> {
    game.board().land(Seat::A).iter().filter(|&tile| game.board()[tile].terrain() == Terrain::Castle).collect()
}

#[test]
fn takes_a_castle_unless_its_price_is_needed_against_a_stack() {
    assert!(buys_at_once(&road(300, 70, 20, 10)));
    assert!(!buys_at_once(&road(300, 70, 70, 5)));
}

#[test]
fn keeps_its_army_while_stacks_set_out() {
    assert!(buys_at_once(&road(305, 60, 20, 10)));
    assert!(!buys_at_once(&road(328, 60, 20, 10)));
}

#[test]
fn builds_behind_its_general_although_the_front_is_cheaper() {
    let text = "turn: 300 \n a2 a2 aG60 a2 a2 a2 a2 a2 a2 a2 b2 b2 b2 b2 b2 b2 b2 b2 b2 b2 b2 b2 bG40";
    // Whether to build at all is too close a call here, so the plans that rival it are off.
    let bot = ["expand", "gather", "hunt"].iter().fold(fast(), |bot, name| bot.without(name).unwrap());
    let game = played(bot, text, Rules::league(Release::V0_7, 2, true), 10, None);
    assert!(matches!(castles(&game)[..], [castle] if castle.col() < 5), "{}", game.board());
}

#[test]
fn storms_a_castle_that_blocks_the_only_route() {
    let game = quietly("turn: 100 \n aG30 a20 C45 . . . . . bG9", 3);
    assert!(game.board().is_mine(Tile::new(0, 2)));
}

#[test]
fn builds_where_the_rules_allow_it() {
    let text = "turn: 300 \n a90 a1 a1 a1 a1 a1 a1 aG40 a1 a1 a1 a1 a1 a1 a1 a1 M bG5";
    let game = played(fast(), text, Rules::league(Release::V0_7, 2, true), 1, None);
    assert_eq!(game.board()[Tile::new(0, 0)].terrain(), Terrain::Castle);
}

#[test]
fn takes_an_enemy_castle_that_is_weakly_held() {
    let text = "turn: 200 \n aG9 a9 a9 a1 bC12 M bG90";
    assert!(quietly(text, 4).board().is_mine(Tile::new(0, 4)));
}

#[test]
fn takes_a_castle_whose_price_is_a_trifle_even_when_behind() {
    let text = "turn: 900 \n C40 aG400 a1 a1 a1 a1 M b600 bG5";
    assert!(quietly(text, 1).board().is_mine(Tile::new(0, 0)));
}
