//! Two allies, played out in the engine. Most positions are also played by a team that neither talks nor coordinates.

use std::sync::mpsc::{Sender, channel};

use generals_game::{Action, Agent, Explanation, Game, Release, Signal, Turn, Variant};
use generals_map::{Budget, Direction, Move, Seat, Side, Tile};
use generals_strategy::{Goal, Human, Plan, Planner, Priority, Proposals, Situation};
use generals_team::{Message, Note, Operation};
use generals_testkit::position;

use crate::{Script, fast, fixed_judge, play};

const A: Seat = Seat::A;
const B: Seat = Seat::B;
const C: Seat = Seat::new(2).unwrap();

fn still() -> impl Agent {
    Script(|_: &mut Turn<'_>| Action::Pass)
}

/// Walks its largest stack in one direction.
fn marcher(way: Direction) -> impl Agent {
    Script(move |turn: &mut Turn<'_>| {
        let board = &turn.observation().board;
        board.tiles_of(Side::Mine).iter().max_by_key(|&tile| board.army(tile)).map(|from| Move::new(from, way)).into()
    })
}

fn talking() -> Human {
    fast().build()
}

fn silent() -> Human {
    fast().without("team").unwrap().build()
}

/// A game of `a` and `b` against `c`.
fn game(text: &str) -> Game {
    Game::new(Variant::TwoVsTwo.rules(Release::V0_7), position(&format!("teams: x x y\n{text}")))
}

fn played(text: &str, ally: fn() -> Human, mut enemy: impl Agent, turns: u32) -> Game {
    let mut game = game(text);
    play(&mut game, &mut [&mut ally(), &mut ally(), &mut enemy], turns);
    game
}

const RAID: &str = "
    turn: 60
    cG1  M  c40  a1   a1   a1   a1   a1   aG3
    M    M  M    M    M    M    M    M    b1
    .    .  .    .    .    .    .    .    b1
    .    .  .    .    .    .    .    bG5  b40
";

#[test]
fn rescues_the_general_of_an_ally_that_cannot_hold() {
    assert!(played(RAID, talking, marcher(Direction::Right), 8).is_alive(A));
    // A learnt judge may send its stack that way unasked.
    let silent = || fast().judge(fixed_judge()).without("team").unwrap().build();
    assert!(!played(RAID, silent, marcher(Direction::Right), 8).is_alive(A));
}

#[test]
fn rescues_a_stranger_who_says_nothing() {
    let mut game = game(RAID);
    play(&mut game, &mut [&mut still(), &mut talking(), &mut marcher(Direction::Right)], 8);
    assert!(game.is_alive(A));
}

#[test]
fn strikes_together_at_a_general_that_holds_against_either() {
    let text = "
        turn: 110
        aG145  a1  a1  a1  a1  cG200  b1  b1  b1  b1  bG145
    ";
    assert!(!played(text, talking, still(), 12).is_alive(C));
    let mut alone = game(text);
    play(&mut alone, &mut [&mut talking(), &mut still(), &mut still()], 12);
    assert!(alone.is_alive(C));
}

#[test]
fn joins_a_strike_at_a_general_but_no_other_operation() {
    let game = game("turn: 110 \n aG45 a1 cG60 b1 bG45 b1 C45");
    let is_echoed = |goal, col| {
        let offer = Note::Operation(Operation::new(goal, Tile::new(0, col), 115, A));
        let line = Message::new(109, vec![offer.clone()]).encode(game.board().size()).unwrap();
        let (mut human, observation, inbox) = (talking(), game.observe(B), [Signal::team_chat(A, &line)]);
        let mut explanation = Explanation::default();
        human.start(&game.info(B));
        human.observe(&observation);
        human.act(&mut Turn::new(&observation).with_inbox(&inbox).explained_in(&mut explanation));
        explanation.notes.contains(&format!("to its ally: {offer}"))
    };
    let (strike, castle) = (generals_team::Goal::General(C), generals_team::Goal::Castle);
    assert_eq!([is_echoed(strike, 2), is_echoed(strike, 3), is_echoed(castle, 6)], [true, false, false]);
}

#[test]
fn opens_without_a_collision() {
    let text = "
        M  M  M  M    .  .  .  .    M  M  M  M  M  M  M
        M  M  M  M    .  .  .  .    M  M  M  M  M  M  M
        .  .  .  aG1  .  .  .  .  bG1  .  .  .  M  M  M
        .  .  .  .    .  .  .  .    .  .  .  .  M  M  M
        .  .  .  .    .  .  .  .    .  .  .  .  M  M  M
        .  .  .  .    .  .  .  .    .  .  .  .  M  M  M
        .  .  .  .    .  .  .  .    .  .  .  .  M  M  cG1
    ";
    let trespasses = |ally: fn() -> Human| {
        let game = played(text, ally, still(), 50);
        let beyond = |seat: Seat| game.board().land(seat).iter().filter(|tile| (tile.col() < 6) != (seat == A)).count();
        (beyond(A) + beyond(B), game.scores()[A].land.min(game.scores()[B].land))
    };
    let (strays, least_land) = trespasses(talking);
    assert!(strays == 0 && least_land >= 23, "{strays} {least_land}");
    assert!(trespasses(silent).0 > 0);
}

#[test]
fn follows_the_ping_of_a_person() {
    let text = "
        turn: 60
        cG1  M  .  .  .  .  .  .  .  aG30  M  bG1
        M    M  .  .  .  .  .  .  .  a1    M  M
        M    M  .  .  .  .  .  .  .  a1    .  20
    ";
    let (mut game, corner) = (game(text), Tile::new(2, 11));
    let mut person = Script(|turn: &mut Turn<'_>| {
        if turn.observation().turn() == 60 {
            turn.ping(corner);
        }
        Action::Pass
    });
    let mut deaf = game.clone();
    play(&mut game, &mut [&mut talking(), &mut person, &mut still()], 16);
    play(&mut deaf, &mut [&mut silent(), &mut person, &mut still()], 16);
    assert_eq!([game, deaf].map(|game| game.board().is_mine(corner)), [true, false]);
}

/// Reports how much more land to the left is worth than land to the right, and whether a defence is planned.
struct Probe(Sender<(f32, bool)>);

impl Planner for Probe {
    fn name(&self) -> &'static str {
        "probe"
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _: &mut Budget) {
        let [left, right] = [6, 12].map(|col| situation.values()[Tile::new(0, col)]);
        let defends_home = |plan: &Plan| plan.priority == Priority::Defence && plan.goal == Goal::Rally;
        self.0.send((left - right, proposals.plans().iter().any(defends_home))).unwrap();
    }
}

#[test]
fn acts_on_what_its_ally_tells_it_of_the_enemy_and_not_on_a_forgery() {
    let game = game(
        "
        turn: 60
        .    .  .  .  .  .  .  .  a9  aG20  a1  .  .  .  .  .  .  .  cG60
        M    M  M  M  M  M  M  M  M   bG1   M   M  M  M  M  M  M  M  M
        ",
    );
    let observation = game.observe(A);
    let probe = |from: Seat, note: Note| {
        let line = Message::new(59, vec![note]).encode(game.board().size()).unwrap();
        let (sender, report) = channel();
        let mut human = fast().with(Probe(sender)).build();
        human.start(&game.info(A));
        human.observe(&observation);
        human.act(&mut Turn::new(&observation).with_inbox(&[Signal::team_chat(from, &line)]));
        report.try_recv().unwrap()
    };
    let leans_left = |from, col| probe(from, Note::General { seat: C, tile: Tile::new(0, col), percent: 100 }).0;
    assert!(leans_left(B, 0) > leans_left(B, 18));
    assert!(leans_left(C, 0).total_cmp(&leans_left(C, 18)).is_eq());
    let defends = |from| probe(from, Note::Sighting { seat: C, tile: Tile::new(0, 12), army: 28, turn: 59 }).1;
    assert_eq!([defends(B), defends(C)], [true, false]);
}
