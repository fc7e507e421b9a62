//! What a plan says, and the order of its moves.

use generals_gather::{Gather, GatherTree};
use generals_map::{Army, Budget, Size, Tile};
use generals_testkit::position;

use crate::{delivered, land};

const CORNER: Tile = Tile::new(0, 0);

fn columns_left(tree: &GatherTree) -> Vec<usize> {
    tree.moves().iter().map(|mv| mv.from.col()).collect()
}

#[test]
fn a_smaller_gather_need_not_be_part_of_the_larger() {
    let board = position("a30 a1 a1 aG1 a6");
    let plan = Gather::to(&board, Tile::new(0, 3)).turns(3).solve().unwrap();
    assert_eq!([0, 1, 2, 3, 99].map(|turns| plan.army_in(turns)), [0, 5, 5, 29, 29]);
    assert_eq!(columns_left(&plan.within(2)), [4]);
    assert_eq!(columns_left(plan.tree()), [0, 1, 2]);
}

#[test]
fn finds_the_fewest_turns_for_an_army() {
    let board = position("aG1 a5 a1 a9");
    let plan = Gather::to(&board, CORNER).solve().unwrap();
    assert_eq!([0, 4, 5, 12, 13].map(|army| plan.turns_for(army)), [Some(0), Some(1), Some(3), Some(3), None]);
    assert_eq!(plan.delivering(5).map(|tree| delivered(&board, &tree)), Some(12));
}

#[test]
fn stops_where_the_value_per_turn_is_highest() {
    let board = position("aG1 a2 a12 a7 a2 a2");
    let tree = Gather::to(&board, CORNER).solve().unwrap().most_per_turn();
    assert_eq!((tree.turns(), tree.value()), (3, 18));
}

#[test]
fn a_node_holds_the_totals_of_its_branch() {
    let board = position("aG1 a3 a5 \n M a7 M");
    let plan = Gather::to(&board, CORNER).solve().unwrap();
    let fork = plan.tree().nodes().iter().find(|node| node.tile == Tile::new(0, 1)).unwrap();
    assert_eq!((fork.parent, fork.army, fork.turns), (Some(CORNER), 12, 3));
    assert_eq!(fork.value, 12);
    assert_eq!(plan.tree().children(fork.tile).map(|child| child.army).collect::<Vec<_>>(), [6, 4]);
}

#[test]
fn the_farthest_tiles_move_first() {
    let board = position("a2 a3 aG1 a4 a4 a4");
    let plan = Gather::to(&board, Tile::new(0, 2)).solve().unwrap();
    assert_eq!(columns_left(plan.tree()), [5, 4, 0, 3, 1]);
}

#[test]
fn the_general_is_emptied_last_and_castles_just_before() {
    let board = position(
        "
        aG9 a2 a1 a2 aC9
        M   M  a2 M  M
        ",
    );
    let plan = Gather::to(&board, Tile::new(0, 2)).solve().unwrap();
    assert_eq!(columns_left(plan.tree()), [2, 4, 3, 0, 1]);
}

#[test]
fn growth_adds_to_our_castles_and_to_the_enemys() {
    let arriving = |text| {
        let board = position(text);
        let plan = Gather::to(&board, CORNER).solve().unwrap();
        (plan.army(), plan.tree().army_with_growth(&board))
    };
    assert_eq!(arriving("a1 aG5 a1 a1 a1 a20"), (23, 25));
    assert_eq!(arriving("a1 bC5 a1 a1 a1 a1 a20"), (13, 11));
    assert_eq!(arriving("turn: 49 \n a1 a1 a1 a20"), (19, 21));
}

#[test]
fn keeps_close_to_its_budget_and_repeats_itself() {
    let board = land(Size::new(20, 20).unwrap(), |tile| 1 + (tile.row() * 7 + tile.col().pow(2)) as Army % 9);
    let gather = Gather::to(&board, Tile::new(10, 10)).turns(25);
    let solve = |units| {
        let mut budget = Budget::new(units);
        (gather.solve_within(&mut budget).unwrap(), budget.spent())
    };
    let (plan, spent) = solve(50_000);
    assert!((50_000..55_000).contains(&spent), "{spent}");
    assert_eq!(plan.tree(), solve(50_000).0.tree());
    assert!(plan.value() > solve(0).0.value());
}
