//! What people type and what programs exchange.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use generals_game::{Action, Effort, Release, Rules, Variant};
use generals_map::{Direction, Move, Size, Tile};

#[track_caller]
fn assert_names<T: FromStr<Err: Debug + Display> + Display + Debug>(known: &[&str], unknown: &[&str]) {
    for &name in known {
        assert_eq!(name.parse::<T>().unwrap().to_string(), name);
    }
    for name in unknown {
        let message = name.parse::<T>().unwrap_err().to_string();
        assert!(message.contains(&format!("{name:?}")) && message.contains(known[0]), "{message}");
    }
}

#[test]
fn known_names_print_back_and_others_get_the_choices() {
    assert_names::<Variant>(
        &["competition", "castles", "ffa", "ffa-3", "ffa-8", "2v2"],
        &["", "ffa-2", "ffa-9", "ffa-"],
    );
    assert_names::<Release>(&["0.3", "0.7"], &["0.5"]);
    assert_names::<Effort>(&["fast", "league", "1234"], &["-1", "slow"]);
}

#[test]
fn release_0_3_had_no_free_for_all_but_of_four() {
    let sizes = (3..=8).filter(|&seats| Variant::ffa(seats).unwrap().exists_in(Release::V0_3));
    assert_eq!(sizes.collect::<Vec<_>>(), [4]);
}

#[test]
fn actions_are_the_leagues_five_integers() {
    let tile = Tile::new(3, 4);
    let half_move = Action::Move(Move::new(tile, Direction::Left).halved());
    for (action, json) in
        [(half_move, "[0,3,4,2,1]"), (Action::Pass, "[1,0,0,0,0]"), (Action::Build(tile), "[2,3,4,0,0]")]
    {
        assert_eq!(serde_json::to_string(&action).unwrap(), json);
        assert_eq!(serde_json::from_str::<Action>(json).unwrap(), action);
    }
}

#[test]
fn a_number_out_of_range_is_named_even_in_a_pass() {
    let refusal = |numbers| Action::decode(numbers, Size::new(5, 6).unwrap()).unwrap_err().to_string();
    assert_eq!(refusal([3, 0, 0, 0, 0]), "the action's kind is 3, but must be from 0 to 2");
    assert_eq!(refusal([1, 5, 0, 0, 0]), "the action's row is 5, but must be from 0 to 4");
    assert_eq!(refusal([0, 0, -1, 0, 0]), "the action's column is -1, but must be from 0 to 5");
    assert_eq!(refusal([2, 0, 0, 4, 0]), "the action's direction is 4, but must be from 0 to 3");
    assert_eq!(refusal([0, 0, 0, 0, 2]), "the action's split is 2, but must be from 0 to 1");
}

/// Replays store rules in this form, so it must stay readable.
#[test]
fn stored_rules_are_read() {
    let stored = r#"{
        "release": "0.3", "move_order": "smaller_first", "general_trade": false, "building": true,
        "growth_on_last_step": false, "max_turns": 1200, "scoring": "win_only", "misses_to_forfeit": 20,
        "surrender": false, "inactivity_check": false
    }"#;
    assert_eq!(serde_json::from_str::<Rules>(stored).unwrap(), Variant::Castles.rules(Release::V0_3));
}
