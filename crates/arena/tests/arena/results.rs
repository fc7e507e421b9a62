use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use generals_arena::{Contest, Player, Shard};
use generals_review::Report;
use generals_sparring::Style;

use crate::{Folder, as_people_save, assert_refused, capped, sparring};

const GAMES: u64 = 6;

fn contest(player: Player) -> Contest {
    Contest::between(player, sparring(Style::Expander)).under(capped(30)).games(GAMES).jobs(1)
}

/// Runs the whole match on `file`, checks that it and the file come out as in one go, and returns the games played.
#[track_caller]
fn resume(file: &Path) -> u32 {
    let starts = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&starts);
    let counted = Player::new("random", move |seed| {
        counter.fetch_add(1, Ordering::Relaxed);
        Style::Random.agent(seed)
    });
    let resumed = contest(counted).results(file).run().unwrap();
    let report = Report::read(&[file]).unwrap();
    let whole = contest(sparring(Style::Random)).run().unwrap();
    for standings in [&resumed, report.contests().next().unwrap()] {
        assert_eq!((standings.games(), standings.fingerprint()), (GAMES, whole.fingerprint()));
    }
    assert_eq!(report.repeats(), 0);
    starts.load(Ordering::Relaxed)
}

fn first_games(file: &Path, games: u64) -> Vec<u8> {
    contest(sparring(Style::Random)).games(games).results(file).run().unwrap();
    fs::read(file).unwrap()
}

#[test]
fn a_file_cut_at_any_point_loses_only_the_game_on_that_line() {
    let folder = Folder::new();
    for name in ["results.jsonl", "results.jsonl.gz"] {
        let two = first_games(&folder.path(name), 2).len();
        let three = first_games(&folder.path(name), 3);
        for cut in [two, two + 1, two + 12, two + 200, three.len() - 20] {
            assert_eq!(resume(&folder.file(name, &three[..cut])), 4, "{name} cut at {cut}");
        }
    }
}

#[test]
fn a_file_is_resumed_however_it_was_saved() {
    let folder = Folder::new();
    let text = String::from_utf8(first_games(&folder.path("results"), 4)).unwrap();
    for contents in as_people_save(&text) {
        assert_eq!(resume(&folder.file("results", contents)), 2);
    }
}

#[test]
fn shards_that_are_joined_make_the_whole_match() {
    let folder = Folder::new();
    let part = |number: u64| {
        let file = folder.path(&number.to_string());
        contest(sparring(Style::Random)).shard(Shard::new(number, 2).unwrap()).results(&file).run().unwrap();
        fs::read(file).unwrap()
    };
    assert_eq!(resume(&folder.file("second", part(2))), 4);
    assert_eq!(resume(&folder.file("both", [part(2), part(1)].concat())), 0);
}

#[test]
fn a_file_that_is_refused_is_left_as_it_was() {
    let folder = Folder::new();
    let good = String::from_utf8(first_games(&folder.path("results"), 2)).unwrap();
    for (text, cause) in [
        (
            good.replace(r#""seed":0"#, r#""seed":8"#),
            "line 1: it was written with other settings: seed is 8 there and 0",
        ),
        (good.replace("expander", "hunter"), r#"players[1] is "hunter" there and "expander" here"#),
        (good.replace(r#""version":1"#, r#""version":2"#), "this is version 2, and the newest known is 1"),
        (good.replace(r#""player":1"#, r#""player":7"#), "line 1: the seats, players and result"),
        (format!("{}\n{good}", &good[..50]), "line 1: EOF"),
        (format!("{good}a note to myself"), "line 3: expected"),
        (r#"{"mine": "unfinished"#.to_owned(), "line 1: EOF"),
    ] {
        let file = folder.file("results", &text);
        assert_refused(contest(sparring(Style::Random)).results(&file).run(), cause);
        assert_eq!(generals_files::read_text(&file).unwrap(), text);
    }
}
