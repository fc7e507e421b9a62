//! What the earlier releases wrote opens whole. If a test here fails, mend the reader, and never the fixture.

use std::fs;
use std::path::Path;

use generals_game::{Agent, Observation, ParamError, Position, Signal, Turn};
use generals_replay::Replay;
use generals_strategy::{Human, Params};
use generals_team::Message;
use serde_json::Value;

use crate::Shell;

/// For each release, a scratch folder with a copy of its files.
fn releases() -> [Shell; 2] {
    ["0.1.0", "0.2.0"].map(|release| {
        let shell = Shell::new();
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(release)).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), shell.folder().join(entry.file_name())).unwrap();
        }
        shell
    })
}

fn json_in(shell: &Shell, name: &str) -> Value {
    serde_json::from_str(&generals_files::read_text(&shell.folder().join(name)).unwrap()).unwrap()
}

fn replay_in(shell: &Shell, name: &str) -> Replay {
    Replay::load(&shell.folder().join(name)).unwrap()
}

/// Checks that `today` has all that `then` has. It may have more fields.
#[track_caller]
fn assert_keeps(today: &Value, then: &Value, place: &str) {
    match (today, then) {
        (_, Value::Object(fields)) => {
            for (name, value) in fields {
                assert_keeps(&today[name], value, &format!("{place}.{name}"));
            }
        }
        (Value::Array(items), Value::Array(old_items)) if items.len() == old_items.len() => {
            for (item, old_item) in items.iter().zip(old_items) {
                assert_keeps(item, old_item, place);
            }
        }
        // Logarithms differ in the last digits from one system to another.
        (Value::Number(number), Value::Number(old)) if old.is_f64() => {
            assert!((number.as_f64().unwrap() - old.as_f64().unwrap()).abs() < 1e-6, "{place}: {number} for {old}");
        }
        _ => assert_eq!(today, then, "{place}"),
    }
}

#[test]
fn replays_verify_and_are_saved_again_with_every_field() {
    for shell in releases() {
        for name in ["capped-ffa.json", "explained.json.gz", "teams.json.gz"] {
            shell.succeed(&format!("verify {name}"));
            replay_in(&shell, name).save(&shell.folder().join("again.json")).unwrap();
            assert_keeps(&json_in(&shell, "again.json"), &json_in(&shell, name), name);
        }
    }
}

#[test]
fn results_are_reported_and_resumed() {
    const MATCH: &str = "match expander 'stdio:sh bot.sh' --max-turns 60 --no-deadline --results results.jsonl";
    for shell in releases() {
        assert_keeps(&shell.json("report results.jsonl"), &json_in(&shell, "report.json"), "report");
        let stored = shell.read("results.jsonl");
        assert_keeps(&shell.json(&format!("{MATCH} --games 2")), &json_in(&shell, "match.json"), "match");
        assert_eq!(shell.read("results.jsonl"), stored);

        let further = shell.run(&format!("{MATCH} --games 4")).stderr;
        assert!(further.contains("Played 2 games") && further.contains(r#"no checksum of ["bot.sh"]"#), "{further}");
        assert_eq!(shell.json("report results.jsonl")["contests"][0]["games"], 4);
    }
}

/// The names and values in a table as the tuner writes it.
fn values_in(text: &str) -> Vec<(&str, f64)> {
    let entries = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "));
    entries.skip(1).map(|(name, value)| (name, value.parse().unwrap())).collect()
}

#[test]
fn parameter_files_give_every_value_or_name_it_as_retired() {
    for shell in releases() {
        let text = shell.read("tuned.toml");
        let (table, values) = (Params::table().with_toml(&text).unwrap(), values_in(&text));
        assert!(values.len() > 100);
        let played = shell.run("play human:params=tuned.toml --max-turns 2");
        let warnings: Vec<&str> = played.stderr.lines().filter(|line| line.contains("retired")).collect();
        assert_eq!((played.code, warnings.len()), (Some(0), 1), "{}", played.stderr);
        for (name, value) in values {
            match table.get(name) {
                Err(ParamError::Retired(_)) => {
                    assert!(warnings[0].split([' ', ',']).any(|word| word == name), "{name}");
                }
                found => assert_eq!(found.map(|(_, value)| value), Ok(value), "{name}"),
            }
        }
        assert!(shell.run("play human:commitment=2").stderr.contains("commitment is retired"));
    }
}

#[test]
fn a_checkpoint_goes_on_from_its_point_and_names_what_has_retired() {
    const TUNE: &str = "tune --against human --variant ffa-3 --step-maps 1 --max-turns 100 --out tuned.toml";
    let in_use = |text: &str| Params::table().with_toml(text).unwrap().to_toml();
    let messages = releases().map(|shell| {
        let stored = shell.read("tuned.toml");
        let finished = shell.run(&format!("{TUNE} --steps 2"));
        assert!(finished.code == Some(0) && finished.stderr.contains("Resuming after 2 steps"), "{}", finished.stderr);
        assert_eq!(in_use(&shell.read("tuned.toml")), in_use(&stored));
        finished.stderr
    });
    let of_the_first = &messages[0];
    assert!(of_the_first.contains("the bot has changed") && of_the_first.contains(" commitment,"), "{of_the_first}");
}

#[test]
fn positions_hold_the_board_that_was_shown() {
    for shell in releases() {
        let position: Position = shell.read("position.txt").parse().unwrap();
        let frame = replay_in(&shell, "teams.json.gz").frame_at(position.board.turn()).unwrap();
        assert_eq!(position.board, frame.seen_by(generals_map::Seat::A));
    }
}

#[test]
fn team_messages_are_read_and_written_alike() {
    for shell in releases() {
        let replay = replay_in(&shell, "teams.json.gz");
        let (size, mut notes) = (replay.start().size(), 0);
        for signal in replay.steps().iter().flat_map(generals_replay::Step::signals) {
            let Signal::Chat { text, .. } = signal else { continue };
            let message = Message::decode(text, size).unwrap();
            assert_eq!(message.encode(size).as_ref(), Ok(text));
            notes += message.notes.len();
        }
        assert!(notes > 20, "{notes}");
    }
}

/// Only other people's programs read traces, so today's must have each of the old fields, with a value of its kind.
#[test]
fn traces_keep_their_fields() {
    let (observation, mut line) = (Observation::new("aG9 . bG1".parse().unwrap()), Vec::new());
    let mut traced = generals_arena::softmax::Traced::new(Human::builder().build(), &mut line);
    traced.observe(&observation);
    traced.act(&mut Turn::new(&observation));
    let today: Value = serde_json::from_slice(&line).unwrap();
    for shell in releases() {
        let text = shell.read("trace.jsonl");
        assert_eq!(text.lines().count(), 3);
        for old in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            assert_eq!(old["version"], today["version"]);
            for (name, value) in old.as_object().unwrap() {
                assert_eq!(std::mem::discriminant(value), std::mem::discriminant(&today[name]), "{name}");
            }
        }
    }
}
