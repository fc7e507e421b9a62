//! The league's JSON, versions 1 and 2.

use generals_game::{Reason, Release, Variant};
use generals_map::{Board, Grids, Seat};
use generals_replay::{Divergence, Replay};
use generals_sparring::Style;
use serde_json::{Value, json};

use crate::{assert_refused, changed, fixture, load, played};

fn forfeit() -> String {
    generals_files::read_text(&fixture("forfeit.json.gz")).unwrap()
}

/// A game under release 0.7, and its text in version 2.
fn second_version() -> (Replay, String) {
    let styles = [Style::Expander, Style::Passive, Style::Random, Style::Hunter];
    let replay = played(Variant::ffa(4).unwrap(), &styles, 300);
    let mut before: Option<Board> = None;
    let mut frames = Vec::new();
    for frame in replay.frames() {
        let (board, size) = (&frame.board, frame.board.size());
        let grids = Grids::from(board);
        let entry =
            |tile| json!([size.index(tile), grids.type_grid[tile], grids.owner_grid[tile], grids.army_grid[tile]]);
        let mut json = match before.replace(board.clone()).filter(|_| board.turn() % 256 != 0) {
            Some(was) => {
                json!({"grid_delta": size.tiles().filter(|&it| was[it] != board[it]).map(entry).collect::<Value>()})
            }
            None => json!(grids),
        };
        json["turn"] = json!(board.turn());
        json["eliminated"] = json!(frame.scores.map(|score| score.eliminated));
        json["kills"] = json!(frame.scores.map(|score| u8::from(score.has_kill)));
        json["neutralize_in"] = json!(frame.scores.map(|score| score.neutral_in.map_or(-1, i64::from)));
        frames.push(json);
    }
    let turns: Value =
        replay.steps().iter().map(|step| json!({"actions": step.replies().map(|it| it.action())})).collect();
    let json = json!({
        "format": "generals-coworld", "version": 2, "ruleset": "classic", "players": replay.players(),
        "frames": frames, "turns": turns, "result": replay.ending(),
    });
    (replay, json.to_string())
}

#[test]
fn version_2_gives_every_frame_under_release_0_7() {
    let (played, text) = second_version();
    let replay = load(text).unwrap();
    assert_eq!((replay.rules().release, replay.verify(), replay.ending()), (Release::V0_7, Ok(()), played.ending()));
    let frames = |replay: &Replay| replay.frames().map(|frame| (frame.board, frame.scores)).collect::<Vec<_>>();
    assert_eq!(frames(&replay), frames(&played));
}

#[test]
fn a_delta_that_makes_no_sense_is_refused_with_the_cause() {
    let (_, text) = second_version();
    for (place, value, cause) in [
        ("/frames/5/grid_delta", json!([[9999, 1, 0, 0]]), "turn 5: tile 9999 is off the board"),
        ("/frames/5/grid_delta", json!([[0, 9, 0, 0]]), "turn 5: unknown terrain 9 at (0, 0)"),
        ("/frames/5/grid_delta", json!([[0, 1, 5, 0]]), "turn 5: seat e is not among the game's 4 seats"),
        ("/frames/5/grid_delta", json!(vec![[0, 1, 0, 0]; 4097]), "past the limit of 4096 tiles"),
        ("/frames/5/grid_delta", json!(null), "turn 5: the frame has neither"),
        ("/frames/0", json!({"turn": 0, "grid_delta": []}), "the first frame has no grids"),
    ] {
        assert_refused(changed(&text, |json| *json.pointer_mut(place).unwrap() = value), cause);
    }
    let altered = changed(&text, |json| json["frames"][5]["grid_delta"] = json!([[0, 1, 0, 77]])).unwrap();
    assert!(matches!(altered.verify(), Err(Divergence::Tile { turn: 5, .. })));
}

#[test]
fn version_1_is_of_release_0_3_until_told_otherwise() {
    let replay = Replay::load(&fixture("ffa.json.gz")).unwrap();
    assert_eq!(replay.verify(), Ok(()));
    let last = replay.frames().last().unwrap();
    let (fallen, _) = last.scores.entries().find(|(_, score)| score.eliminated).unwrap();
    assert!(last.seen_by(fallen).tiles_where(|cell| cell.terrain().is_visible()).is_empty());

    let mistaken = replay.under(Release::V0_7);
    assert!(mistaken.warnings()[0].ends_with("(it agrees with --league 0.3)"));
    let mut playback = mistaken.playback();
    for frame in mistaken.frames() {
        assert_eq!(playback.next_turn().map(|(game, _)| game.board()), Some(&frame.board));
    }
    assert!(playback.next_turn().is_none());
}

#[test]
fn a_changed_army_fails_on_its_turn_but_is_shown_as_recorded() {
    let original = load(forfeit()).unwrap();
    assert_eq!(original.ending().map(|ending| (ending.winner, ending.reason)), Some((Some(Seat::A), Reason::Forfeit)));

    let general = original.start().general(Seat::A).unwrap();
    let raise = |json: &mut Value| json["frames"][12]["army_grid"][general.row()][general.col()] = json!(77);
    let replay = changed(&forfeit(), raise).unwrap();
    assert!(matches!(replay.verify(), Err(Divergence::Tile { turn: 12, tile, .. }) if tile == general));
    assert_eq!(replay.frame_at(12).unwrap().board.army(general), 77);
}

#[test]
fn a_record_may_stop_at_any_turn() {
    let stop = |json: &mut Value| {
        json["frames"].as_array_mut().unwrap().truncate(8);
        json["turns"].as_array_mut().unwrap().truncate(7);
        json["result"] = json!(["stopped"]);
    };
    let replay = changed(&forfeit(), stop).unwrap();
    assert_eq!((replay.verify(), replay.ending(), replay.frames().count()), (Ok(()), None, 8));
}
