use generals_map::{
    Board, Cell, Direction, MAX_ARMY, MapMatrix, Move, Seat, Side, Size, Teams, Terrain, Tile, TileSet, growth,
};
use generals_testkit::arbitrary::{self, seeded};
use generals_testkit::position;
use proptest::prelude::*;

#[test]
fn sides_follow_the_viewer_and_the_teams() {
    let board = position("seat: c \n teams: x y x \n a1 b1 c1 C40 ?");
    let sides: Vec<Side> = board.size().tiles().map(|tile| board.side(tile)).collect();
    assert_eq!(sides, [Side::Ally, Side::Enemy, Side::Mine, Side::Neutral, Side::Neutral]);
    for side in sides {
        assert_eq!(board.tiles_of(side), board.size().tiles().filter(|&tile| board.side(tile) == side).collect());
    }
}

#[test]
fn castles_and_fog_can_be_entered_but_not_obstacles() {
    let open = position(". M C40 ? ^ aG1").passable();
    assert_eq!(open.iter().map(Tile::col).collect::<Vec<_>>(), [0, 2, 3, 5]);
}

#[test]
fn a_move_changes_only_its_two_tiles() {
    let right = Move::new(Tile::new(0, 0), Direction::Right);
    for (before, sent, after) in [
        ("a9 ? b1", Some(8), "a1 a8 b1"),
        ("a9 b8 b1", Some(8), "a1 b0 b1"),
        ("a9 bG3 b1", Some(8), "a1 aG5 b1"),
        ("a9 ^ b1", None, "a9 ^ b1"),
        ("a1 . b1", None, "a1 . b1"),
        ("b9 . b1", None, "b9 . b1"),
        ("a9", None, "a9"),
    ] {
        let mut board = position(before);
        assert_eq!((board.play(Seat::A, right), board), (sent, position(after)));
    }
}

#[test]
fn hiding_leaves_only_the_shape_of_the_land() {
    let mut board = position("aG1 M b5 C40 bG3");
    board.hide_all_but(&TileSet::from_iter([Tile::new(0, 0)]));
    assert_eq!(board, position("aG1 ^ ? ^ ?"));
}

#[test]
fn a_round_pays_land_1_and_structures_26() {
    let mut board = position("turn: 7 \n aG0 bC0 a0 C40 5");
    board.advance(growth::ROUND);
    assert_eq!(board, position("turn: 57 \n aG26 bC26 a1 C40 5"));
    assert_eq!([0, 49, 50].map(growth::turns_to_bonus), [50, 1, 50]);
}

#[test]
fn a_cell_keeps_its_army_within_the_limits_and_a_mountain_holds_nothing() {
    assert_eq!([-1, i64::MAX].map(|army| Cell::EMPTY.with_army(army).army()), [0, MAX_ARMY]);
    assert_eq!(Cell::new(Terrain::Mountain, Some(Seat::A), 5), Cell::MOUNTAIN);
}

#[test]
fn a_game_has_2_to_16_seats_and_a_board_names_no_other() {
    assert_eq!([1, 2, 16, 17].map(|count| Teams::solo(count).is_ok()), [false, true, true, false]);
    let cells = MapMatrix::filled(Size::new(1, 1).unwrap(), Cell::EMPTY.with_owner(Seat::new(2)));
    let refusal = Board::new(cells, Teams::DUEL, Seat::A).unwrap_err();
    assert_eq!(refusal.to_string(), "seat c is not among the game's 2 seats");
}

#[test]
fn teams_are_equal_whatever_their_labels() {
    assert_eq!(Teams::labelled(&["red", "blue", "red"]), Teams::labelled(&[9, 3, 9]));
    assert_eq!(Teams::labelled(&[1, 0]), Ok(Teams::DUEL));
}

#[test]
fn a_matrix_takes_an_ndarray_of_any_layout() {
    let matrix = MapMatrix::from_fn(Size::new(2, 3).unwrap(), |tile| 10 * tile.row() + tile.col());
    let mut transposed = MapMatrix::try_from(matrix.view().t()).unwrap();
    assert_eq!(transposed.as_slice(), [0, 10, 1, 11, 2, 12]);
    assert_eq!((transposed.get(Tile::new(2, 1)), transposed.get(Tile::new(0, 2))), (Some(&12), None));
    transposed.clone_from(&matrix);
    assert_eq!(transposed.as_slice(), [0, 1, 2, 10, 11, 12]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn army_in_foretells_advance(board in arbitrary::board(2..=4, 2..=3, MAX_ARMY), turns in prop_oneof![0..120_u32, any::<u32>()]) {
        let mut later = board.clone();
        later.advance(turns);
        for tile in board.size().tiles() {
            prop_assert_eq!(board.army_in(tile, turns), later.army(tile));
        }
    }
}
