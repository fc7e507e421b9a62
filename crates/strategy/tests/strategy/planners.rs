//! A position for each planner, played out.

use generals_game::{Action, Agent, Game, Observation, Release, Rules};
use generals_map::{Direction, Move, Seat, Terrain, Tile};
use generals_testkit::{position, scenarios};

use crate::{explained, fast};

/// What came of a position, and the names of the plans followed.
struct Played {
    game: Game,
    plans: Vec<String>,
}

impl Played {
    /// Plays for `turns` without fog, against a seat whose largest stack walks `marching`, or stands still.
    fn out(text: &str, rules: Rules, turns: u32, marching: Option<Direction>) -> Self {
        let (mut game, mut human, mut plans) = (Game::new(rules, position(text)), fast().build(), Vec::new());
        human.start(&game.info(Seat::A));
        while plans.len() < turns as usize && game.outcome().is_none() {
            let (action, explanation) = explained(&mut human, &Observation::new(game.board().clone()));
            let stack = game.board().land(Seat::B).iter().max_by_key(|&tile| game.board().army(tile));
            let reply: Action = stack.zip(marching).map(|(from, way)| Move::new(from, way)).into();
            game.step(&[action, reply]);
            plans.push(explanation.plan);
        }
        Self { game, plans }
    }

    fn quietly(text: &str, turns: u32) -> Self {
        Self::out(text, Rules::default(), turns, None)
    }

    #[track_caller]
    fn by(self, plan: &str) -> Game {
        assert!(self.plans.iter().any(|name| name == plan), "{:?}", self.plans);
        self.game
    }
}

fn winner(game: &Game) -> Option<Seat> {
    game.outcome().and_then(|outcome| outcome.winner)
}

#[test]
fn solves_every_tactical_scenario() {
    let failures: Vec<String> =
        scenarios::all().iter().flat_map(|scenario| scenario.failures(generals_strategy::Human::default)).collect();
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n\n"));
}

#[test]
fn kills_instead_of_taking_free_land() {
    let text = "
        turn: 60
        .    .    .   .
        aG2  a20  b1  bG5
    ";
    assert_eq!(winner(&Played::quietly(text, 2).by("kill")), Some(Seat::A));
}

#[test]
fn brings_army_home_ahead_of_an_attacker() {
    let text = "
        turn: 60
        a30  a1  aG2  a1  a1  a1  b25  b1  bG9
        .    M   M    M   M   M   M    M   M
    ";
    assert!(Played::out(text, Rules::default(), 6, Some(Direction::Left)).by("defend").is_alive(Seat::A));
}

#[test]
fn intercepts_a_raider_that_is_no_threat_to_the_general() {
    let text = "
        turn: 90
        a1    a1  a1  a1  a1   a1  a1  b14  b1  bG9
        M     M   M   M   a15  M   M   M    M   M
        aG50  M   M   M   a1   M   M   M    M   M
    ";
    let game = Played::out(text, Rules::default(), 8, Some(Direction::Left)).by("intercept");
    assert!((0..4).all(|col| game.board().is_mine(Tile::new(0, col))), "{:?}", game.board());
}

#[test]
fn gathers_small_tiles_into_a_raid_that_ends_by_the_bonus() {
    let text = "
        turn: 130
        a3   a3  a3  a1  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  bG3
        aG3  a3  a3  M   M   M   M   M   M   M   M   M   M   M   M   M   M   M   M   M
    ";
    let game = Played::quietly(text, 20).by("gather");
    assert!(game.scores()[Seat::A].land >= 11, "{:?}", game.board());
}

#[test]
fn strikes_with_army_from_all_over_its_land() {
    let text = "
        turn: 100
        a9   a9  a9  a9  a1  a1  a1  a1  a1  a1  b1  b1  bG40
        a9   a9  a9  a9  M   M   M   M   M   M   b2  b2  b2
        aG9  a9  a9  a9  M   M   M   M   M   M   b2  b2  b2
    ";
    assert_eq!(winner(&Played::quietly(text, 30).by("strike")), Some(Seat::A));
}

#[test]
fn storms_a_castle_that_blocks_the_only_route() {
    let game = Played::quietly("turn: 100 \n aG30 a20 C45 . . . . . bG9", 3).by("castle");
    assert!(game.board().is_mine(Tile::new(0, 2)));
}

#[test]
fn takes_a_castle_only_while_it_can_still_meet_the_enemy() {
    let owns_castle_against = |stack: u32| {
        let text = format!("turn: 300 \n C40 aG150 a1 a1 a1 a1 a1 a1 a1 a1 a1 a1 a1 a1 M b{stack} bG5");
        Played::quietly(&text, 3).game.board().is_mine(Tile::new(0, 0))
    };
    assert!(owns_castle_against(5));
    assert!(!owns_castle_against(400));
}

#[test]
fn builds_where_the_rules_allow_it() {
    let text = "turn: 300 \n a90 a1 a1 a1 a1 a1 a1 aG40 a1 a1 a1 a1 a1 a1 a1 a1 M bG5";
    let game = Played::out(text, Rules::league(Release::V0_7, 2, true), 1, None).by("build");
    assert_eq!(game.board()[Tile::new(0, 0)].terrain(), Terrain::Castle);
}

#[test]
fn stops_gathering_once_its_stack_is_large_enough() {
    let text = "turn: 1000 \n aG9 a9 a9 a9 a9 a9 a900 . . M bG5";
    assert_eq!(Played::quietly(text, 2).game.scores()[Seat::A].land, 9);
}

#[test]
fn recalls_idle_army_when_there_is_nothing_to_take() {
    let game = Played::quietly("turn: 145 \n a9 a1 a1 aG1 M bG90", 3).by("recall");
    assert!(game.board().army(Tile::new(0, 3)) >= 9, "{:?}", game.board());
}
