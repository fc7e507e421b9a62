//! The hosted league's binary replays.

use std::fs;

use generals_game::{Action, Reason, Signal, Variant};
use generals_map::{Board, Grids, Move, Seat, Tile};
use generals_replay::{Divergence, Format, Replay};
use generals_testkit::data;
use serde_json::{Value, json};

use crate::tape::{STEP, Tape};
use crate::{assert_refused, fixture, gzip, load, saved_and_loaded, totals};

fn sample(name: &str) -> Vec<u8> {
    fs::read(fixture(&format!("hosted/{name}.replay"))).unwrap()
}

fn patched(mut bytes: Vec<u8>, offset: usize, patch: &[u8]) -> Vec<u8> {
    bytes[offset..][..patch.len()].copy_from_slice(patch);
    bytes
}

fn offset_of(bytes: &[u8], part: &[u8]) -> usize {
    bytes.windows(part.len()).position(|window| window == part).unwrap()
}

/// The first move of the shortest walk over plain land.
fn towards(board: &Board, from: Tile, goal: Tile) -> Move {
    let plain = board.tiles_where(|cell| cell.terrain().is_passable() && (cell.army() < 40 || cell.owner().is_some()));
    let steps = generals_map::Distances::new(board.size(), [goal], &plain);
    let next = board.exits(from).filter(|&tile| plain.contains(tile)).min_by_key(|&tile| steps.to(tile).unwrap_or(999));
    Move::between(from, next.unwrap()).unwrap()
}

#[test]
fn every_sample_verifies_and_ends_as_the_league_says() {
    for (name, winner, reason, turns, army, land) in [
        ("castles", 1, Reason::GeneralCapture, 133, 166, 88),
        ("duel-forfeit", 0, Reason::Forfeit, 34, 18, 12),
        ("ffa-8", 4, Reason::GeneralCapture, 558, 2660, 433),
        ("ffa-8-surrenders", 4, Reason::TurnLimit, 200, 600, 194),
        ("ffa-8-surrenders-v3", 4, Reason::TurnLimit, 200, 600, 194),
    ] {
        let replay = load(sample(name)).unwrap();
        let ending = replay.ending().unwrap();
        assert_eq!((replay.format(), replay.verify()), (Format::Hosted, Ok(())), "{name}");
        assert_eq!((ending.winner, ending.reason, ending.turns), (Seat::new(winner), reason, turns), "{name}");
        assert_eq!(totals(&replay)[winner], (army, land), "{name}");
        let saved = saved_and_loaded(&replay);
        assert_eq!((saved.verify(), saved.steps()), (Ok(()), replay.steps()), "{name}");
    }
}

#[test]
fn both_game_versions_give_the_same_game_and_chat() {
    let [second, third] = ["ffa-8-surrenders", "ffa-8-surrenders-v3"].map(|name| load(gzip(&sample(name))).unwrap());
    assert_eq!(second, third);
    assert_eq!(third.players().values()[7], "Zoë 将军");
    let line = Signal::Chat { from: Seat::new(7).unwrap(), text: "four".to_owned(), team_only: false };
    assert_eq!(third.steps()[90].signals(), [line]);
}

#[test]
fn a_file_cut_at_any_byte_is_said_to_break_off() {
    let whole = sample("duel-forfeit");
    for length in 1..whole.len() {
        assert_refused(load(&whole[..length]), "breaks off");
    }
    let packed = gzip(&whole);
    for length in [2, 20, packed.len() / 2, packed.len() - 1] {
        assert_refused(load(&packed[..length]), "the gzipped file breaks off");
    }
}

#[test]
#[ignore = "slow"]
fn no_changed_byte_of_the_game_goes_unnoticed() {
    let whole = sample("duel-forfeit");
    let original = load(&whole).unwrap();
    for offset in 0..whole.len() {
        let Ok(replay) = load(patched(whole.clone(), offset, &[whole[offset] ^ 1])) else { continue };
        assert!(replay.verify().is_err() || replay.frames().eq(original.frames()), "{offset}");
    }
}

#[test]
fn a_changed_hash_is_found_on_its_turn() {
    let mut tape = Tape::new(Variant::Competition, 1);
    (0..9).for_each(|_| tape.step(&[]));
    tape.hashes[7] ^= 1;
    let replay = load(tape.bytes()).unwrap();
    assert_eq!(replay.verify(), Err(Divergence::Checksum { turn: 7 }));
    assert!(replay.warnings()[0].starts_with("turn 7 differs"));
}

#[test]
fn another_kind_of_file_is_refused_by_name() {
    let duel = || sample("duel-forfeit");
    let seed = offset_of(&duel(), &[100_000_u64, 3].map(u64::to_le_bytes).concat()) + 8;
    for (bytes, cause) in [
        (patched(duel(), 15, &[1]), "the container version is 1"),
        (patched(duel(), 17, &[1]), "game version 1 (release 0.7.4)"),
        (patched(duel(), 17, &[4]), "this is game version 4"),
        (patched(duel(), 19, &[8]), "the desktop game"),
        (patched(duel(), 40, &[2]), "the map version is 2"),
        (patched(duel(), 42, &[0]), "the map of seed 3 does not have the recorded hash"),
        (patched(duel(), 54, &[0xFF; 8]), "the length of a name is 18446744073709551615, past the limit of 128"),
        (patched(duel(), seed, &[7]), "the board is 20 × 20, but seed 7 gives one of 19 × 18"),
        (patched(duel(), seed - 16, &[9]), "9 seats are outside the league's limits"),
        ([duel(), vec![0; 3]].concat(), "3 bytes follow the end"),
    ] {
        assert_refused(load(bytes), cause);
    }
}

#[test]
fn a_tape_that_contradicts_itself_is_refused() {
    let changed = |change: fn(&mut Tape)| {
        let mut tape = Tape::new(Variant::Competition, 1);
        (0..3).for_each(|_| tape.step(&[]));
        change(&mut tape);
        load(tape.bytes())
    };
    assert_refused(changed(|tape| tape.events[2].clear()), "tick 2: there is no step");
    assert_refused(changed(|tape| tape.events[2].push(STEP)), "tick 2: there is a step too many");
    assert_refused(changed(|tape| tape.events[2].push([1, 4])), "seat c is not among the game's 2 seats");
    assert_refused(changed(|tape| tape.events.resize(50_004, vec![STEP])), "past the limit of 50003");
    assert_refused(changed(|tape| _ = tape.hashes.pop()), "there are 3 hashes, but events for 4 ticks");
    assert_refused(changed(|tape| tape.words = vec![9 << 19]), "tick 9: there is an action, but no step");
    assert_refused(changed(|tape| tape.words = vec![1 << 19, 0]), "tick 1: the actions are out of order");
    assert_refused(changed(|tape| tape.words = vec![1 << 19 | 0xFFF]), "tick 1: an action is not one on this board");
    assert_eq!(changed(|tape| tape.events[2].push([2, 1])).unwrap().verify(), Err(Divergence::Checksum { turn: 2 }));
}

#[test]
fn a_double_forfeit_is_a_draw() {
    let mut tape = Tape::new(Variant::Competition, 1);
    (0..20).for_each(|_| tape.step(&[]));
    tape.forfeit_both();
    let replay = load(tape.bytes()).unwrap();
    assert_eq!(replay.verify(), Ok(()));
    assert_eq!(replay.ending().map(|it| (it.winner, it.reason, it.turns)), Some((None, Reason::DoubleForfeit, 20)));
}

#[test]
#[ignore = "slow"]
fn a_move_after_a_long_silence_and_a_trade_of_generals_verify() {
    let mut tape = Tape::new(Variant::Competition, 1);
    tape.game = generals_game::Game::new(tape.game.rules().with_max_turns(9000), tape.game.board().clone());
    (0..8200).for_each(|_| tape.step(&[]));
    let homes = [Seat::A, Seat::B].map(|seat| tape.game.board().general(seat).unwrap());
    // One stack after the other marches up to the enemy's general, where it waits. Then both strike.
    let strikes = [0, 1].map(|side| {
        let mut stack = homes[side];
        loop {
            let mut board = tape.game.board().clone();
            board
                .cells_mut()
                .iter_mut()
                .filter(|cell| cell.army() > 1000)
                .for_each(|cell| *cell = cell.with_owner(None));
            board[homes[1 - side]] = generals_map::Cell::EMPTY;
            let mv = towards(&board, stack, homes[1 - side]);
            if mv.to() == homes[1 - side] {
                break mv.into();
            }
            let mut actions = [Action::Pass; 2];
            actions[side] = mv.into();
            tape.step(&actions);
            stack = mv.to();
        }
    });
    tape.step(&strikes);
    tape.step(&[]);
    let replay = load(tape.bytes()).unwrap();
    assert_eq!(replay.verify(), Ok(()));
    assert_eq!(replay.frames().last().unwrap().board.general(Seat::A), Some(homes[1]));
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn every_recorded_sample_has_its_expected_boards_and_result() {
    for name in ["castles", "duel", "duel-forfeit", "ffa-8", "ffa-8-surrenders", "ffa-8-surrenders-v3"] {
        let path = |end: &str| data::path(&format!("replays/league/{name}.{end}"));
        let expected: Value = serde_json::from_str(&data::text(&path("expected.json"))).unwrap();
        let replay = Replay::load(&path("replay")).unwrap();
        assert_eq!((replay.verify(), &json!(replay.players())), (Ok(()), &expected["players"]), "{name}");
        for (frame, recorded) in [(replay.frames().next(), "start"), (replay.frames().last(), "final")] {
            let grids: Grids = serde_json::from_value(expected[recorded].clone()).unwrap();
            assert_eq!(Grids::from(&frame.unwrap().board), grids, "{name}");
        }
        let scores: Vec<f64> = serde_json::from_value(expected["result"]["scores"].clone()).unwrap();
        assert_eq!(replay.ending().unwrap().scores.values(), scores, "{name}");
    }
}
