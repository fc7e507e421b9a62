//! Observations that do not come one by one from turn 0 of a league game.

use generals_fog::Tracker;
use generals_game::{Action, GameInfo, Observation, Rules};
use generals_map::Seat;
use generals_testkit::position;

use crate::table::{Table, at, go};

#[test]
fn counts_a_castle_taken_during_skipped_observations() {
    let mut table = Table::new("aG1 . . . C40 b50 bG1");
    table.game.step(&[Action::Pass, go((0, 5), (0, 4)).into()]);
    for _ in 0..6 {
        table.game.step(&[]);
    }
    table.look();
    table.wait(1);
    assert_eq!(table.enemy().castles(), 1);
    assert!(table.enemy().worst_stack() >= table.game.board().army(at(0, 4)));
}

#[test]
fn an_observation_repeated_after_a_reconnect_changes_nothing() {
    let mut table = Table::new("aG1 b30 b1 b1 b1 b2 bG1");
    table.walk(Seat::B, &[(0, 1), (0, 2), (0, 3)]);
    let summary = |table: &Table| {
        let enemy = table.enemy();
        let armies = (enemy.likely_stack(), enemy.worst_stack(), enemy.hidden_stacks().to_vec());
        (table.belief().likely_board().clone(), enemy.posterior().clone(), armies, enemy.gathering_turns())
    };
    let before = summary(&table);
    table.look();
    assert_eq!(summary(&table), before);
}

#[test]
fn starts_in_mid_game() {
    let mut table = Table::new(
        "turn: 301
         aG20 a3 b4 b3  bC12 b3
         a3   a3 b3 b40 b3   bG15",
    );
    assert!(table.enemy().worst_stack() >= 40);
    assert!(table.enemy().possible_generals().contains(at(1, 5)));
    table.wait(1);
    assert_eq!((table.enemy().castles(), table.enemy().launch_turn()), (1, None));
}

#[test]
fn believes_its_eyes_when_there_is_no_fog() {
    let board = position("turn: 80\naG5 a2 . C40 b7 bC3 bG4");
    let mut tracker = Tracker::new(&GameInfo::new(Rules::default(), &board));
    tracker.observe(&Observation::new(board.clone()));
    let enemy = tracker.belief().opponent(Seat::B).unwrap();
    assert_eq!(tracker.belief().likely_board(), &board);
    assert_eq!((enemy.guess(), enemy.garrison(), enemy.castles(), enemy.worst_stack()), (Some(at(0, 6)), 4, 1, 0));
}

#[test]
fn an_earlier_turn_or_another_size_starts_a_new_game() {
    let mut table = Table::new("aG1 bG1");
    table.wait(5);
    for next in ["aG1 .", "aG1 . . bG1"] {
        table.tracker.observe(&Table::new(next).game.observe(Seat::A));
        assert_eq!(table.belief().board().general(Seat::B), None);
    }
}
