use generals_arena::Maps;
use generals_game::{Release, Variant};
use generals_testkit::{data, position};

use crate::{Folder, as_people_save, assert_refused, starting_from};

const DUEL: &str = r#"{"type_grid":[[4,1,4]],"owner_grid":[[1,0,2]],"army_grid":[[1,0,1]]}"#;
const TRIO: &str = r#"{"type_grid":[[4,4,4]],"owner_grid":[[1,3,2]],"army_grid":[[1,1,1]]}"#;

#[test]
fn maps_and_positions_are_read_as_people_save_them() {
    let folder = Folder::new();
    for (text, count) in [(format!("{DUEL}\n{DUEL}\n"), 2), ("turn: 0\naG1 . bG1\n".to_owned(), 1)] {
        for contents in as_people_save(&text) {
            let maps = Maps::load(&folder.file("maps", contents)).unwrap();
            assert_eq!(maps.boards(), vec![position("aG1 . bG1"); count]);
        }
    }
}

#[test]
fn a_bad_map_is_refused_with_the_line_and_the_cause() {
    let folder = Folder::new();
    for (text, cause) in [
        (String::new(), "holds no map"),
        (format!("{DUEL}\n\n{TRIO}"), "line 3: this map has 3 seats, but the first has 2"),
        (format!("{DUEL}\n{}", DUEL.replace("[[4,1,4]]", "[[4,1,1]]")), "line 2: seat b has no general"),
        (format!("{DUEL}\n{}", DUEL.replace("army_grid", "armies")), "line 2: missing field `army_grid`"),
        (format!("{DUEL}\n{}", " ".repeat(5 << 20)), "line 2: past the limit of 4 MiB"),
        ("aG1 . bG1\n. x .".to_owned(), r#"line 2: "x" is not a tile"#),
        ("aG1 ? bG1".to_owned(), "fog, as at (0, 1)"),
        ("teams: x x\naG1 bG1".to_owned(), "every seat is on one team"),
    ] {
        assert_refused(Maps::load(&folder.file("maps", text)), cause);
    }
    assert_refused(Maps::load(&folder.file("maps", b"\xff\xfe{\0")), "UTF-16");
    assert_refused(starting_from("aG1 bG1 cG1", 9).check(), "the maps have 3 seats, but the variant competition has 2");
    assert_refused(starting_from("turn: 9\naG1 bG1", 9).check(), "the game stops at turn 9");
}

#[test]
fn a_replay_is_known_for_one_however_it_was_saved() {
    let (folder, replay) = (Folder::new(), include_str!("../../../replay/tests/fixtures/v1/replay.json"));
    for contents in as_people_save(replay) {
        assert_refused(Maps::load(&folder.file("maps", contents)), "it is a replay");
    }
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn the_leagues_maps_are_read() {
    let maps = Maps::load(&data::path("league/0.7/maps/competition.jsonl.gz")).unwrap();
    assert_eq!(maps.boards().len(), 300);
    assert_eq!(maps.boards()[299], Variant::Competition.generate(Release::V0_7, 11_000_299));
}
