//! A player is its command and the contents of the files that it names.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use generals_arena::{Bot, Contest, Player, Protocol, Registry, Shard};
use generals_review::Report;
use generals_sparring::Style;

use crate::outside::conditions;
use crate::{Folder, assert_refused, sparring};

const PASSER: &str = "read _; while read _ && read _ && read _ && read _; do echo 1 0 0 0 0; done\n";

fn contest(player: Player) -> Contest {
    Contest::between(player, sparring(Style::Passive)).under(conditions(None)).games(4).jobs(1)
}

fn typed(text: &str, file: &Path) -> Player {
    let reader = Bot::new("reader", |_, seed| Ok(Style::Passive.agent(seed)));
    let registry = Registry::from_iter([reader.with_file_options(&["judge"]).with_options(&["book"])]);
    let text = text.replace("FILE", &file.to_string_lossy());
    registry.player(&text.replace("FOLDER", &file.parent().unwrap().to_string_lossy())).unwrap()
}

#[test]
fn results_are_not_resumed_once_a_named_file_has_changed() {
    for text in
        ["reader:judge=FILE", "reader:book=FILE", "stdio:sh FILE", "stdio:FILE", "stdio:sh -c 'sh FILE'", "kit:FOLDER"]
    {
        let folder = Folder::new();
        let (file, results) = (folder.file("run.sh", format!("#!/bin/sh\n{PASSER}")), folder.path("results"));
        fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
        // It plays no game, as a file that another test's child holds open cannot be run.
        let games = if text == "stdio:FILE" { 0 } else { 2 };
        let before = contest(typed(text, &file)).games(games).results(&results).run().unwrap();
        contest(typed(text, &file)).games(games).results(&results).run().unwrap();

        fs::write(&file, format!("#!/bin/sh\n# Mended.\n{PASSER}")).unwrap();
        let after = contest(typed(text, &file)).games(games);
        assert_ne!(before.settings(), after.run().unwrap().settings(), "{text}");
        if games > 0 {
            assert_refused(after.results(&results).run(), "run.sh\" has changed");
        }
    }
}

#[test]
fn a_report_keeps_two_players_of_one_name_apart() {
    let folder = Folder::new();
    let parts = [1, 2].map(|number| {
        let (judge, results) = (folder.file("judge", number.to_string()), folder.path(&number.to_string()));
        let part = contest(typed("reader:judge=FILE", &judge)).shard(Shard::new(number, 2).unwrap());
        part.results(&results).run().unwrap();
        results
    });
    let report = Report::read(&parts).unwrap();
    assert_eq!(report.contests().map(generals_arena::Standings::games).collect::<Vec<_>>(), [2, 2]);
    assert_eq!(report.profiles().values().map(|profile| profile.games).collect::<Vec<_>>(), [4, 2, 2]);
}

#[test]
fn a_file_option_is_read_and_prepared_once() {
    let (folder, readings) = (Folder::new(), Arc::new(AtomicU32::new(0)));
    let (file, counter) = (folder.file("judge", "first"), Arc::clone(&readings));
    let bot = Bot::prepared(
        "reader",
        move |options| Ok((counter.fetch_add(1, Ordering::Relaxed), options.text("judge").map(str::to_owned))),
        |(_, text), _, seed| {
            assert_eq!(text.as_deref(), Some("first"));
            Ok(Style::Passive.agent(seed))
        },
    );
    let registry = Registry::from_iter([bot.with_file_options(&["judge"])]);
    let player = registry.player(&format!("reader:judge={}", file.display())).unwrap();
    fs::remove_file(file).unwrap();
    assert_eq!((contest(player).run().unwrap().games(), readings.load(Ordering::Relaxed)), (4, 1));
}

#[test]
fn a_script_that_changes_during_a_match_stops_it() {
    let folder = Folder::new();
    let (script, results) = (folder.file("bot.sh", format!("echo >> $0; {PASSER}")), folder.path("results"));
    assert_refused(contest(typed("stdio:sh FILE", &script)).results(&results).run(), "has changed since the run began");
    assert_eq!(fs::read_to_string(results).unwrap(), "");
}

#[test]
fn a_log_that_the_bot_writes_is_no_part_of_it() {
    for exists in [false, true] {
        let folder = Folder::new();
        let script = folder.file("bot.sh", format!("echo started >> $1; {PASSER}"));
        let log = if exists { folder.file("log", "old") } else { folder.path("log") };
        let arguments = [script, log].map(|path| path.display().to_string());
        for games in [2, 4] {
            let bot = Player::outside("bot", Protocol::Stdio, "sh", &arguments);
            assert_eq!(contest(bot).games(games).results(folder.path("results")).run().unwrap().games(), games);
        }
        assert_eq!(Report::read(&[folder.path("results")]).unwrap().contests().count(), 1);
    }
}
