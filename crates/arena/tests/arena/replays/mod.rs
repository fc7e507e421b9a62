//! Replays: our own format here, and each of the others in a module.

mod hosted;
mod league;
mod limits;
mod site;
mod tape;

use generals_arena::{Divergence, FileError, Replay, files, play};
use generals_game::{Action, Explanation, Game, Release, Reply, Rules, Variant};
use generals_map::{Army, Seat, Terrain, Tile};
use generals_sparring::Style;
use generals_testkit::arbitrary::seeded;
use generals_testkit::position;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{Folder, assert_refused, capped, fixture, sparring};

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
    let played = play(&[Style::Expander, Style::Random].map(sparring), &capped(60)).unwrap();
    played.replay.save(&folder.path("replay.json")).unwrap();
    files::read_text(&folder.path("replay.json")).unwrap()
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
                _ => Reply::Action(agent.act(&mut generals_game::Turn::new(&game.observe(seat)))),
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
fn a_frame_in_a_seats_fog_hides_the_other_generals() {
    let frame = Replay::load(&fixture("ffa.json.gz")).unwrap().frame_at(3).unwrap();
    let generals = frame.seen_by(Seat::B).tiles_where(|cell| cell.terrain() == Terrain::General);
    assert_eq!(generals.iter().collect::<Vec<_>>(), [frame.board.general(Seat::B).unwrap()]);
}

#[test]
fn a_replay_that_makes_no_sense_is_refused_with_the_cause() {
    let (ours, leagues) = (our_json(), files::read_text(&fixture("forfeit.json.gz")).unwrap());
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
