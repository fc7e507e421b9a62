//! The replays of generals.io.

use generals_game::{Reason, Reply};
use generals_map::{Seat, Tile};
use generals_replay::{Divergence, Format, Replay};
use generals_testkit::arbitrary::seeded;
use generals_testkit::data;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{assert_refused, load, saved_and_loaded, totals};

/// The names of the first places of a `.gior`.
const PLACES: &str = "version id mapWidth mapHeight usernames stars cities cityArmies generals mountains moves afks teams \
    map neutrals neutralArmies swamps chat playerColors lights settings modifiers observatories lookouts deserts \
    player_transforms pings generalTrades tunnels tunnelLimits clock sliders sliders sliders strongholds";

/// A game on one row, in which `fields` replace those of two idle generals with a tile between them.
fn game(fields: &Value) -> Value {
    let mut game = json!({"version": 18, "mapWidth": 3, "mapHeight": 1, "generals": [0, 2]});
    game.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    if game["usernames"].is_null() {
        game["usernames"] = (0..game["generals"].as_array().unwrap().len()).map(|seat| format!("p{seat}")).collect();
    }
    game
}

fn array(game: &Value) -> String {
    let later_places = [json!([]), json!({"new": [1]}), json!(7)];
    PLACES.split_whitespace().map(|name| game[name].clone()).chain(later_places).collect::<Value>().to_string()
}

fn gior(fields: &Value) -> Vec<u8> {
    lz_str::compress_to_uint8_array(&array(&game(fields)))
}

fn played(fields: &Value) -> Replay {
    load(gior(fields)).unwrap()
}

/// The one row of the board on `turn`.
fn row(replay: &Replay, turn: u32) -> String {
    let board = replay.frame_at(turn).unwrap().board;
    board.cells().as_slice().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn capture() -> Value {
    json!({"moves": [[0, 0, 1, 0, 20], [1, 2, 1, false, 20], [0, 0, 1, 0, 60], [1, 2, 1, 1, 60], [0, 1, 2, 0, 61]]})
}

#[test]
fn the_packed_array_the_plain_array_and_the_object_are_one_game() {
    let fields = json!({"moves": [[0, 0, 1, 1, 20, "later"]], "afks": [[1, 30]]});
    let by_name = json!({
        "moves": [{"index": 0, "start": 0, "end": 1, "is50": true, "turn": 20}],
        "afks": [{"index": 1, "turn": 30}],
    });
    let replay = played(&fields);
    assert_eq!((replay.format(), replay.verify(), &*row(&replay, 31)), (Format::GeneralsIo, Ok(()), "aG11 a5 bG16"));
    assert_eq!(replay.ending().map(|it| (it.winner, it.reason, it.turns)), Some((Some(Seat::A), Reason::Forfeit, 31)));
    for text in [array(&game(&fields)), game(&by_name).to_string(), format!("\u{feff}\r\n{:#}", game(&by_name))] {
        assert_eq!(load(text).unwrap(), replay);
    }
}

#[test]
fn before_version_15_seats_alternate_and_from_it_a_chaser_strikes_first() {
    // On an odd turn b flees to the right, while a strikes at the tile that it leaves.
    let moves = json!([[0, 0, 1, 0, 40], [1, 4, 3, 0, 20], [1, 3, 2, 0, 21], [1, 2, 3, 0, 41], [0, 1, 2, 0, 41]]);
    let at = |version: u32| played(&json!({"version": version, "mapWidth": 5, "generals": [0, 4], "moves": moves}));
    assert_eq!(row(&at(14), 42), "aG2 a1 a18 b9 bG12");
    assert_eq!(row(&at(15), 42), "aG2 a1 a10 b1 bG12");
}

#[test]
fn neutral_castles_grow_back_in_version_5_alone() {
    let at = |version: u32| {
        played(
            &json!({"version": version, "cities": [1], "cityArmies": [42], "moves": [[0, 0, 1, 0, 20]], "afks": [[1, 49]]}),
        )
    };
    assert_eq!([26, 49].map(|turn| row(&at(5), turn)), ["aG4 C35 bG14", "aG15 C40 bG25"]);
    assert_eq!(row(&at(6), 49), "aG15 C32 bG25");
}

#[test]
fn a_leavers_land_stands_for_as_long_as_the_file_says() {
    let leaving = |afks: Value| played(&json!({"generals": [0, 1, 2], "afks": afks}));
    let quick = leaving(json!([[1, 10], [1, 11], [2, 30]]));
    assert_eq!([10, 11].map(|turn| row(&quick, turn)), ["aG6 bG6 cG6", "aG6 C6 cG6"]);
    assert_eq!(quick.steps()[10].replies()[Seat::B], Reply::Quit);
    assert_eq!(row(&leaving(json!([[1, 9], [1, 9], [2, 30]])), 10), "aG6 C5 cG6");

    let slow = leaving(json!([[1, 10], [1, 110], [2, 120]]));
    assert_eq!([109, 110].map(|turn| row(&slow, turn)), ["aG57 bG57 cG57", "aG58 C58 cG58"]);
    // No move is made for far longer than the league would allow.
    let never = leaving(json!([[1, 10], [2, 2500], [2, 2501]]));
    assert_eq!(row(&never, 2501), "aG1301 bG1301 cG1301");
    for replay in [quick, slow, never] {
        let saved = saved_and_loaded(&replay);
        assert_eq!((saved.verify(), saved.frames().eq(replay.frames())), (Ok(()), true));
    }
}

#[test]
fn an_ally_inherits_a_leavers_land_and_the_team_wins() {
    let replay = played(&json!({"generals": [0, 1, 2], "teams": [7, 7, 3], "afks": [[1, 10], [1, 60], [2, 70]]}));
    assert_eq!(row(&replay, 60), "aG32 aC32 cG32");
    assert_eq!(replay.ending().unwrap().scores.values()[..2], [1.0, 1.0]);
}

#[test]
fn sixteen_seats_play_and_one_may_be_out_from_the_start() {
    let generals: Vec<Option<usize>> = (0..16).map(|seat| (seat != 3).then_some(seat)).collect();
    let afks: Vec<[usize; 2]> = (0..15).rev().map(|seat| [seat, 5]).collect();
    let replay = played(&json!({"mapWidth": 16, "generals": generals, "afks": afks}));
    let ending = replay.ending().unwrap();
    assert_eq!((ending.winner, ending.turns, ending.placements.values()[0]), (Seat::new(15), 6, 2));
}

#[test]
fn a_move_that_cannot_be_made_is_left_out_and_fails_to_verify_after_version_5() {
    let with = |version: u32, mv: Value| {
        let mut fields = capture();
        fields["version"] = json!(version);
        fields["moves"].as_array_mut().unwrap().insert(0, mv);
        played(&fields)
    };
    let impossible = Divergence::Move { turn: 4, seat: Seat::B };
    assert_eq!(with(13, json!([1, 0, 1, 0, 4])).verify(), Err(impossible));
    assert_eq!(with(13, json!([1, 2, 0, 0, 4])).verify(), Err(impossible));
    let old = with(5, json!([1, 0, 1, 0, 4]));
    assert!(old.verify().is_err() && old.ending().is_none());

    let forgiven = played(&json!({"version": 5, "moves": [[1, 0, 1, 0, 4]], "afks": [[1, 9]]}));
    assert_eq!(forgiven.verify(), Ok(()));
    assert!(forgiven.warnings()[0].starts_with("left out 1 of its moves"));
    let late = played(&json!({"moves": [[0, 0, 1, 0, 20]], "afks": [[1, 9]]}));
    assert_eq!(late.verify(), Err(Divergence::Move { turn: 20, seat: Seat::A }));
}

#[test]
fn what_changes_only_sight_is_played_with_a_warning() {
    let replay = played(&json!({"lookouts": [1], "modifiers": [2, 11], "afks": [[1, 3]]}));
    assert_eq!(replay.start()[Tile::new(0, 1)], generals_map::Cell::MOUNTAIN);
    assert_eq!(replay.warnings(), ["the seats' views here take no account of lookouts, the modifier Misty Veil"]);
}

#[test]
fn what_the_engine_lacks_or_the_file_contradicts_is_refused_by_name() {
    for (fields, cause) in [
        (json!({"swamps": [1], "tunnels": [1]}), "the engine lacks: swamps, tunnels"),
        (json!({"deserts": [1], "strongholds": [1]}), "the engine lacks: deserts, strongholds"),
        (json!({"modifiers": [0, 3, 7, 40]}), "the modifier Leapfrog, the modifier Torus, the unknown modifier 40"),
        (json!({"cities": [1], "cityArmies": [-1]}), "City-State"),
        (json!({"version": 4}), "version 4, and the oldest that can be read is 5"),
        (json!({"mapWidth": 65}), "64 × 64"),
        (json!({"generals": vec![0; 17]}), "past the limit of 16 seats"),
        (json!({"generals": [0, 0]}), "two generals stand on (0, 0)"),
        (json!({"generals": [0, null]}), "fewer than two sides"),
        (json!({"usernames": ["alone"]}), "1 players, but 2 generals"),
        (json!({"teams": [1]}), "2 players, but teams for 1"),
        (json!({"cities": [1]}), "0 garrisons for 1 tiles"),
        (json!({"mountains": [3]}), "tile 3 is off the board"),
        (json!({"moves": [[2, 0, 1, 0, 5]]}), "turn 5: seat c is not among the game's 2 seats"),
        (json!({"moves": [[0, 0, 1, 2, 5]]}), "expected 0, 1, true or false"),
        (json!({"afks": [[0, 50_002]]}), "past the limit of 50002 turns"),
    ] {
        assert_refused(load(gior(&fields)), cause);
        assert_refused(load(game(&fields).to_string()), cause);
    }
}

#[test]
fn half_a_surrogate_pair_in_a_name_does_no_harm() {
    let text = array(&game(&json!({"usernames": ["x*", null]})));
    let raw: Vec<u16> = text.encode_utf16().map(|unit| if unit == u16::from(b'*') { 0xD83D } else { unit }).collect();
    for packed in [lz_str::compress_to_uint8_array(raw), lz_str::compress_to_uint8_array(&text.replace('*', r"\ud83d"))]
    {
        let replay = load(packed).unwrap();
        assert!(replay.players()[Seat::A].starts_with("x\u{fffd}"));
        assert_eq!(replay.players()[Seat::B], "Anonymous");
    }
}

#[test]
fn a_packed_file_that_is_cut_or_joined_to_another_is_refused() {
    let whole = gior(&capture());
    for length in 2..whole.len() - 2 {
        assert_refused(load(&whole[..length]), "the packed text breaks off");
    }
    assert_refused(load(whole.repeat(2)), "bytes follow its end");
}

#[test]
#[ignore = "slow"]
fn a_small_packed_file_that_holds_gigabytes_is_refused() {
    // After the first `[`, each code names the entry that it makes, which is one unit longer than the last.
    let codes =
        [(0, 2), (u32::from(b'['), 8)].into_iter().chain((4..100_000).map(|code: u32| (code, code.ilog2() + 1)));
    let bits: Vec<u8> = codes.flat_map(|(code, width)| (0..width).map(move |bit| (code >> bit & 1) as u8)).collect();
    let bytes: Vec<u8> = bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit)).collect();
    assert_refused(load(bytes), "the unpacked text is past the limit of 32 MiB");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_name_is_unpacked_as_it_was_packed(name in "[ab]{1,200}|\\PC{1,60}") {
        let replay = played(&json!({"usernames": [name, "b"]}));
        prop_assert_eq!(&replay.players()[Seat::A], &name);
    }
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn every_real_game_ends_on_its_expected_totals() {
    for expected in data::records::<Value>("replays/generalsio/expected.jsonl") {
        let file = expected["file"].as_str().unwrap();
        let replay = Replay::load(&data::path(&format!("replays/generalsio/{file}"))).unwrap();
        assert_eq!(replay.warnings(), [""; 0], "{file}");
        let (ending, (army, land)): (_, (Vec<_>, Vec<_>)) =
            (replay.ending().unwrap(), totals(&replay).into_iter().unzip());
        let found = json!([ending.winner, ending.turns, army, land]);
        assert_eq!(found, json!(["winner", "turns", "army", "land"].map(|name| &expected[name])), "{file}");
    }
}
