//! Replays: our own format here, and each of the others in a module.

mod hosted;
mod league;
mod limits;
mod site;
mod tape;
mod version_1;

use std::path::{Path, PathBuf};

use generals_files::{Kind, Outputs, read_text};
use generals_game::{Action, Explanation, Game, Release, Reply, Rules, Turn, Variant};
use generals_map::{Army, Seat, SeatMap, Terrain, Tile};
use generals_replay::{Divergence, FileError, Replay};
use generals_sparring::Style;
use generals_testkit::arbitrary::seeded;
use generals_testkit::files::{Folder, gzip};
use generals_testkit::{assert_refused, position};
use proptest::prelude::*;
use serde_json::{Value, json};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A game between sparring bots, under release 0.7.
fn played(variant: Variant, styles: &[Style], max_turns: u32) -> Replay {
    let mut game =
        Game::new(variant.rules(Release::V0_7).with_max_turns(max_turns), variant.generate(Release::V0_7, 0));
    let mut replay = Replay::begin(&game, |seat| styles[seat.index()].name().to_owned(), Some(0));
    let mut agents = SeatMap::from_fn(game.board().teams(), |seat| styles[seat.index()].agent(0));
    agents.entries_mut().for_each(|(seat, agent)| agent.start(&game.info(seat)));
    while game.outcome().is_none() {
        let mut replies = Vec::new();
        for (seat, agent) in agents.entries_mut() {
            let observation = game.observe(seat);
            agent.observe(&observation);
            replies.push(Reply::Action(agent.act(&mut Turn::new(&observation))));
        }
        replay.referee(&mut game, &replies, Vec::new());
    }
    replay
}

fn load(contents: impl AsRef<[u8]>) -> Result<Replay, FileError> {
    Replay::load(&Folder::new().file("replay", contents))
}

fn saved_and_loaded(replay: &Replay) -> Replay {
    let folder = Folder::new();
    replay.save(&folder.path("replay.json")).unwrap();
    Replay::load(&folder.path("replay.json")).unwrap()
}

/// Each seat's last army and land.
fn totals(replay: &Replay) -> Vec<(Army, u32)> {
    replay.frames().last().unwrap().scores.values().iter().map(|score| (score.army, score.land)).collect()
}

/// Loads the JSON of a replay after `change`.
fn changed(text: &str, change: impl FnOnce(&mut Value)) -> Result<Replay, FileError> {
    let mut json = serde_json::from_str(text).unwrap();
    change(&mut json);
    load(json.to_string())
}

fn our_json() -> String {
    let folder = Folder::new();
    played(Variant::Competition, &[Style::Expander, Style::Random], 60).save(&folder.path("replay.json")).unwrap();
    read_text(&folder.path("replay.json")).unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_game_survives_a_round_trip(seed: u64, seats in 2..6_usize, mishaps in prop::collection::vec(0..400_u32, 0..400)) {
        let variant = Variant::ffa(seats).unwrap_or(Variant::Castles);
        let mut game = Game::new(variant.rules(Release::V0_7).with_max_turns(60), variant.generate(Release::V0_7, seed));
        let mut replay = Replay::begin(&game, |seat| format!("player {seat}"), Some(seed));
        let mut boards = vec![game.board().clone()];
        let mut agent = Style::Random.agent(seed);
        for mishaps in mishaps.chunks_exact(seats) {
            let reply = |(seat, mishap): (Seat, &u32)| match mishap {
                0 => Reply::Quit,
                1..40 => Reply::Missed,
                _ => Reply::Action(agent.act(&mut Turn::new(&game.observe(seat)))),
            };
            let replies: Vec<Reply> = game.board().teams().seats().zip(mishaps).map(reply).collect();
            let mut explanation = Explanation::default();
            explanation.choose("wander", mishaps[0] as f32 / 7.0);
            if game.outcome().is_none() {
                replay.referee(&mut game, &replies, vec![(Seat::B, explanation)]);
                boards.push(game.board().clone());
            }
        }

        let folder = Folder::new();
        for name in ["replay.json", "replay.json.gz"] {
            replay.save(&folder.path(name)).unwrap();
            prop_assert_eq!(&Replay::load(&folder.path(name)).unwrap(), &replay);
        }
        prop_assert_eq!(replay.verify(), Ok(()));
        prop_assert_eq!(replay.frames().map(|frame| frame.board).collect::<Vec<_>>(), boards);
    }
}

#[test]
fn an_action_off_the_board_is_recorded_as_a_miss_and_the_replay_still_opens() {
    let mut game = Game::new(Rules::default(), position("aG1 . bG1"));
    let mut replay = Replay::begin(&game, |seat| seat.to_string(), None);
    replay.referee(&mut game, &[Action::Build(Tile::new(5, 5)), Action::Pass].map(Reply::Action), Vec::new());
    assert_eq!(saved_and_loaded(&replay).steps()[0].replies()[Seat::A], Reply::Missed);
}

#[test]
fn our_replay_fails_at_the_turn_after_a_changed_action() {
    let text = our_json();
    let original = changed(&text, |_| {}).unwrap();
    let turn = original.steps().iter().position(|step| step.replies()[Seat::A].action() != Action::Pass).unwrap();
    let passing = changed(&text, |json| json["turns"][turn]["actions"][0] = json!(Action::Pass)).unwrap();
    assert_eq!(passing.verify(), Err(Divergence::Checksum { turn: turn as u32 + 1 }));
    assert_eq!(changed(&text, |json| json["result"]["winner"] = json!(1)).unwrap().verify(), Err(Divergence::Ending));
}

#[test]
fn a_game_that_needs_nothing_newer_is_written_as_version_1() {
    assert!(our_json().starts_with(r#"{"format":"generals-replay","version":1,"#));
}

#[test]
fn a_replay_of_version_2_opens_whole() {
    let replay = Replay::load(&fixture("v2/replay.json")).unwrap();
    assert_eq!((replay.verify(), Some(*replay.rules())), (Ok(()), Rules::generals_io_at(5)));
    let (first, last) = (replay.frames().next().unwrap(), replay.frames().last().unwrap());
    assert_eq!(first.position().headers(), "rules: generals.io 5\nsurrendered: b 9\nkills: a\n");
    assert_eq!(last.board, position("turn: 2\naG2 C1 cG2 C6"));
}

#[test]
fn a_replay_is_known_again_whether_or_not_it_is_gzipped() {
    let folder = Folder::new();
    let replay = played(Variant::Competition, &[Style::Passive; 2], 3);
    for path in ["game.json", "game.json.gz"].map(|name| folder.path(name)) {
        (0..2).for_each(|_| replay.save_to(&mut Outputs::default().claim(&path, Kind::REPLAY).unwrap()).unwrap());
        assert_refused(Outputs::default().claim(&path, Kind::PAGE), "it is not a page");
    }
}

#[test]
fn a_later_version_is_refused_by_name_whatever_its_fields() {
    for format in ["generals-replay", "generals-coworld"] {
        let later = format!(r#"{{"format":"{format}","version":3,"settings":0}}"#);
        assert_refused(load(later), "this is version 3, and the newest known is");
    }
}

#[test]
fn a_frame_in_a_seats_fog_hides_the_other_generals() {
    let frame = Replay::load(&fixture("ffa.json.gz")).unwrap().frame_at(3).unwrap();
    let generals = frame.seen_by(Seat::B).tiles_where(|cell| cell.terrain() == Terrain::General);
    assert_eq!(generals.iter().collect::<Vec<_>>(), [frame.board.general(Seat::B).unwrap()]);
}

#[test]
fn a_replay_that_makes_no_sense_is_refused_with_the_cause() {
    let (ours, leagues) = (our_json(), read_text(&fixture("forfeit.json.gz")).unwrap());
    for (text, place, value, cause) in [
        (&ours, "/version", json!(3), "this is version 3"),
        (&ours, "/format", json!("chess"), r#"not "chess""#),
        (&ours, "/players", json!(["a", "b", "c"]), "3 players for 2 seats"),
        (&ours, "/start_turn", json!(u32::MAX), "past the limit of 50002 turns"),
        (&ours, "/start/type_grid", json!(vec![[1]; 65]), "past the limit of 64 × 64"),
        (&ours, "/turns/4/actions", json!([]), "turn 4: there are 0 actions for 2 seats"),
        (&ours, "/turns/4/actions/0", json!([0, 50, 0, 0, 0]), "turn 4: the action's row is 50"),
        (&ours, "/result/winner", json!(5), "the result is not one for 2 seats"),
        (&leagues, "/players", json!(vec!["x"; 17]), "limits of 2 to 16"),
        (&leagues, "/frames", json!([]), "there are 0 frames"),
        (&leagues, "/frames/3/turn", json!(9), "turn 2: the next frame is of turn 9"),
        (&leagues, "/frames/3/army_grid/0/0", json!(-1), "turn 3: army -1 at (0, 0)"),
    ] {
        assert_refused(changed(text, |json| *json.pointer_mut(place).unwrap() = value), cause);
    }
}
