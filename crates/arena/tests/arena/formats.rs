//! Version 1 of each stored format, as the first release wrote it.
//!
//! The files in `fixtures/v1` must never be edited: people have others like them, and every later release has to open
//! those. If a test here fails, mend the reader. A new version of a format gets a new folder.

use std::fs;
use std::time::Duration;

use generals_arena::tune::Tuning;
use generals_arena::{Bot, Cause, Conditions, Contest, Player, Protocol, Registry};
use generals_game::Variant;
use generals_review::{LossKind, Report};
use generals_sparring::Style;

use crate::{Folder, assert_refused, fixture, starting_from};

generals_game::parameters! {
    struct Params {
        /// How bold.
        daring = 0.5, 0.0..=1.0;
        /// How far.
        reach = 20.0, 0.0..=100.0;
    }
}

/// The players that the results and the checkpoint name. Neither is asked to play, as both files are complete.
fn players() -> (Player, Player) {
    let sitter = Bot::new("sitter", |_, seed| Ok(Style::Passive.agent(seed))).with_params(Params::table());
    let sitter = Registry::from_iter([sitter]).player("sitter:fog=off,reach=30").unwrap();
    (sitter, Player::outside("quitter", Protocol::Stdio, "./quitter", &[]))
}

fn conditions() -> Conditions {
    let mut conditions = starting_from("turn: 45\nteams: x x y y\naG9 bG9 . cG9 dG9", 60);
    conditions.variant = Variant::TwoVsTwo;
    conditions.seed = 7;
    conditions.deadline = Some(Duration::from_secs(9));
    conditions.chat_loss_percent = 25;
    conditions
}

fn contest() -> Contest {
    let (sitter, quitter) = players();
    Contest::between(sitter, quitter).under(conditions()).games(2)
}

fn tuning() -> Tuning {
    let (sitter, quitter) = players();
    Tuning::new(sitter, vec![quitter]).under(conditions()).steps(3).maps_per_step(1)
}

fn text_of(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

#[test]
fn results_of_version_1_are_reported_whole() {
    let report = Report::read(&[fixture("v1/results.jsonl")]).unwrap();
    let [standings] = report.contests().collect::<Vec<_>>()[..] else { panic!("there is one contest") };
    let [sitter, quitter] = standings.totals() else { panic!("there are two players") };
    assert_eq!((standings.games(), sitter.wins, quitter.losses), (2, 2, 2));
    assert_eq!(quitter.faults.keys().collect::<Vec<_>>(), [&Cause::Crash, &Cause::Nonsense]);
    let crash = &quitter.faults[&Cause::Crash].first;
    assert_eq!((crash.turn, crash.count, &*crash.detail), (55, 1, "ended with exit status: 3"));
    assert_eq!(crash.stderr, "out of ideas");

    let profile = &report.profiles()["quitter"];
    assert_eq!((profile.games, profile.habits.passes, profile.thinking.moves), (4, 44, 44));
    assert_eq!(profile.growth().map(|at| (at.turn, at.land, at.army)).collect::<Vec<_>>(), [(50, 1.0, 13.0)]);
    assert_eq!(profile.longest_idle.as_ref().map(|run| (run.at.turn, run.length)), Some((50, 6)));
    let loss = &profile.losses[0];
    assert_eq!((loss.kind, loss.at.turn), (LossKind::Forfeit, 55));
    assert!(loss.at.replay.as_ref().is_some_and(|replay| replay.starts_with("replays")));
}

#[test]
fn results_of_version_1_are_resumed_under_the_same_settings() {
    let (folder, text) = (Folder::new(), text_of("v1/results.jsonl"));
    let file = folder.file("results.jsonl", &text);
    assert_eq!(contest().results(&file).run().unwrap().totals()[0].wins, 2);
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}

#[test]
fn a_checkpoint_of_version_1_is_resumed_where_it_stood() {
    let folder = Folder::new();
    let search = tuning().checkpoint(folder.file("state", text_of("v1/tuning.json"))).run().unwrap();
    assert_eq!((search.steps(), Params::from(&search.best())), (3, Params { daring: 0.55, reach: 35.0 }));
    let [one, other] = search.trial().map(|table| Params::from(&table));
    assert!((one.reach.midpoint(other.reach) - 40.0).abs() < 0.01, "{one:?} and {other:?}");
}

#[test]
fn a_later_version_is_refused_by_name_whatever_its_fields() {
    let (folder, cause) = (Folder::new(), "this is version 3, and the newest known is");
    let later = |format: &str| folder.file("later", format!(r#"{{"format":"{format}","version":3,"settings":0}}"#));
    assert_refused(Report::read(&[later("generals-result")]), cause);
    assert_refused(contest().results(later("generals-result")).run(), cause);
    assert_refused(tuning().checkpoint(later("generals-tuning")).run(), cause);
}
