//! Fitting, on few games and cheap players.

use std::fs;
use std::sync::atomic::{AtomicU64, Ordering};

use generals_arena::{Player, Replay, Shard};
use generals_eval::Regime;
use generals_fit::{Batch, BranchSet, Exploration, Gift, Starts, Training, fit_evaluation};
use generals_game::{Effort, Variant};
use generals_map::{Board, Seat};
use generals_sparring::Style;
use generals_strategy::Judge;
use tempfile::TempDir;

const LEAST_EFFORT: Effort = Effort::new(1000);

fn pool() -> Vec<Player> {
    let styles = [Style::Hunter, Style::Raider, Style::Builder, Style::Expander];
    styles.map(|style| Player::new(style.name(), move |seed| style.agent(seed))).into()
}

fn duels(games: u64) -> [Batch; 1] {
    [Batch::new(Variant::Competition, games)]
}

#[test]
fn gifts_change_one_seat_by_what_they_say() {
    let board: Board = "C20 a12 aG30 a1 C25 b1 bG9".parse().unwrap();
    let given = |gift: Gift| gift.given(&board, Seat::A, false);
    assert_eq!(given(Gift::Fine(20)), "C20 a11 aG11 a1 C25 b1 bG9".parse().ok());
    assert_eq!(given(Gift::FreeCastle), "aC1 a12 aG30 a1 C25 b1 bG9".parse().ok());
    assert_eq!(given(Gift::PaidCastle), "aC1 a11 aG10 a1 C25 b1 bG9".parse().ok());
    assert_eq!(given(Gift::Fine(41)), None);
}

#[test]
#[ignore = "slow"]
fn fitted_weights_predict_held_out_games_better_than_a_coin() {
    let folder = TempDir::new().unwrap();
    let exploration = Exploration::new(folder.path(), &duels(150), 1);
    exploration.play(&pool(), Shard::WHOLE, |_| {}).unwrap();
    let fit = fit_evaluation(&exploration).unwrap();
    assert_eq!(fit.accuracy[0].games, 50);
    assert!(fit.accuracy[0].log_loss < 0.9 * 2_f64.ln(), "{:?}", fit.accuracy);
}

#[test]
#[ignore = "slow"]
fn shards_and_a_resumed_run_give_the_weights_of_one_run() {
    let [whole, parts] = [(); 2].map(|()| TempDir::new().unwrap());
    let [whole, parts] = [&whole, &parts].map(|folder| Exploration::new(folder.path(), &duels(6), 2));
    whole.play(&pool(), Shard::WHOLE, |_| {}).unwrap();
    parts.play(&pool(), Shard::new(2, 3).unwrap(), |_| {}).unwrap();
    assert!(fit_evaluation(&parts).is_err());
    let due = AtomicU64::new(0);
    parts.play(&pool(), Shard::WHOLE, |games| due.store(games, Ordering::Relaxed)).unwrap();
    assert_eq!(due.into_inner(), 4);
    assert_eq!(fit_evaluation(&parts).unwrap().weights, fit_evaluation(&whole).unwrap().weights);
}

#[test]
#[ignore = "slow"]
fn a_round_of_training_is_seeded_and_changes_only_the_regime_played() {
    let (mut training, judge) = (Training::new(&duels(2)), Judge::default());
    (training.effort, training.pool) = (LEAST_EFFORT, pool());
    let [first, again] = [(); 2].map(|()| training.round(&judge, 0, |_, _| {}).unwrap());
    assert_eq!(first, again);
    assert_ne!(first.section(Regime::Duel), judge.weights().section(Regime::Duel));
    assert!(first.section(Regime::Duel).iter().all(|weight| weight.is_finite()));
    assert_eq!(first.section(Regime::Teams), judge.weights().section(Regime::Teams));
}

#[test]
#[ignore = "slow"]
fn a_branch_set_gives_no_gain_to_the_judge_that_made_it_and_refuses_another_version() {
    let folder = TempDir::new().unwrap();
    let mut set = BranchSet::new(folder.path(), &duels(2), 3);
    (set.effort, set.others, set.turns) = (LEAST_EFFORT, 1, 3);
    set.record(Shard::WHOLE, |_| {}).unwrap();
    let gains = set.score(&Judge::default()).unwrap();
    assert!(gains.decisions > 20 && gains.random.points.abs() > 0.0, "{gains:?}");
    assert!(gains.judge.points.abs() < 0.01, "{gains:?}");

    let file = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    generals_arena::files::write(&file, br#"{"version": 2}"#).unwrap();
    assert!(set.score(&Judge::default()).unwrap_err().to_string().contains("version 2"));
}

/// Positions of three seats on each of `turns`, in which seat `a` is already out.
fn stored(folder: &TempDir, turns: &[u32]) -> Starts {
    let store = |turn: &u32| {
        let path = folder.path().join(format!("{turn}.txt"));
        let board = "bG9 b3 . . . c3 cG9\nb2 b2 . . . c2 c2\n. . . . . . .";
        fs::write(&path, format!("turn: {turn}\nrules: ffa-3\nmax-turns: {}\nkills: b\n{board}", turn + 30)).unwrap();
        path
    };
    Starts::load(turns.iter().map(store)).unwrap()
}

fn three_seats(games: u64) -> [Batch; 1] {
    [Batch::new(Variant::ffa(3).unwrap(), games)]
}

#[test]
fn held_out_games_go_on_from_positions_of_their_own() {
    let [positions, games] = [(); 2].map(|()| TempDir::new().unwrap());
    let exploration = Exploration::new(games.path(), &three_seats(6), 0);
    exploration.starting_from(stored(&positions, &[700, 701, 702, 703])).play(&pool(), Shard::WHOLE, |_| {}).unwrap();
    let mut paths: Vec<_> = fs::read_dir(games.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let turns: Vec<u32> = paths.iter().map(|path| Replay::load(path).unwrap().start().turn()).collect();
    assert_eq!(turns, [700, 701, 702, 703, 701, 702]);
}

#[test]
fn a_resumed_run_keeps_only_the_games_of_the_same_position() {
    let [positions, games] = [(); 2].map(|()| TempDir::new().unwrap());
    let due_from = |turn: u32| {
        let exploration = Exploration::new(games.path(), &three_seats(1), 0).starting_from(stored(&positions, &[turn]));
        let due = AtomicU64::new(0);
        exploration.play(&pool(), Shard::WHOLE, |games| due.store(games, Ordering::Relaxed)).unwrap();
        due.into_inner()
    };
    assert_eq!([700, 700, 701].map(due_from), [1, 0, 1]);
}

#[test]
fn the_judge_learns_and_branches_from_a_late_position() {
    let (folder, judge) = (TempDir::new().unwrap(), Judge::default());
    let mut training = Training::new(&three_seats(2));
    (training.effort, training.temperature, training.starts) = (LEAST_EFFORT, 0.05, stored(&folder, &[900]));
    assert_ne!(&training.round(&judge, 0, |_, _| {}).unwrap(), judge.weights());

    let mut set = BranchSet::new(folder.path(), &three_seats(1), 0).starting_from(training.starts);
    (set.effort, set.others, set.turns) = (LEAST_EFFORT, 1, 2);
    set.record(Shard::WHOLE, |_| {}).unwrap();
    assert!(set.score(&judge).unwrap().decisions > 0);
}

#[test]
fn a_position_that_no_game_could_use_is_refused() {
    let folder = TempDir::new().unwrap();
    let exploration = Exploration::new(folder.path(), &duels(1), 0).starting_from(stored(&folder, &[700]));
    let error = exploration.play(&pool(), Shard::WHOLE, |_| {}).unwrap_err().to_string();
    assert!(error.contains("700.txt") && error.contains("ffa-3"), "{error}");

    let over = folder.path().join("over.txt");
    fs::write(&over, "turn: 9\nmax-turns: 9\naG1 . bG1").unwrap();
    assert!(Starts::load([over]).unwrap_err().to_string().contains("turn cap"));
}
