//! Two allies, played out in the engine. Most positions are also played by a team that neither talks nor coordinates.

use std::sync::mpsc::{Sender, channel};

use generals_game::{Action, Agent, Game, Release, Signal, Turn, Variant};
use generals_map::{Budget, Direction, Move, Seat, Side, Tile};
use generals_strategy::{Goal, Human, Plan, Planner, Priority, Proposals, Situation};
use generals_team::{Message, Note};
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
fn takes_a_castle_together_that_neither_could_take_alone() {
    let text = "
        turn: 60
        aG30  a1  a1  C45  b1  b1  bG30
        M     M   M   M    M   M   M
        M     M   M   M    M   M   M
        .     .   .   cG1  .   .   .
    ";
    let is_taken = |game: Game| game.board().is_friendly(Tile::new(0, 3));
    assert!(is_taken(played(text, talking, still(), 10)));
    assert!(!is_taken(played(text, silent, still(), 10)));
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
fn hands_its_army_to_the_nearer_ally_where_neither_could_break_through_alone() {
    let text = "
        turn: 110
        bG50  b1  b1  b1  b1  M   M   M    M   M
        M     M   M   M   b1  M   M   M    M   a1
        M     M   aG1 a50 a1  a1  a1  c60  c1  cG1
    ";
    let mut game = game(text);
    // Left to itself, `b` would see a forced kill over the army of `a`, and take that instead.
    let mut giver = fast().without("kill").unwrap().build();
    play(&mut game, &mut [&mut talking(), &mut giver, &mut still()], 24);
    assert_eq!((game.is_alive(C), game.kills(A)), (false, 1), "{}", game.board());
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
