//! The league's JSON shapes.

use generals_map::{Grids, MAX_ARMY, MapMatrix, Seat, SeatMap, Teams, Tile};
use generals_testkit::arbitrary::{self, seeded};
use proptest::prelude::*;
use serde_json::{Value, from_value, json};

#[test]
fn numbers_past_a_limit_are_refused_with_it() {
    assert!(from_value::<Tile>(json!([0, 64])).unwrap_err().to_string().contains("limit of 64 × 64"));
    assert!(from_value::<Seat>(json!(16)).unwrap_err().to_string().contains("limit of 16 seats"));
    assert!(from_value::<Teams>(json!([0])).unwrap_err().to_string().contains("limits of 2 to 16"));
    assert!(from_value::<SeatMap<u8>>(json!(vec![0; 17])).unwrap_err().to_string().contains("limits of 2 to 16"));
}

#[test]
fn a_grid_must_be_a_rectangle_within_the_limits() {
    let refusal = |grid: Value| from_value::<MapMatrix<u8>>(grid).unwrap_err().to_string();
    assert_eq!(refusal(json!([[1, 1], [1]])), "row 1 has 1 tiles, but row 0 has 2");
    assert_eq!(refusal(json!([vec![1; 65]])), "a grid is past the limit of 64 × 64");
    assert_eq!(refusal(json!(vec![[1]; 65])), "a grid is past the limit of 64 × 64");
    assert_eq!(refusal(json!([[]])), "a board of 1 × 0 is outside the limits of 1 × 1 to 64 × 64");
    assert!(from_value::<MapMatrix<u8>>(json!(vec![vec![1; 64]; 64])).is_ok());
}

#[test]
fn grids_that_are_no_board_say_why() {
    let refusal = |types: Value, owner: u8, army: i64| {
        let grids = json!({ "type_grid": types, "owner_grid": [[owner]], "army_grid": [[army]] });
        from_value::<Grids>(grids).unwrap().to_board(Teams::DUEL, Seat::A).unwrap_err().to_string()
    };
    assert_eq!(refusal(json!([[1, 1]]), 0, 0), "the grids differ in size: 1 × 2 and 1 × 1");
    assert_eq!(refusal(json!([[6]]), 0, 0), "unknown terrain 6 at (0, 0)");
    assert_eq!(refusal(json!([[1]]), 17, 0), "owner 17 at (0, 0) is past the limit of 16 seats");
    assert_eq!(refusal(json!([[1]]), 3, 0), "seat c is not among the game's 2 seats");
    assert_eq!(refusal(json!([[1]]), 0, -1), "army -1 at (0, 0) is outside the limits of 0 to 1000000000");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn grids_survive_a_round_trip(mut board in arbitrary::board(4..=7, 2..=16, MAX_ARMY)) {
        board.set_turn(0);
        let (grids, teams): (Grids, Teams) = from_value(json!((Grids::from(&board), board.teams()))).unwrap();
        prop_assert_eq!(grids.to_board(teams, Seat::A), Ok(board));
    }
}
