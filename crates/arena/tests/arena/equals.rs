//! What lets an outside bot do all that a built-in one can.

use std::fs;
use std::time::Duration;

use generals_arena::tune::Tuning;
use generals_arena::{Contest, Placeholder, Player, Protocol, Registry, play};
use generals_game::Explanation;
use generals_map::Seat;
use generals_replay::Replay;
use generals_sparring::Style;

use crate::outside::{causes, conditions, duel, each_turn, shell};
use crate::{Folder, assert_refused, sparring, starting_from};

/// Answers turns on a board of one row with `$ANSWER`, for as many games as it is given.
const LOOP: &str = r#"read _; while read turn seed _; do
    if [ $turn = next ]; then echo "seed $seed" >&2; read _; else read _; read _; read _; eval "$ANSWER"; fi
done"#;

fn explained(bot: Player) -> Replay {
    let mut conditions = conditions(None);
    (conditions.explain, conditions.max_turns) = (true, Some(3));
    play(&[bot, sparring(Style::Passive)], &conditions).unwrap().replay
}

fn said_on(turn: usize, replay: &Replay) -> Explanation {
    replay.steps()[turn].explanation(Seat::A).cloned().unwrap_or_default()
}

#[test]
fn a_kit_agent_is_built_and_run_in_its_own_folder() {
    let folder = Folder::new();
    folder.file("build.sh", "echo 'echo 0 0 $turn 3 0' > built");
    folder.file("run.sh", format!("ANSWER=$(cat built); {LOOP}"));
    let kit = |name: &str| Registry::default().player(&format!("kit:'{}'", folder.path(name).display()));
    for name in ["", "run.sh"] {
        let played = duel(kit(name).unwrap(), None);
        assert_eq!((played.ending.winner, causes(&played)), (Some(Seat::A), vec![]));
    }
    assert_refused(kit("absent"), "expected a folder that holds run.sh");
    folder.file("build.sh", "exit 3");
    assert_refused(kit(""), "build.sh: the build ended with exit status: 3");
}

#[test]
fn startup_lengthens_the_first_deadline_and_no_other() {
    let mut conditions = conditions(Some(Duration::from_millis(1)));
    conditions.startup = Some(Duration::from_mins(1));
    let bot = shell(Protocol::Stdio, "sleep 0.1; echo 1 0 0 0 0; sleep 600");
    let played = play(&[bot, sparring(Style::Passive)], &conditions).unwrap();
    let fault = &played.faults[Seat::A][0];
    assert!(fault.turn == 1 && fault.detail.starts_with("no reply in 1ms"), "{fault}");
}

#[test]
fn a_bot_that_offers_to_is_started_once_and_again_only_after_a_crash() {
    let starts = |offer: &str, reply: &str| {
        let folder = Folder::new();
        let file = folder.path("starts");
        let script = format!("echo >> {}; echo '{offer}' >&2; ANSWER='{reply}'; {LOOP}", file.display());
        let contest = Contest::between(shell(Protocol::Stdio, &script), sparring(Style::Passive));
        let standings = contest.under(conditions(None)).games(6).jobs(1).run().unwrap();
        (fs::read_to_string(file).unwrap().len(), standings.fingerprint())
    };
    let (anew, reused) = (starts("", "echo 0 0 0 3 0"), starts("arena: reuse", "echo 0 0 0 3 0"));
    assert_eq!((anew.0, reused.0, anew.1), (6, 1, reused.1));
    assert_eq!(starts("arena: reuse", "[ $turn = 2 ] && exit; echo 1 0 0 0 0").0, 6);
}

#[test]
fn each_game_has_a_log_of_its_own_and_no_log_is_replaced() {
    let folder = Folder::new();
    let mut conditions = conditions(None);
    (conditions.logs, conditions.max_turns) = (Some(folder.path("logs")), Some(2));
    let script = format!("echo arena: reuse >&2; ANSWER='echo turn $turn >&2; echo 1 0 0 0 0'; {LOOP}");
    for _ in 0..2 {
        let contest = Contest::between(shell(Protocol::Stdio, &script), sparring(Style::Passive));
        contest.under(conditions.clone()).games(2).jobs(1).run().unwrap();
    }
    let log = |name: &str| fs::read_to_string(folder.path("logs").join(name)).unwrap();
    assert_eq!([log("00000-a-bot.log"), log("00000-a-bot-2.log")], ["arena: reuse\nturn 0\nturn 1\n"; 2]);
    let second = log("00001-b-bot.log");
    assert!(second.starts_with("seed ") && second.ends_with("\nturn 0\nturn 1\n"), "{second}");
}

#[test]
fn standard_error_becomes_the_notes_of_its_turn() {
    let body = "case $turn in 0) printf 'a\\033b\\nunended';; 2) seq 105;; esac >&2; echo 1 0 0 0 0";
    let replay = explained(each_turn(body));
    assert_eq!(said_on(0, &replay).notes, ["a b", "unended"]);
    assert_eq!(replay.steps()[1].explanation(Seat::A), None);
    assert_eq!(said_on(2, &replay).notes[99..], ["100", "Lines past the limit were left out: 5."]);
}

#[test]
fn a_whole_explanation_is_kept_if_it_is_sound() {
    let send = |json: &str| {
        let body = format!("[ $GENERALS_EXPLAIN ] && echo 'arena: explain {json}' >&2; echo 1 0 0 0 0");
        said_on(1, &explained(each_turn(&body)))
    };
    let sound = send(r#"{"plan": "wait", "layers": [{"name": "heat", "values": [[0, 1, 2]]}]}"#);
    assert_eq!((&*sound.plan, sound.layers[0].values.as_slice()), ("wait", &[0.0, 1.0, 2.0][..]));
    for (json, cause) in [
        ("{", "EOF"),
        (r#"{"value": 1e99}"#, "out of range"),
        (r#"{"layers": [{"name": "heat", "values": [[0]]}]}"#, "not of the board's size"),
        (r#"{"arrows": [{"name": "path", "steps": [[[0, 0], [1, 0]]]}]}"#, "off the board"),
    ] {
        let notes = send(json).notes;
        assert!(notes[0].contains(cause), "{notes:?}");
    }
}

#[test]
fn a_whole_number_in_a_command_is_tuned() {
    // It wins if it attacks on turn 0, which the shell can tell only of a whole number.
    let bot = each_turn("[ {daring} -ge 2 ] && echo 0 0 0 3 0 || echo 1 0 0 0 0");
    let bot = bot.with_placeholders(&["daring=1:0..2".parse().unwrap()]).unwrap();
    let mut conditions = starting_from("aG9 bG1", 1);
    conditions.deadline = None;
    let tuning = Tuning::new(bot, vec![sparring(Style::Passive)]).under(conditions).steps(20).maps_per_step(1);
    assert!(tuning.run().unwrap().best().to_toml().ends_with("daring = 2.0\n"));
}

#[test]
fn a_placeholder_is_read_as_it_is_typed_or_refused_with_the_cause() {
    for (text, meant) in [(" a = 1 : -2 ..= 3", "a=1:-2..3"), ("a=1:0..2.5", "a=1.0:0..2.5")] {
        assert_eq!(text.parse::<Placeholder>().unwrap().to_string(), meant);
    }
    for (text, cause) in [
        ("a=1", "NAME=START"),
        ("a=0:0...5", "NAME=START"),
        ("a=1:0..inf", "NAME=START"),
        ("seed=1:0..2", "neither seed"),
        ("a=3:0..2", "START from"),
        ("a=1:1..1", "MIN must be below"),
    ] {
        assert_refused(text.parse::<Placeholder>(), cause);
    }
    let placeholder: Placeholder = "a=1:0..2".parse().unwrap();
    assert_refused(each_turn("{a}").with_placeholders(&[placeholder.clone(), placeholder.clone()]), "once");
    assert_refused(each_turn("{b}").with_placeholders(&[placeholder]), "no command with {a}");
}
