use std::path::{Path, PathBuf};

use generals_arena::{Conditions, Contest, Keep, Player};
use generals_game::{Action, Game, Reply, Rules};
use generals_map::{Direction, Move, Tile};
use generals_replay::Replay;
use generals_review::{LossKind, Profile, Report};
use generals_sparring::Style;
use generals_testkit::files::Folder;
use generals_testkit::position;

const PASS: Reply = Reply::Action(Action::Pass);

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../replay/tests/fixtures").join(name)
}

fn go(col: usize, direction: Direction) -> Reply {
    Reply::Action(Move::new(Tile::new(0, col), direction).into())
}

/// The profiles of seats a and b, after a makes `replies` on a board of one row and b passes.
fn profiles(start: &str, replies: impl IntoIterator<Item = Reply>) -> [Profile; 2] {
    let mut game = Game::new(Rules::default(), position(start));
    let mut replay = Replay::begin(&game, |seat| seat.to_string(), None);
    replies.into_iter().for_each(|reply| replay.referee(&mut game, &[reply, PASS], Vec::new()));
    let folder = Folder::new();
    replay.save(&folder.path("replay.json")).unwrap();
    let report = Report::read(&[folder.path("")]).unwrap();
    ["a", "b"].map(|name| report.profiles()[name].clone())
}

fn march(columns: std::ops::Range<usize>) -> impl Iterator<Item = Reply> {
    columns.map(|col| go(col, Direction::Right))
}

#[test]
fn each_kind_of_move_is_counted() {
    let dithering = [PASS, go(0, Direction::Right), go(1, Direction::Left), go(0, Direction::Up)];
    let [a, _] = profiles("aG60 . b1 b1 bG5", dithering.into_iter().chain(march(0..4)));
    let habits = a.habits;
    assert_eq!([habits.turns, habits.passes, habits.moves], [8, 1, 7]);
    assert_eq!([habits.undone, habits.without_effect, habits.captures], [1, 1, 4]);
    assert_eq!([habits.strikes, habits.strike_kills], [1, 1]);
}

#[test]
fn a_strike_that_falls_short_is_no_kill() {
    let [a, _] = profiles("aG30 b1 bG40", march(0..2));
    assert_eq!([a.habits.strikes, a.habits.strike_kills], [1, 0]);
}

#[test]
fn holdings_are_sampled_after_the_land_bonus() {
    let [a, _] = profiles("turn: 49\naG5 aC2 a1 . bG1", [PASS]);
    let growth: Vec<_> = a.growth().map(|at| (at.turn, at.land, at.army, at.castles)).collect();
    assert_eq!(growth, [(50, 3.0, 13.0, 1.0)]);
}

/// The first turn and the length of the longest idle run of seat a.
fn longest_idle(start: &str, replies: impl IntoIterator<Item = Reply>) -> Option<(u32, u32)> {
    let [a, _] = profiles(start, replies);
    a.longest_idle.map(|run| (run.at.turn, run.length))
}

#[test]
fn waiting_is_idle_only_from_turn_fifty() {
    assert_eq!(longest_idle("aG1 . bG1", [PASS; 50]), None);
    assert_eq!(longest_idle("aG1 . bG1", [PASS; 53]), Some((50, 3)));
}

#[test]
fn pacing_up_and_down_is_idle_once_the_path_has_been_walked() {
    let there_and_back = || march(0..4).chain((1..=4).rev().map(|col| go(col, Direction::Left)));
    let replies = there_and_back().chain([PASS, go(0, Direction::Up)]).chain(there_and_back());
    assert_eq!(longest_idle("turn: 60\naG9 a1 a1 a1 a1 . bG1", replies), Some((64, 14)));
}

#[test]
fn a_new_path_a_capture_or_a_hit_ends_an_idle_run() {
    for next_to_the_general in ["a1", ".", "b90", "C90"] {
        let replies = [PASS, PASS, go(0, Direction::Right), PASS, PASS, PASS];
        assert_eq!(longest_idle(&format!("turn: 60\naG9 {next_to_the_general} bG1"), replies), Some((63, 3)));
    }
    let battering = [PASS, go(0, Direction::Right)].repeat(5);
    assert_eq!(longest_idle("turn: 60\naG9 b90 bG1", battering), Some((60, 1)));
}

#[test]
fn each_loss_is_classed() {
    let kinds = |profile: &Profile| profile.losses.iter().map(|loss| loss.kind).collect::<Vec<_>>();
    for (start, kind) in [
        ("aG20 . . bG2 b50", LossKind::KilledWhileAhead),
        ("aG20 . . bG2 b14", LossKind::NeverFoundGeneral),
        ("aG20 . . bG2 b1", LossKind::Outgrown),
        ("aG20 b1 . bG2 b14", LossKind::Outgrown),
    ] {
        let [a, b] = profiles(start, march(0..3));
        assert_eq!((kinds(&a), kinds(&b)), (vec![], vec![kind]), "{start}");
    }
    let [a, _] = profiles("aG20 . bG2", [Reply::Missed; 20]);
    assert_eq!((kinds(&a), a.losses[0].at.turn), (vec![LossKind::Forfeit], 19));
}

#[test]
fn every_seat_but_the_winners_has_a_loss_in_a_league_free_for_all() {
    let report = Report::read(&[fixture("ffa.json.gz")]).unwrap();
    let losses: Vec<_> = report.profiles().values().flat_map(|profile| &profile.losses).collect();
    assert_eq!(losses.len(), 3);
    assert!(losses.iter().all(|loss| loss.kind != LossKind::Forfeit));
}

#[test]
fn an_indented_replay_is_not_taken_for_torn_results() {
    let json: serde_json::Value =
        serde_json::from_str(&generals_files::read_text(&fixture("forfeit.json.gz")).unwrap()).unwrap();
    assert_eq!(Report::read(&[Folder::new().file("indented.json", format!("{json:#}"))]).unwrap().games(), 1);
}

#[test]
fn results_and_replays_tell_the_same_and_count_once_together() {
    let folder = Folder::new();
    let (results, replays) = (folder.path("results.jsonl"), folder.path("replays"));
    let sparring = |style: Style| Player::new(style.name(), move |seed| style.agent(seed));
    let mut conditions = Conditions::default();
    conditions.max_turns = Some(60);
    let contest = Contest::between(sparring(Style::Expander), sparring(Style::Random)).under(conditions).games(4);
    contest.results(&results).replays(&replays, Keep::All).run().unwrap();

    let told = |paths: &[&PathBuf]| {
        let report = Report::read(paths).unwrap();
        let profile = &report.profiles()["expander"];
        (report.games(), profile.habits, profile.growth().collect::<Vec<_>>())
    };
    assert_eq!(told(&[&results]).0, 4);
    assert_eq!(told(&[&results]), told(&[&replays]));
    assert_eq!(told(&[&results]), told(&[&replays, &results, &results]));
}
