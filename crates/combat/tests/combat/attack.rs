use generals_combat::{Combat, HiddenStack, Quarry, RaceResult};
use generals_game::{Release, Rules};
use generals_map::{Seat, Tile};
use generals_testkit::position;

use crate::{ample, combat};

#[test]
fn races_follow_the_clock_and_the_release() {
    let result = |release, text| {
        let board = position(text);
        let combat = Combat::new(&board, &Rules::league(release, 2, false));
        combat.race(board.general(Seat::B).unwrap(), &mut ample()).unwrap().result
    };
    assert_eq!(result(Release::V0_7, "b20 . . aG2 M a10 . bG2"), RaceResult::Won);
    assert_eq!(result(Release::V0_7, "b20 . aG2 M a10 . . bG2"), RaceResult::Lost);
    assert_eq!(result(Release::V0_7, "b20 . aG2 M a10 . bG2"), RaceResult::Traded);
    assert_eq!(result(Release::V0_3, "b20 . aG2 M a10 . bG2"), RaceResult::Won);
    assert_eq!(result(Release::V0_7, "aG2 . . bG2"), RaceResult::Open);
}

#[test]
fn a_hidden_stack_that_may_be_in_time_spoils_a_forced_kill() {
    let (board, general) = (position("aG1 a20 . bG3 ? ? ?"), Tile::new(0, 3));
    let is_forced = |col| {
        let hidden = [HiddenStack::new(Seat::B, 30, [Tile::new(0, col)].into_iter().collect())];
        combat(&board).hidden(&hidden).forced_kill(general, &mut ample()).is_some()
    };
    assert_eq!((is_forced(5), is_forced(6)), (false, true));
}

#[test]
fn a_long_kill_gathers_several_stacks() {
    let board = position("M a12 a1 a1 . . . bG20\naG1 M a12 a12 M M M M");
    let kill = combat(&board).forced_kill(Tile::new(0, 7), &mut ample()).unwrap();
    assert_eq!(kill.turns(), 8);
}

#[test]
fn a_strike_counts_what_the_defender_gathers_once_it_sees_the_stack() {
    let places = [(Tile::new(0, 9), 1.0)];
    let chance = |text, spare| {
        let strike = combat(&position(text)).strike(Tile::new(0, 0), &Quarry::new(&places, 10, spare), &mut ample());
        strike.unwrap().kill_chance
    };
    let (unseen, seen) = ("aG60 . . . . . . . . .", "aG60 b0 . . . . . . . .");
    assert!(chance(seen, 0) > 0.99 && chance(unseen, 100) > 0.8 && chance(seen, 100) < 0.3);
}

#[test]
fn a_strike_sweeps_one_likely_place_after_another() {
    let board = position("aG90 . . . . . .\nM M M M M M .\n. . . . . . .");
    let places = [(Tile::new(0, 4), 0.6), (Tile::new(2, 1), 0.4), (Tile::new(60, 60), 0.1)];
    let strike = |turns| {
        combat(&board).horizon(turns).strike(Tile::new(0, 0), &Quarry::new(&places, 5, 0), &mut ample()).unwrap()
    };
    assert!((strike(6).kill_chance - 0.6).abs() < 0.01);
    assert!((strike(20).kill_chance - 1.0).abs() < 0.01 && strike(20).path.end() == places[1].0);
}
