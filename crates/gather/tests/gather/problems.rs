//! The kinds of problem that can be posed, and those that are refused.

use generals_gather::{Algorithm, Gather, GatherError};
use generals_map::{Army, Board, Budget, MAX_ARMY, MapMatrix, Size, Tile};
use generals_testkit::position;

use crate::{delivered, land};

const CORNER: Tile = Tile::new(0, 0);

fn army(board: &Board, gather: &Gather<'_>) -> Army {
    delivered(board, gather.solve().unwrap().tree())
}

#[test]
fn no_turns_or_a_lone_root_make_an_empty_plan() {
    for &algorithm in Algorithm::ALL {
        for (text, turns) in [("aG1 a9", 0), ("aG9", 5), ("aG9 M a9", u32::MAX)] {
            let plan = Gather::to(&position(text), CORNER).turns(turns).algorithm(algorithm).solve().unwrap();
            assert_eq!((plan.army(), plan.turns(), plan.most_per_turn().turns()), (0, 0, 0));
        }
    }
}

#[test]
fn crosses_hostile_tiles_only_where_it_pays() {
    let board = position(
        "
        bG5  b3  .   a20
        b30  M   M   M
        a25  M   M   M
        ",
    );
    assert_eq!(army(&board, &Gather::to(&board, CORNER)), 14);
    assert_eq!(army(&board, &Gather::to(&board, CORNER).own_tiles_only()), 0);
}

#[test]
fn two_armies_take_a_tile_that_neither_could() {
    let board = position("aG1 b8 a7 \n M a7 M");
    assert_eq!(army(&board, &Gather::to(&board, CORNER)), 3);
}

#[test]
fn an_allys_army_arrives_but_is_not_sought() {
    let board = position("teams: x y x \n c50 aG1 c4 a6");
    let plan = Gather::to(&board, Tile::new(0, 1)).solve().unwrap();
    assert_eq!((delivered(&board, plan.tree()), plan.value()), (8, 5));
}

#[test]
fn roots_that_are_due_early_share_the_early_turns() {
    let board = position("a9 a1 M a1 a1 a20 M a1 a5");
    let roots = [(1, Some(1)), (3, Some(2)), (7, None)].map(|(col, deadline)| (Tile::new(0, col), deadline));
    assert_eq!(army(&board, &Gather::to_deadlines(&board, roots)), 19 + 4);
    assert_eq!(army(&board, &Gather::to_any(&board, roots.map(|root| root.0))), 8 + 19 + 4);
}

#[test]
fn army_passes_a_root_that_it_is_too_late_for() {
    let board = position(
        "
        aG1 a1 a1 a1 a1 a30
        M   M  M  a1 M  M
        ",
    );
    let gather = Gather::to_deadlines(&board, [(CORNER, None), (Tile::new(1, 3), Some(1))]);
    assert_eq!(gather.solve_within(&mut Budget::new(0)).unwrap().army(), 29);
}

#[test]
fn a_penalty_steers_the_choice_without_changing_the_army() {
    let board = position("a9 aG1 a6");
    let penalties = MapMatrix::from_vec(board.size(), vec![5, 0, 1]).unwrap();
    let plan = Gather::to(&board, Tile::new(0, 1)).turns(1).penalties(&penalties).solve().unwrap();
    assert_eq!((plan.army(), plan.value()), (5, 4));
}

#[test]
fn bad_problems_name_their_fault() {
    let board = position("aG1 a1 a5 M");
    let [mountain, off] = [3, 4].map(|col| Tile::new(0, col));
    let penalties = MapMatrix::filled(Size::MAX, 0);
    let misfit = GatherError::PenaltySize { penalties: Size::MAX, board: board.size() };
    for (gather, error) in [
        (Gather::to_any(&board, []), GatherError::NoRoot),
        (Gather::to(&board, off), GatherError::OffBoard(off, board.size())),
        (Gather::to(&board, mountain), GatherError::ImpassableRoot(mountain)),
        (Gather::to(&board, CORNER).penalties(&penalties), misfit),
    ] {
        assert_eq!(gather.solve().err(), Some(error));
    }
}

#[test]
fn exact_declines_open_land_after_little_work() {
    let board = land(Size::MAX, |_| 2);
    let mut budget = Budget::unlimited();
    let result = Gather::to(&board, Tile::new(32, 32)).algorithm(Algorithm::Exact).solve_within(&mut budget);
    assert_eq!(result.err(), Some(GatherError::TooWide));
    assert!(budget.spent() < 100 * Size::MAX.area() as u64);
}

#[test]
fn the_largest_armies_on_the_largest_board_do_not_overflow() {
    let board = land(Size::MAX, |_| MAX_ARMY);
    let penalties = MapMatrix::filled(Size::MAX, Army::MIN);
    let gather = Gather::to(&board, CORNER).turns(130).penalties(&penalties);
    let plan = gather.solve_within(&mut Budget::new(200_000)).unwrap();
    assert_eq!(plan.army(), 130 * (MAX_ARMY - 1));
}

#[test]
fn algorithms_parse_from_their_names() {
    for &algorithm in Algorithm::ALL {
        assert_eq!(algorithm.to_string().parse(), Ok(algorithm));
    }
    assert_eq!("max_set".parse(), Ok(Algorithm::MaxSet));
    assert!("best".parse::<Algorithm>().unwrap_err().to_string().contains("mst-prune"));
}
