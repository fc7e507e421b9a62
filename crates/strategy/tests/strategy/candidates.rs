//! What the judge is offered and told. Each plan is forced on the bot, so no test here depends on the weights.

use std::sync::mpsc;

use generals_game::{Action, Agent, Effort, Game, Rules};
use generals_map::{Direction, Move, Seat, Tile};
use generals_strategy::{Builder, Candidate, Decision, Human};
use generals_testkit::position;

use crate::{explained, fast};

/// Plays for `turns` against an enemy that passes, choosing a plan called `name` whenever there is one.
fn following(name: &'static str, text: &str, turns: u32) -> Game {
    let (mut game, mut human) = (Game::new(Rules::default(), position(text)), fast().build());
    human.oversee(move |decision, _| decision.candidates().iter().position(|it| it.plan().name == name).unwrap_or(0));
    human.start(&game.info(Seat::A));
    for turn in 0..turns {
        let (action, explanation) = explained(&mut human, &game.observe(Seat::A));
        assert!(turn > 0 || explanation.plan == name, "it began with {}", explanation.plan);
        game.step(&[action, Action::Pass]);
    }
    game
}

/// The bot's last decision, when it only watches while the seats play `script`.
fn decision_after(bot: Builder, text: &str, script: &[&[Action]]) -> (Human, Decision) {
    let (mut game, mut human) = (Game::new(Rules::default(), position(text)), bot.build());
    let (sender, decisions) = mpsc::channel();
    human.oversee(move |decision, _| sender.send(decision.clone()).map_or(0, |()| 0));
    human.start(&game.info(Seat::A));
    for actions in script {
        human.observe(&game.observe(Seat::A));
        game.step(actions);
    }
    explained(&mut human, &game.observe(Seat::A));
    (human, decisions.try_recv().unwrap())
}

fn shared((human, decision): &(Human, Decision), name: &str) -> f32 {
    decision.features().shared[human.feature_names().shared.iter().position(|it| it == name).unwrap()]
}

const STANDOFF: &str = "
    turn: 110
    aG40  a1  a1   a1  b1   b1  b1  b1
    a1    a1  a20  a1  b1   b1  b1  bG30
    a1    a1  M    a1  b25  b1  b1  b1
";

#[test]
fn a_stack_near_an_enemy_stack_may_step_every_open_way_and_wait_only_while_that_moves() {
    let steps = |script: &[&[Action]]| {
        let (_, decision) = decision_after(fast(), STANDOFF, script);
        let plans = decision.candidates().iter().map(Candidate::plan).filter(|plan| plan.name == "step");
        plans.map(|plan| plan.actions[0]).collect::<Vec<Action>>()
    };
    let ways = [Direction::Up, Direction::Left, Direction::Right].map(|way| Move::new(Tile::new(1, 2), way).into());
    let standing = steps(&[]);
    assert!(standing.len() == 3 && ways.iter().all(|way| standing.contains(way)), "{standing:?}");
    assert!(steps(&[&[Action::Pass, Move::new(Tile::new(2, 4), Direction::Up).into()]]).contains(&Action::Pass));
}

#[test]
fn a_castle_is_emptied_into_the_largest_stack() {
    let game = following("join", "turn: 110 \n aG2 a1 aC20 a1 a1 a30 a1 . . . b1 bG9", 3);
    assert_eq!(game.board().army(Tile::new(0, 5)), 49);
}

#[test]
fn an_advance_takes_the_land_towards_the_enemy() {
    let game = following("advance", "turn: 110 \n . . . aG30 a12 b1 b1 b1 b1 b1 b1 b1 b1 b1 b1 b1 bG90", 4);
    assert!(game.board().is_mine(Tile::new(0, 7)));
}

#[test]
fn it_notices_that_its_neighbour_fights_a_third_seat() {
    let text = "turn: 110 \n aG9 a3 b1 bG30 b1 b20 c25 c1 cG30 \n a3 . . . . . . . .";
    let attack = [Action::Pass, Move::new(Tile::new(0, 5), Direction::Right).into()];
    let [peace, war] = [&[][..], &attack].map(|actions| decision_after(fast(), text, &[actions]));
    assert!(shared(&peace, "target_fights_others") == 0.0 && shared(&war, "target_fights_others") > 0.3);
    assert!(shared(&war, "target_fights_us") == 0.0);
}

#[test]
fn the_leading_plans_are_played_on_and_in_more_worlds_at_more_effort() {
    let text = "
        turn: 110
        aG9  a3  a1   a1  b1  b1  b3  b1  b1  b9
        a3   a2  a20  a1  b1  b1  b1  b1  b4  b1
        .    .   .    a1  b2  b1  b1  b1  b1  bG9
    ";
    let [fast, league] = [Effort::FAST, Effort::LEAGUE].map(|effort| {
        let (human, decision) = decision_after(Human::builder().effort(effort), text, &[]);
        let column = human.feature_names().row.iter().position(|name| name == "four_turns_on").unwrap();
        decision.features().rows.iter().map(|row| row[column]).collect::<Vec<f32>>()
    });
    for gaps in [&fast, &league] {
        assert!(gaps.iter().any(|&gap| gap > 0.0) && gaps.iter().any(|&gap| gap < 0.0), "{gaps:?}");
    }
    assert_ne!(fast, league);
}
