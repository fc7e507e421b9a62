use generals_fog::Opponent;
use generals_game::Action;
use generals_map::{Cell, Seat, Terrain};

use crate::table::{C, Table, at, go};

#[test]
fn resolves_obstacles_as_they_come_into_sight() {
    let mut table = Table::new(
        "aG9 . .   . M bG1
         .   . C45 . . .",
    );
    assert_eq!(table.belief().board()[at(1, 2)].terrain(), Terrain::Obstacle);
    table.walk(Seat::A, &[(0, 0), (0, 1)]);
    let board = table.belief().board();
    assert_eq!(board[at(1, 2)], Cell::new(Terrain::Castle, None, 45));
    assert_eq!((board[at(0, 4)].terrain(), board[at(0, 5)]), (Terrain::Obstacle, Cell::EMPTY));
}

#[test]
fn grows_a_general_that_has_dropped_out_of_sight() {
    let mut table = Table::new("aG1 . . a1 bG9");
    table.walk(Seat::B, &[(0, 4), (0, 3)]);
    table.wait(60);
    assert_eq!(table.belief().board(), table.game.board());
    assert_eq!(table.enemy().general(), Some(at(0, 4)));
    assert_eq!([0, 2, 4].map(|col| table.belief().last_seen(at(0, col))), [Some(61), Some(0), Some(0)]);
}

#[test]
fn notices_a_castle_built_in_fog_and_reads_its_price() {
    let mut table = Table::with_building("aG1 . . . b60 b1 b1 bG1 b1 b1", true);
    table.play(&[Action::Pass, Action::Build(at(0, 4))]);
    let castle = table.belief().board()[at(0, 4)];
    assert_eq!((castle.terrain(), castle.owner(), table.enemy().castles()), (Terrain::Castle, Some(Seat::B), 1));
    assert_eq!(table.enemy().guess(), Some(at(0, 7)));
}

#[test]
fn notices_a_general_that_falls_in_fog() {
    let mut table = Table::new("aG1 . . bG1 b9 cG2 c3");
    table.walk(Seat::B, &[(0, 4), (0, 5)]);
    let castle = table.belief().board()[at(0, 5)];
    assert_eq!((castle.terrain(), castle.owner(), table.enemy().castles()), (Terrain::Castle, Some(Seat::B), 1));
    assert!(table.belief().opponent(C).is_none());
}

#[test]
fn follows_our_own_trade_of_generals() {
    let mut table = Table::new("aG3 b10 a7 . . . a8 bG5");
    table.play(&[go((0, 6), (0, 7)).into(), go((0, 1), (0, 0)).into()]);
    assert_eq!(table.game.board().general(Seat::A), Some(at(0, 7)));
    assert_eq!(table.belief().board().general(Seat::A), Some(at(0, 7)));
    assert_eq!(table.enemy().general(), Some(at(0, 0)));
    assert!(table.enemy().has_seen_our_general());
}

#[test]
fn follows_a_trade_between_others_in_fog() {
    let mut table = Table::new(
        "aG1 . . a1 bG5 c9 . b9 cG2 c1 c1
         .   . . .  .   .  . .  c1  c1 c1",
    );
    table.walk(Seat::B, &[(0, 4), (0, 3)]);
    table.play(&[Action::Pass, go((0, 7), (0, 8)).into(), go((0, 5), (0, 4)).into()]);
    assert_eq!(table.game.board().general(C), Some(at(0, 4)));
    assert_eq!(table.belief().opponent(C).and_then(Opponent::general), Some(at(0, 4)));
    assert_eq!(table.enemy().general(), None);
    assert!(table.enemy().possible_generals().contains(at(0, 8)));
}

#[test]
fn keeps_a_surrendered_seat_until_its_land_turns_neutral() {
    let mut table = Table::new("cG1 . aG1 . . a1 bG9");
    table.walk(Seat::B, &[(0, 6), (0, 5)]);
    assert!(table.game.surrender(Seat::B));
    table.wait(49);
    assert_eq!(table.belief().opponents().map(Opponent::seat).collect::<Vec<_>>(), [C]);
    assert_eq!(table.belief().opponents_with_land().map(Opponent::seat).collect::<Vec<_>>(), [Seat::B, C]);
    assert_eq!(table.enemy().general(), Some(at(0, 6)));
    table.wait(1);
    assert_eq!(table.belief().opponents_with_land().map(Opponent::seat).collect::<Vec<_>>(), [C]);
    let left = table.belief().board()[at(0, 6)];
    assert_eq!((left.terrain(), left.owner()), (Terrain::Castle, None));
}
