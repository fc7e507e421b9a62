//! A run's folder: shards, resuming, and what it refuses.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use generals_arena::{Player, Protocol, Shard};
use generals_eval::{Regime, Weights};
use generals_fit::{Progress, Run, Starts, Training};
use generals_sparring::Style;
use generals_strategy::{Human, Judge};
use tempfile::TempDir;

use crate::{cheap, duels, stored, three_seats};

type Change = fn(&mut Training);

/// Short games, which go on from a late position.
fn short(games: u64) -> Training {
    let mut training = cheap(&three_seats(games));
    training.starts = stored(&TempDir::new().unwrap(), &[700, 701]);
    training.pool = vec![Player::new("hunter", |seed| Style::Hunter.agent(seed))];
    training
}

fn latest(run: &Run) -> Weights {
    run.version(run.rounds().len() as u32).unwrap().weights().clone()
}

#[test]
fn shards_and_a_resumed_run_give_the_weights_of_one_run() {
    let [whole, parts] = [(); 2].map(|()| TempDir::new().unwrap());
    let mut run = short(3).open(whole.path()).unwrap();
    for _ in 0..2 {
        run.advance(false, |_| {}).unwrap();
        short(3).open(parts.path()).unwrap().record(Shard::new(2, 3).unwrap(), |_| {}).unwrap();
        let due = AtomicU64::new(0);
        let note = |progress| {
            if let Progress::Recording(_, games) = progress {
                due.store(games, Ordering::Relaxed);
            }
        };
        short(3).open(parts.path()).unwrap().advance(false, note).unwrap();
        assert_eq!(due.into_inner(), 2);
    }
    assert!(latest(&short(3).open(parts.path()).unwrap()) == latest(&run));
}

#[test]
fn a_round_changes_only_the_section_played_and_replaces_the_best_only_after_a_match() {
    let (folder, start) = (TempDir::new().unwrap(), Judge::default());
    let mut run = short(2).open(folder.path()).unwrap();
    assert_eq!(run.advance(false, |_| {}).unwrap().best, 0);
    assert!(run.best().unwrap().weights() == start.weights());
    let (new, old) = (latest(&run), start.weights());
    let is_changed = |regime| new.network(regime, Judge::CHOICE) != old.network(regime, Judge::CHOICE);
    assert!(is_changed(Regime::FreeForAll) && !is_changed(Regime::Duel));
    assert_eq!(new.section(Regime::Duel), old.section(Regime::Duel));
    assert!(new.section(Regime::FreeForAll).iter().filter(|&&weight| weight != 0.0).count() <= 200);
}

#[test]
fn the_variants_of_a_run_share_a_network_and_may_keep_their_tables() {
    let (folder, mut training) = (TempDir::new().unwrap(), short(2));
    let duel = folder.path().join("duel.txt");
    fs::write(&duel, "turn: 700\nmax-turns: 730\naG9 a3 . . . b3 bG9\na2 a2 . . . b2 b2").unwrap();
    stored(&folder, &[700]);
    training.starts = Starts::load([duel, folder.path().join("700.txt")]).unwrap();
    training.games.extend(duels(2));
    training.keeps_table = true;
    let mut run = training.open(&folder.path().join("run")).unwrap();
    run.advance(false, |_| {}).unwrap();
    let (new, start) = (latest(&run), Judge::default());
    let [duel, ffa] = [Regime::Duel, Regime::FreeForAll].map(|regime| new.network(regime, Judge::CHOICE));
    assert!(duel == ffa && duel != start.weights().network(Regime::Duel, Judge::CHOICE));
    assert!(Regime::ALL.iter().all(|&regime| new.section(regime) == start.weights().section(regime)));
}

#[test]
fn an_exploiter_never_meets_the_pool() {
    let games_of_the_pool = |exploits| {
        let (folder, mut training, games) = (TempDir::new().unwrap(), short(1), Arc::new(AtomicU64::new(0)));
        let count = Arc::clone(&games);
        training.pool = vec![Player::new("counted", move |seed| {
            count.fetch_add(1, Ordering::Relaxed);
            Style::Hunter.agent(seed)
        })];
        training.exploits = exploits;
        let run = training.open(folder.path()).unwrap();
        games.store(0, Ordering::Relaxed);
        run.record(Shard::WHOLE, |_| {}).unwrap();
        games.load(Ordering::Relaxed)
    };
    assert_eq!([false, true].map(|exploits| games_of_the_pool(exploits) > 0), [true, false]);
}

#[test]
fn a_run_with_other_settings_is_refused_by_their_name() {
    let folder = TempDir::new().unwrap();
    short(1).open(folder.path()).unwrap();
    let changes: [(&str, Change); 9] = [
        ("keep-table", |it| it.keeps_table = true),
        ("exploit", |it| it.exploits = true),
        ("seed", |it| it.seed = 1),
        ("step", |it| it.step = 1.0),
        ("pool", |it| it.pool.clear()),
        ("games", |it| it.games = three_seats(2).into()),
        ("starts", |it| it.starts = Starts::default()),
        ("bot", |it| *it = it.clone().for_bot(Human::builder)),
        ("from", |it| {
            let mut weights = it.judge.weights().clone();
            weights.section_mut(Regime::Teams)[0] += 1.0;
            it.judge = Judge::default().with_weights(weights).unwrap();
        }),
    ];
    for (name, change) in changes {
        let mut training = short(1);
        change(&mut training);
        let error = training.open(folder.path()).unwrap_err().to_string();
        assert!(error.contains(&format!("other settings: {name} is")), "{error}");
    }
}

#[test]
fn only_one_process_fits_in_a_folder() {
    let folder = TempDir::new().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| short(1).open(folder.path()).unwrap());
    first.advance(false, |_| {}).unwrap();
    assert!(second.advance(false, |_| {}).unwrap_err().to_string().contains("another run"));
}

#[test]
fn a_damaged_game_is_named() {
    let folder = TempDir::new().unwrap();
    let mut run = short(1).open(folder.path()).unwrap();
    run.record(Shard::WHOLE, |_| {}).unwrap();
    for file in fs::read_dir(folder.path().join("games/1")).unwrap() {
        let path = file.unwrap().path();
        fs::write(&path, &fs::read(&path).unwrap()[..99]).unwrap();
    }
    let error = run.advance(false, |_| {}).unwrap_err().to_string();
    assert!(error.contains(".boards") && error.contains("damaged"), "{error}");
}

#[test]
#[cfg(unix)]
fn a_dead_bot_in_the_pool_stops_a_run_before_it_begins() {
    let (folder, mut training) = (TempDir::new().unwrap(), short(1));
    training.pool.push(Player::outside("dead", Protocol::Stdio, "false", &[]));
    training.games = duels(1).into();
    training.starts = Starts::default();
    assert_eq!(training.open(folder.path()).unwrap_err().to_string(), "dead does not reply");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_position_that_no_game_could_use_is_refused() {
    let (folder, mut training) = (TempDir::new().unwrap(), cheap(&duels(1)));
    training.starts = stored(&folder, &[700]);
    let error = training.open(folder.path()).unwrap_err().to_string();
    assert!(error.contains("700.txt") && error.contains("ffa-3"), "{error}");

    let over = folder.path().join("over.txt");
    fs::write(&over, "turn: 9\nmax-turns: 9\naG1 . bG1").unwrap();
    assert!(Starts::load([over]).unwrap_err().to_string().contains("turn cap"));
}
