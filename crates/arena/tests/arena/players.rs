use generals_arena::{Bot, Cause, Player, Registry, play};
use generals_game::{Action, Agent, Reason, Turn};
use generals_map::Seat;
use generals_sparring::Style;

use crate::{Folder, as_people_save, assert_refused, capped, sparring};

generals_game::parameters! {
    struct Params {
        /// How bold.
        daring = 1.0, 0.0..=2.0;
        /// How greedy.
        greed = 5.0, 0.0..=10.0;
    }
}

/// Notes whether it can see the general of seat b.
struct Lookout;

impl Agent for Lookout {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let sees = turn.observation().board.general(Seat::B).is_some();
        if let Some(explanation) = turn.explanation() {
            explanation.note(sees.to_string());
        }
        Action::Pass
    }
}

fn registry() -> Registry {
    let lookout = Bot::new("lookout", |options, _| {
        options.get("rounds").map(str::parse::<u32>).transpose()?;
        Ok(Box::new(Lookout))
    });
    [lookout.with_options(&["rounds"]).with_params(Params::table())].into_iter().collect()
}

#[test]
fn a_single_value_overrides_a_file_however_that_was_saved() {
    let folder = Folder::new();
    for contents in as_people_save("daring = 2\ngreed = 7\n") {
        let file = folder.file("params.toml", contents);
        let player = registry().player(&format!("lookout:greed=9,params={}", file.display())).unwrap();
        assert_eq!(Params::from(player.params().unwrap()), Params { daring: 2.0, greed: 9.0 });
    }
}

#[test]
fn a_mistake_is_named() {
    for (text, cause) in [
        ("lokout", r#"unknown player "lokout"; the nearest is "lookout""#),
        ("stido:./bot", r#"the nearest is "stdio""#),
        ("lookout:gred=1", r#"unknown option "gred"; the nearest is "greed""#),
        ("lookout:greed=11", "greed = 11 is outside its range of 0 to 10"),
        ("lookout:greed=much", "greed must be a number"),
        ("lookout:greed", "OPTION=VALUE"),
        ("lookout:fog=thick", "on or off"),
        ("lookout:rounds=x", "invalid digit"),
        ("stdio:", "a command"),
        ("ws:bot 'unclosed", "closed quotes"),
    ] {
        assert_refused(registry().player(text), cause);
    }
}

#[test]
fn only_a_player_with_fog_off_sees_the_whole_board() {
    let mut conditions = capped(1);
    conditions.explain = true;
    for (text, sees) in [("lookout", "false"), ("lookout:fog=off", "true")] {
        let played = play(&[registry().player(text).unwrap(), sparring(Style::Passive)], &conditions).unwrap();
        assert_eq!(played.replay.steps()[0].explanation(Seat::A).unwrap().notes, [sees]);
    }
}

#[test]
fn an_agent_that_panics_forfeits() {
    struct Fragile;

    impl Agent for Fragile {
        fn act(&mut self, turn: &mut Turn<'_>) -> Action {
            assert!(turn.observation().turn() < 3, "too late for me");
            Action::Pass
        }
    }

    let played = play(&[Player::new("fragile", |_| Fragile), sparring(Style::Passive)], &capped(9)).unwrap();
    assert_eq!((played.ending.winner, played.ending.reason), (Some(Seat::B), Reason::Forfeit));
    let fault = &played.faults[Seat::A][0];
    assert_eq!((fault.cause, fault.turn, &*fault.detail), (Cause::Crash, 3, "panicked: too late for me"));
}
