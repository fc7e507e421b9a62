use generals_expand::{RoundPlan, RoundPlanner};
use generals_map::{Board, Budget, Cell, MapMatrix, Seat, Size, Teams, Terrain, Tile, TileSet};
use generals_testkit::position;

use crate::play::{UNITS, play_options};

/// The plan, once it has been seen to work in the engine.
#[track_caller]
fn solve(board: &Board, planner: RoundPlanner<'_>) -> RoundPlan {
    let plan = planner.solve(&mut Budget::new(5 * UNITS)).unwrap();
    play_options(board, plan.options());
    plan
}

/// The first row of `text`, with an opponent out of reach.
fn row(text: &str) -> Board {
    position(&format!("{text} M bG1"))
}

fn gain(text: &str, turns: u32) -> i32 {
    let board = row(text);
    solve(&board, RoundPlanner::new(&board).turns(turns)).value() as i32
}

#[test]
fn a_path_picks_up_the_army_on_its_way() {
    assert_eq!(gain("a3 a3 a2 . . . . . .", 7), 5);
}

#[test]
fn a_stack_walks_past_neutral_land_to_the_enemy_when_there_is_time() {
    assert_eq!(gain(". . . . . . a12 a1 a1 b1 b1 b1 b1", 2), 2);
    assert_eq!(gain(". . . . . . a12 a1 a1 b1 b1 b1 b1", 6), 8);
}

#[test]
fn a_general_waits_until_it_has_grown() {
    let board = row("aG1 a1 a1 . . . .");
    let plan = solve(&board, RoundPlanner::new(&board).turns(11));
    assert_eq!((plan.value() as i32, plan.first_move(), plan.options()[0].earliest()), (3, None, 6));
}

#[test]
fn a_general_sends_a_second_wave() {
    assert_eq!(gain(". . aG5 . . . .", 6), 6);
}

#[test]
fn a_stack_is_split_to_go_both_ways() {
    assert_eq!(gain(". . . a7 . . .", 6), 6);
}

#[test]
fn branches_are_gathered_for_a_capture_that_none_could_make_alone() {
    let board = position(
        "
        M   a5  M    M  M
        a5  a1  b11  M  bG1
        M   a5  M    M  M
        ",
    );
    assert_eq!(solve(&board, RoundPlanner::new(&board).turns(4)).values(), [0.0, 0.0, 0.0, 0.0, 2.0]);
}

#[test]
fn a_castle_is_attacked_before_it_outgrows_the_stack() {
    let board = row("bC5 a7 M . a2 M . a2");
    let values = MapMatrix::from_fn(board.size(), |tile| if tile.col() == 0 { 1.0 } else { 3.0 });
    let plan = solve(&board, RoundPlanner::new(&board).turns(3).values(&values));
    assert_eq!((plan.value() as i32, plan.options()[0].captures()), (7, &[Tile::new(0, 0)][..]));
}

#[test]
fn each_source_gets_a_tile_where_a_greedy_choice_would_starve_one() {
    let board = row("a2 . a2 . M . a2 . a2");
    assert_eq!(RoundPlanner::new(&board).solve(&mut Budget::new(0)).unwrap().value() as i32, 4);
}

#[test]
fn a_corridor_a_pocket_and_a_wall_get_what_they_allow() {
    assert_eq!(gain("aG9 . . . . . . . . . . . .", 8), 8);
    assert_eq!(gain(". aG30 . .", 50), 3);
    assert_eq!(gain("M aG30", 50), 0);
    assert_eq!(gain("aG9 . .", 0), 0);
}

#[test]
fn a_plan_ends_at_the_land_bonus() {
    let board = position("turn: 97\naG9 . . . . . M bG1");
    assert_eq!(solve(&board, RoundPlanner::new(&board).turns(u32::MAX)).values(), [0.0, 1.0, 2.0, 3.0]);
}

#[test]
fn held_army_and_allied_land_are_left_alone() {
    let board = position("teams: 1 1 2\n. a2 aG9 . M a9 b1 . M bG1 M cG1");
    let held = TileSet::from_iter([Tile::new(0, 2), Tile::new(60, 60)]);
    assert_eq!(solve(&board, RoundPlanner::new(&board).hold(&held)).value() as i32, 1);
}

#[test]
fn a_dangerous_tile_is_avoided_and_one_without_a_value_is_never_taken() {
    let board = row(". . a3 . .");
    for (marked, other) in [(1, 3), (3, 1)] {
        let on = |there, elsewhere| {
            MapMatrix::from_fn(board.size(), |tile| if tile.col() == marked { there } else { elsewhere })
        };
        let (danger, values) = (on(0.5, 0.0), on(f32::NAN, 1.0));
        assert_eq!(
            solve(&board, RoundPlanner::new(&board).turns(1).step_costs(&danger)).options()[0].captures()[0].col(),
            other
        );
        assert_eq!(solve(&board, RoundPlanner::new(&board).values(&values)).options()[0].captures()[0].col(), other);
    }
}

#[test]
fn bad_input_is_named() {
    let (board, budget) = (row("aG5 ."), &mut Budget::new(UNITS));
    let small = MapMatrix::filled(Size::new(1, 1).unwrap(), 1.0);
    let error = RoundPlanner::new(&board).step_costs(&small).solve(budget).unwrap_err();
    assert_eq!(error.to_string(), "the step costs are for a board of 1 × 1, but this one is 1 × 4");
}

#[test]
fn a_plan_from_another_board_is_no_seed() {
    let (large, small) = (row(". . . . . . a9"), row("a2 ."));
    let previous = solve(&large, RoundPlanner::new(&large));
    assert_eq!(solve(&small, RoundPlanner::new(&small).after(&previous)).value() as i32, 1);
}

#[test]
fn an_empire_on_the_largest_board_fills_its_turns_within_the_budget() {
    let mut board = Board::empty(Size::MAX, Teams::DUEL);
    for tile in Size::MAX.tiles().filter(|tile| tile.col() != 32) {
        let owner = if tile.col() < 32 { Seat::A } else { Seat::B };
        board[tile] = Cell::new(Terrain::Plain, Some(owner), if tile.col() < 32 { 9 } else { 2 });
    }
    let mut budget = Budget::new(60_000);
    let plan = RoundPlanner::new(&board).solve(&mut budget).unwrap();
    play_options(&board, plan.options());
    assert!(plan.value() >= 66.0, "each stack can gain 5 in 3 turns, but the plan gains {}", plan.value());
    assert!(budget.spent() < 66_000);
}

#[test]
fn the_search_ends_without_a_limit() {
    let board = row(". a5 . .");
    assert_eq!(RoundPlanner::new(&board).turns(5).solve(&mut Budget::unlimited()).unwrap().value() as i32, 3);
}
