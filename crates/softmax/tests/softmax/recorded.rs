//! Checks against messages recorded from the league's own servers.

use std::fs;

use generals_game::{Action, Game, Release, Rules};
use generals_map::{Grids, Seat, Teams};
use generals_softmax::ClientError;
use generals_softmax::message::{ClientMessage, ServerMessage};
use generals_sparring::Style;
use generals_testkit::data::{path, records};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::messages::prompt_of;
use crate::stage::{Line, Running, client_of, listener};

const RELEASES: [Release; 2] = [Release::V0_3, Release::V0_7];

#[derive(Deserialize)]
struct Entry {
    dir: String,
    text: String,
}

impl Entry {
    fn is_from_server(&self) -> bool {
        self.dir == "recv"
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }
}

fn transcripts() -> Vec<(Release, String, Vec<Entry>)> {
    let of_release = |release| {
        fs::read_dir(path(&format!("league/{release}/wire"))).unwrap().map(move |file| {
            let name = format!("league/{release}/wire/{}", file.unwrap().file_name().display());
            let entries = records(&name);
            (release, name, entries)
        })
    };
    let transcripts: Vec<_> = RELEASES.into_iter().flat_map(of_release).collect();
    assert_eq!(transcripts.len(), 22);
    transcripts
}

fn written(message: &ServerMessage, release: Release) -> Value {
    serde_json::from_str(&message.to_json(release)).unwrap()
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn every_recorded_message_is_read_and_written_back_whole() {
    for (release, name, entries) in transcripts() {
        for entry in entries.iter().filter(|entry| entry.is_from_server()) {
            let message = ServerMessage::parse(&entry.text).unwrap_or_else(|error| panic!("{name}: {error}"));
            // The league writes last place in a free-for-all as -1.0.
            let recorded: Value =
                serde_json::from_str(&entry.text.replace("-1.0,", "-1,").replace("-1.0]", "-1]")).unwrap();
            assert_eq!(written(&message, release), recorded, "{name}");
            if let ServerMessage::Observation(prompt) = message {
                assert_eq!(prompt.rules.release, release, "{name}");
            }
        }
    }
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn a_players_message_is_malformed_exactly_when_the_league_said_so() {
    for (_, name, entries) in transcripts() {
        let mut game = None;
        for (entry, next) in entries.iter().zip(&entries[1..]) {
            if !entry.is_from_server() {
                let is_about_timing =
                    |text: &str| ["current turn", "per turn", "eliminated"].iter().any(|words| text.contains(words));
                let malformed = next.text.starts_with(r#"{"type":"error""#) && !is_about_timing(&next.text);
                assert_eq!(
                    ClientMessage::parse(&entry.text, &game.unwrap()).is_err(),
                    malformed,
                    "{name}: {}",
                    entry.text
                );
            } else if let Ok(ServerMessage::Observation(prompt)) = ServerMessage::parse(&entry.text) {
                game = Some(prompt.game());
            }
        }
    }
}

#[track_caller]
fn assert_answers(reply: &Value, observation: &Value) {
    let kinds = if observation["ruleset"] == "classic" { 2 } else { 3 };
    let limits = [kinds, observation["height"].as_u64().unwrap(), observation["width"].as_u64().unwrap(), 4, 2];
    let action: [u64; 5] = serde_json::from_value(reply["action"].clone()).unwrap();
    assert!(action.iter().zip(limits).all(|(&number, limit)| number < limit), "{reply}");
    assert_eq!(*reply, json!({ "type": "action", "turn": observation["turn"], "action": action }));
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn the_client_answers_each_recorded_turn_exactly_once() {
    for (_, name, entries) in transcripts() {
        let listener = listener();
        let client = Running::start(client_of(&listener), Style::Builder.agent(1));
        let mut line = Line::accept(&listener);
        let mut answered = Value::Null;
        for (index, entry) in entries.iter().filter(|entry| entry.is_from_server()).enumerate() {
            let message = entry.json();
            if message["type"] == "hello" && index > 0 {
                line.0.close(None).unwrap();
                assert_eq!(line.receive(), None, "{name}");
                line = Line::accept(&listener);
            }
            line.send(&entry.text);
            if message["type"] == "observation" && message["eliminated"] == false && message["turn"] != answered {
                assert_answers(&line.receive().unwrap(), &message);
                answered = message["turn"].clone();
            }
        }
        assert_eq!(line.receive(), None, "{name}");
        match client.ending() {
            Ok(ending) => assert!(ending.result.is_some(), "{name}"),
            Err(error) => assert!(matches!(error, ClientError::Failure) && name.contains("failure"), "{name}"),
        }
        assert_eq!(client.logged("dropped"), [""; 0], "{name}");
    }
}

#[derive(Deserialize)]
struct RuleCase {
    id: u32,
    ruleset: String,
    before: Start,
    actions: Vec<Action>,
    #[serde(default)]
    observations: Vec<Value>,
}

#[derive(Deserialize)]
struct Start {
    turn: u32,
    #[serde(flatten)]
    grids: Grids,
    #[serde(default)]
    neutralize_in: Vec<i64>,
}

impl RuleCase {
    fn play(&self, release: Release) -> Game {
        let teams = Teams::solo(self.actions.len()).unwrap();
        let mut board = self.before.grids.to_board(teams, Seat::A).unwrap();
        board.set_turn(self.before.turn);
        let mut game = Game::new(Rules::league(release, teams.seat_count(), self.ruleset == "build_castles"), board);
        let countdowns = self.before.neutralize_in.iter().map(|&turns| u32::try_from(turns));
        for (seat, turns) in teams.seats().zip(countdowns).filter_map(|(seat, turns)| Some((seat, turns.ok()?))) {
            game.surrender_with(seat, turns);
        }
        game.step(&self.actions);
        game
    }
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn the_servers_observations_equal_those_of_the_rule_cases() {
    for release in RELEASES {
        let mut cases: Vec<RuleCase> = records(&format!("league/{release}/rule_cases.jsonl.gz"));
        cases.retain(|case| !case.observations.is_empty());
        assert_eq!(cases.len(), 400);
        for case in cases {
            let game = case.play(release);
            for (seat, recorded) in game.board().teams().seats().zip(&case.observations) {
                let mut prompt = prompt_of(&game, seat);
                // The cases were recorded without the service that writes events.
                prompt.events.clear();
                let message = ServerMessage::Observation(Box::new(prompt));
                assert_eq!(&written(&message, release), recorded, "release {release}, case {}", case.id);
            }
        }
    }
}
