//! The branch set.

use std::fs;
use std::path::Path;

use generals_arena::Shard;
use generals_fit::{BranchSet, Starts};
use generals_strategy::Judge;
use tempfile::TempDir;

use crate::{LEAST_EFFORT, duels, stored, three_seats};

/// One game, from a late position.
fn small_set(folder: &TempDir) -> BranchSet {
    let mut set = BranchSet::new(folder.path(), &three_seats(1), 0).starting_from(stored(folder, &[900]));
    (set.effort, set.others, set.turns) = (LEAST_EFFORT, 1, 2);
    set
}

#[test]
#[ignore = "slow"]
fn gives_no_gain_to_the_judge_that_made_it_and_refuses_a_later_version() {
    let folder = TempDir::new().unwrap();
    let mut set = BranchSet::new(folder.path(), &duels(2), 3);
    (set.effort, set.others, set.turns) = (LEAST_EFFORT, 1, 3);
    set.record(Shard::WHOLE, |_, _| {}).unwrap();
    let gains = set.score(&Judge::default()).unwrap();
    assert!(gains.decisions > 20 && gains.random.points.abs() > 0.0, "{gains:?}");
    assert!(gains.judge.points.abs() < 0.01, "{gains:?}");

    let file = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    generals_files::write(&file, br#"{"version": 3}"#).unwrap();
    assert!(set.score(&Judge::default()).unwrap_err().to_string().contains("version 3"));
}

#[test]
fn one_game_gives_no_error_of_its_gain() {
    let folder = TempDir::new().unwrap();
    let set = small_set(&folder);
    set.record(Shard::WHOLE, |_, _| {}).unwrap();
    let gains = set.score(&Judge::default()).unwrap();
    assert!(gains.decisions > 0 && gains.random.error.is_none(), "{gains:?}");
}

#[test]
fn games_that_were_recorded_with_other_settings_are_refused() {
    let folder = TempDir::new().unwrap();
    let mut set = small_set(&folder);
    set.record(Shard::WHOLE, |_, _| {}).unwrap();
    set.turns = 5;
    for error in [set.record(Shard::WHOLE, |_, _| {}).unwrap_err(), set.score(&Judge::default()).unwrap_err()] {
        assert!(error.to_string().contains("turns is 2 there and 5 here"), "{error}");
    }
}

#[test]
fn a_set_of_version_1_gives_the_gains_that_it_gave() {
    let folder = Path::new("tests/fixtures/branches-v1");
    let set = BranchSet::new(folder, &duels(2), 0).starting_from(Starts::load([folder.join("start.txt")]).unwrap());
    let weights = generals_files::parse_text("../strategy/tests/fixtures/judge-v1.toml".as_ref(), |text| {
        Judge::default().weights().clone().with_toml(text)
    });
    let gains = set.score(&Judge::default().with_weights(weights.unwrap()).unwrap()).unwrap();
    assert_eq!(gains.decisions, 11);
    for (found, then) in [(gains.random, -0.510), (gains.fitted, -0.620), (gains.judge, 0.0)] {
        assert!((found.points - then).abs() < 0.001, "{gains:?}");
    }
}
