//! Mistakes so plain that any weights find them.

use std::iter::repeat_n;

use generals_game::{Action, Game, Reply, Rules};
use generals_map::{Direction, Move, Seat, Tile};
use generals_replay::Replay;
use generals_review::{Habit, MistakeKind, Review, Reviewer};
use generals_testkit::{assert_refused, position};

/// Seat `a` can kill at once, and `b` in three turns.
const RACE: &str = "
    turn: 100
    aG1 .  .  b60 .
    .   .  .  .   .
    a1  a1 a1 a30 bG9";

fn go(row: usize, column: usize, direction: Direction) -> Action {
    Move::new(Tile::new(row, column), direction).into()
}

fn walk_left(row: usize, from: usize) -> impl Iterator<Item = Action> {
    (1..=from).rev().map(move |column| go(row, column, Direction::Left))
}

/// The game in which `a` begins with `ours` and then passes, while `b` plays `theirs`. Any other seat passes.
fn game(start: &str, ours: &[Action], theirs: impl Iterator<Item = Action>) -> Replay {
    let mut game = Game::new(Rules::default(), position(start));
    let mut replay = Replay::begin(&game, |seat| seat.to_string(), None);
    for (turn, action) in theirs.enumerate() {
        let mut replies = [Reply::Action(Action::Pass); 8];
        replies[..2].copy_from_slice(&[ours.get(turn).copied().unwrap_or_default(), action].map(Reply::Action));
        replay.referee(&mut game, &replies, Vec::new());
    }
    replay
}

fn reviewer() -> Reviewer {
    Reviewer::default().playouts(8).horizon(10)
}

fn review(replay: &Replay) -> Review {
    reviewer().review(replay, Seat::A).unwrap()
}

#[test]
fn a_kill_that_was_passed_over_costs_the_game() {
    let found = review(&game(RACE, &[], walk_left(0, 3)));
    let [mistake] = &found.mistakes[..] else { panic!("{found:?}") };
    assert_eq!((mistake.played, mistake.better), (Action::Pass, go(2, 3, Direction::Right)));
    assert_eq!(mistake.kind, MistakeKind::MissedKill);
    assert!(mistake.cost > 90.0 && mistake.summary.contains("a kill in only 0 of 8"), "{mistake:?}");
}

#[test]
fn taking_the_kill_is_no_mistake() {
    let found = review(&game(RACE, &[go(2, 3, Direction::Right)], walk_left(0, 3)));
    assert_eq!((found.mistakes, found.bad_luck, found.downfall), (vec![], vec![], None));
}

/// Seat `a` is far ahead, and its stack stands beside its general.
fn raid(top_row: &str) -> String {
    let (road, land) = (". ".repeat(9), "a1 ".repeat(6));
    format!("turn: 100 \n {top_row} \n a200 M M {road} \n {land} . . . . . . \n aC1 aC1 aC1 M . . . . . . b1 bG1")
}

#[test]
fn a_strike_in_plain_sight_that_was_not_met_is_a_missed_defence() {
    let found = review(&game(&raid("aG1 a1 a1 b40 . . . . . . . ."), &[], walk_left(0, 3)));
    assert_eq!(found.mistakes[0].kind, MistakeKind::MissedDefence, "{found:?}");
    assert_eq!(found.mistakes[0].better, go(1, 0, Direction::Up));
}

#[test]
fn a_game_of_eight_seats_is_reviewed() {
    let others: String = "cdefgh".chars().flat_map(|seat| [seat, 'G', '1', ' ']).collect();
    let start = format!("turn: 130 \n aG1 a1 b40 bG1 M M \n a300 M M M M M \n M M M M M M \n {others}");
    let found = review(&game(&start, &[], walk_left(0, 2)));
    assert_eq!(found.mistakes[0].kind, MistakeKind::MissedDefence, "{found:?}");
}

#[test]
fn a_kill_that_only_the_fog_made_possible_is_bad_luck() {
    // The general of b is bare, as its army stands far off. Seat a has every reason to expect that army at home.
    let start = "
        turn: 100
        aG1 .  .  .  b300 .  .  .  .  .  .  .
        M   M  M  M  M    M  M  M  M  M  M  M
        a1  a1 a1 a1 a1   a1 a1 a9 b1 b1 bG1 M";
    let found = review(&game(start, &[], walk_left(0, 4)));
    assert_eq!((found.mistakes.len(), found.bad_luck.len()), (0, 1), "{found:?}");
}

#[test]
fn a_long_wait_is_one_mistake_and_a_habit() {
    let row = ". ".repeat(12);
    let start = format!("turn: 60 \n aG40 {row} . \n . {row} . \n . {row} . \n . {row} . \n . {row} bG40");
    let tour = walk_left(4, 13).take(9).chain([go(4, 4, Direction::Up)]);
    let tour = tour.chain((4..13).map(|column| go(3, column, Direction::Right))).chain(repeat_n(Action::Pass, 15));
    let idle = reviewer().horizon(20).review(&game(&start, &[], tour), Seat::A).unwrap();
    let [mistake] = &idle.mistakes[..] else { panic!("{idle:?}") };
    assert_eq!((mistake.turn, mistake.turns), (60, 34));

    let killed = review(&game(RACE, &[], walk_left(0, 3)));
    let habits = Habit::of(&[idle, killed.clone(), killed]);
    assert_eq!((habits[0].kind, habits[0].worst_review), (MistakeKind::MissedKill, 1));
    assert_eq!(habits.iter().map(|habit| habit.count).sum::<usize>(), 3);
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let replay = game(&raid("aG1 a1 a1 b40 . . . . . . . ."), &[], walk_left(0, 3));
    let on =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| review(&replay));
    assert_eq!(on(1), on(3));
}

#[test]
fn what_if_compares_an_action_with_the_one_played() {
    let (replay, kill) = (game(RACE, &[], walk_left(0, 3)), go(2, 3, Direction::Right));
    let answer = reviewer().what_if(&replay, Seat::A, 101, kill).unwrap();
    assert!(answer.tried.mean > 99.0 && answer.gain.mean > 0.0, "{answer:?}");
    assert!((answer.tried.mean - answer.played.mean - answer.gain.mean).abs() < 0.01, "{answer:?}");
    assert!(reviewer().cost(&replay, Seat::A, 100..103).unwrap().mean > 99.0);

    assert_refused(reviewer().what_if(&replay, Seat::A, 103, kill), "it played from turn 100 until turn 103");
    assert_refused(reviewer().what_if(&replay, Seat::B, 100, kill), "seat b cannot do that");
    assert_refused(reviewer().what_if(&replay, Seat::A, 100, go(40, 40, Direction::Up)), "seat a cannot do that");
    assert_refused(reviewer().review(&replay, Seat::new(2).unwrap()), "no seat c");
}
