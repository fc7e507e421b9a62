use generals_fog::Stack;
use generals_game::Action;
use generals_map::{Army, Seat, TileSet};

use crate::table::{Table, at, go};

const BORDER: &str = "
    aG1 a1 b30 b1 b1 b1 b1 bG1
    a1  a1 b1  b1 b1 b1 b1 b1";

fn hidden_armies(table: &Table) -> Vec<Army> {
    table.enemy().hidden_stacks().iter().map(Stack::army).collect()
}

#[test]
fn reads_a_move_that_meets_ours() {
    let mut table = Table::new(
        "aG6 a1 b9 b1 bG1
         a1  a1 b1 b1 b1",
    );
    table.play(&[go((0, 0), (0, 1)).into(), go((0, 2), (0, 1)).halved().into()]);
    let seen = table.enemy().last_move().unwrap();
    assert_eq!((seen.turn, seen.from, seen.to, seen.army), (1, Some(at(0, 2)), Some(at(0, 1)), 4));
}

#[test]
fn does_not_take_our_attack_for_their_move() {
    let mut table = Table::new("aG6 b20 b1 bG1");
    table.walk(Seat::A, &[(0, 0), (0, 1)]);
    assert_eq!(table.enemy().last_move(), None);
}

#[test]
fn remembers_a_stack_that_waits_in_fog_for_100_turns() {
    let mut table = Table::new(BORDER);
    table.walk(Seat::B, &[(0, 2), (0, 3)]);
    assert_eq!(table.enemy().hidden_stacks()[0].places(), &TileSet::from_iter([at(0, 3)]));
    table.wait(100);
    let stack = &table.enemy().hidden_stacks()[0];
    assert_eq!((stack.army(), stack.last_tile(), stack.last_turn()), (30, at(0, 2), 0));
    assert!(stack.places().contains(at(0, 3)) && stack.places().is_disjoint(table.belief().visible()));
    assert!(table.enemy().likely_stack() >= 29);
}

#[test]
fn matches_a_stack_that_returns_elsewhere() {
    let mut table = Table::new(BORDER);
    table.walk(Seat::B, &[(0, 2), (0, 3), (1, 3), (1, 2)]);
    assert_eq!(hidden_armies(&table), [0; 0]);
    assert_eq!(table.enemy().stacks().map(Stack::last_tile).collect::<Vec<_>>(), [at(1, 2)]);
}

#[test]
fn keeps_the_half_that_stays_in_fog() {
    let mut table = Table::new(BORDER);
    table.walk(Seat::B, &[(0, 2), (0, 3)]);
    table.play(&[Action::Pass, go((0, 3), (0, 2)).halved().into()]);
    assert_eq!(hidden_armies(&table), [15]);
}

#[test]
fn matches_two_stacks_that_return_as_one() {
    let mut table = Table::new(&BORDER.replace("a1  a1 b1 ", "a1  a1 b20"));
    table.walk(Seat::B, &[(0, 2), (0, 3)]);
    table.walk(Seat::B, &[(1, 2), (1, 3)]);
    assert_eq!(hidden_armies(&table), [30, 20]);
    table.walk(Seat::B, &[(1, 3), (0, 3), (0, 2)]);
    assert_eq!(hidden_armies(&table), [0; 0]);
}

#[test]
fn the_worst_stack_grows_only_as_fast_as_army_can_be_gathered() {
    let mut table = Table::new(&format!("turn: 49\naG1 . . {}bG1", "b1 ".repeat(30)));
    table.wait(2);
    assert_eq!(table.enemy().hidden_spare(), 32);
    assert!(table.enemy().worst_stack() >= table.game.board().army(at(0, 33)));

    let mut table = Table::new(&format!("aG1 . . {}bG1", "b1 ".repeat(30)));
    table.wait(53);
    assert_eq!((table.enemy().hidden_spare(), table.enemy().worst_stack()), (57, 31));
}
