//! Positions played out under fog. Each test asserts what came of it.

use generals_game::{Action, Agent, Game, Observation, Release, Rules, Turn};
use generals_map::{Direction, Move, Seat, Tile};
use generals_strategy::{Builder, Goal, Human};
use generals_testkit::{position, scenarios};

use crate::{Script, by_table, explained, fast, fixed_judge};

/// Plays for `turns` under fog, against a seat whose largest stack walks `marching`, or stands still.
pub(crate) fn played(bot: Builder, text: &str, rules: Rules, turns: u32, marching: Option<Direction>) -> Game {
    let (game, mut human) = (Game::new(rules, position(text)), bot.build());
    human.start(&game.info(Seat::A));
    played_on(game, human, turns, marching)
}

/// The same against a seat that stands still, once the bot has seen the whole board. Nothing else would tell it
/// where the general of a made-up map is.
pub(crate) fn played_knowingly(bot: Builder, text: &str, rules: Rules, turns: u32) -> Game {
    let (game, mut human) = (Game::new(rules, position(text)), bot.build());
    human.start(&game.info(Seat::A));
    human.observe(&Observation::new(game.board().clone()));
    played_on(game, human, turns, None)
}

fn played_on(mut game: Game, mut human: Human, turns: u32, marching: Option<Direction>) -> Game {
    for _ in 0..turns {
        let (action, _) = explained(&mut human, &game.observe(Seat::A));
        let stack = game.board().land(Seat::B).iter().max_by_key(|&tile| game.board().army(tile));
        let reply: Action = stack.zip(marching).map(|(from, way)| Move::new(from, way)).into();
        game.step(&[action, reply]);
    }
    game
}

pub(crate) fn quietly(text: &str, turns: u32) -> Game {
    played(fast(), text, Rules::default(), turns, None)
}

fn winner(game: &Game) -> Option<Seat> {
    game.outcome().and_then(|outcome| outcome.winner)
}

#[test]
#[ignore = "slow"]
fn solves_every_tactical_scenario() {
    let failures: Vec<String> =
        scenarios::all().iter().flat_map(|scenario| scenario.failures(Human::default)).collect();
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n\n"));
}

#[test]
fn kills_instead_of_taking_free_land() {
    let text = "
        turn: 60
        .    .    .   .
        aG2  a20  b1  bG5
    ";
    assert_eq!(winner(&played_knowingly(fast(), text, Rules::default(), 2)), Some(Seat::A));
}

#[test]
fn brings_army_home_ahead_of_an_attacker() {
    let text = "
        turn: 60
        a30  a1  aG2  a1  a1  a1  b25  b1  bG9
        .    M   M    M   M   M   M    M   M
    ";
    assert!(played(fast(), text, Rules::default(), 6, Some(Direction::Left)).is_alive(Seat::A));
}

#[test]
fn intercepts_a_raider_that_is_no_threat_to_the_general() {
    let text = "
        turn: 90
        a1    a1  a1  a1  a1   a1  a1  b14  b1  bG9
        M     M   M   M   a15  M   M   M    M   M
        aG50  M   M   M   a1   M   M   M    M   M
    ";
    let game = played(fast(), text, Rules::default(), 8, Some(Direction::Left));
    assert!((0..4).all(|col| game.board().is_mine(Tile::new(0, col))), "{:?}", game.board());
}

#[test]
fn fits_both_its_small_captures_and_a_raid_into_the_round() {
    let text = "
        turn: 542
        .   a2  M   M    M   M   M   M   M   M   M
        .   a2  a1  a20  b1  b1  b1  b1  b1  b1  M
        aG1 a1  M   M    M   M   M   M   M   M   bG30
    ";
    assert_eq!(quietly(text, 8).scores()[Seat::A].land, 14);
}

#[test]
fn gathers_small_tiles_into_a_raid_that_ends_by_the_bonus() {
    let text = "
        turn: 520
        a3   a3  a3  a3  a1  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  bG3
        a3   a3  a3  a3  M   M   M   M   M   M   M   M   M   M   M   M   M   M   M   M
        aG3  a3  a3  a3  M   M   M   M   M   M   M   M   M   M   M   M   M   M   M   M
    ";
    let game = quietly(text, 30);
    assert!(game.scores()[Seat::A].land >= 19, "{:?}", game.board());
}

#[test]
fn strikes_with_army_from_all_over_its_land() {
    let text = "
        turn: 100
        a9   a9  a9  a9  a1  a1  a1  a1  a1  a1  b1  b1  bG40
        a9   a9  a9  a9  M   M   M   M   M   M   b2  b2  b2
        aG9  a9  a9  a9  M   M   M   M   M   M   b2  b2  b2
    ";
    assert_eq!(winner(&quietly(text, 30)), Some(Seat::A));
}

#[test]
fn stops_gathering_once_its_stack_is_large_enough() {
    let text = "turn: 1000 \n aG9 a9 a9 a9 a9 a9 a900 . . M bG5";
    assert_eq!(quietly(text, 2).scores()[Seat::A].land, 9);
}

#[test]
fn recalls_idle_army_when_there_is_nothing_to_take() {
    let game = quietly("turn: 145 \n a9 a1 a1 aG1 M bG90", 3);
    assert!(game.board().army(Tile::new(0, 3)) >= 9, "{:?}", game.board());
}

#[test]
fn goes_round_a_watched_front_to_the_general() {
    let text = "
        turn: 110
        aG30  a70  a1  b3  b3  b3  b3  b3  b3  b3  b3  b3  bG12
        .     .    M   b3  b3  b3  b3  b3  b3  b3  b3  M   .
        .     .    M   M   M   M   M   M   M   M   M   M   .
        .     .    .   .   .   .   .   .   .   .   .   .   .
    ";
    let without =
        |names: [&str; 2]| names.iter().fold(fast().judge(fixed_judge()), |bot, name| bot.without(name).unwrap());
    let game = played_knowingly(without(["kill", "strike"]), text, Rules::default(), 20);
    assert_eq!(winner(&game), Some(Seat::A));
    assert!(game.board().is_mine(Tile::new(3, 6)), "{:?}", game.board());
}

#[test]
fn goes_all_in_when_it_is_far_behind_on_production() {
    let text = "
        turn: 300
        a12   a12  a12  a12  a1  a1  a1  a1  a1  a1  b1  b1  bG40  bC1
        aG12  a12  a12  a12  M   M   M   M   M   M   M   M   M     bC1
    ";
    assert_eq!(winner(&quietly(text, 25)), Some(Seat::A));
}

#[test]
fn breaks_off_a_long_gather_for_a_tile_just_before_the_bonus() {
    let text = "
        turn: 548
        a4   a4  a4  a4  a1  a1  a1  a1  a1  a1  a1  a1  a1  b1  b1  bG30
        a4   a4  a4  a4  M   a2  M   M   M   M   M   M   M   b2  b2  b2
        aG9  a4  a4  a4  M   .   M   M   M   M   M   M   M   b2  b2  b2
    ";
    assert!(played(by_table(), text, Rules::default(), 2, None).board().is_mine(Tile::new(2, 5)));
}

#[test]
fn takes_the_land_beside_its_small_tiles_before_a_gather_empties_them() {
    let text = "
        turn: 500
        .    .   .   M   M   M   M   M   M   M   M   M   M   M   M
        a2   a2  a2  a3  a3  a3  a3  a1  b2  b2  b2  b2  b2  b40 bG9
        aG20 a3  a3  a3  a3  a3  a3  M   M   M   M   M   M   b2  b2
    ";
    let new_land = |game: &Game| (0..3).filter(|&col| game.board().is_mine(Tile::new(0, col))).count();
    assert_eq!(new_land(&played_knowingly(fast(), text, Rules::default(), 3)), 3);
}

#[test]
fn takes_a_tile_with_the_army_at_hand_while_the_rounds_plan_waits_for_growth() {
    let text = "
        turn: 70
        aG3  a1  a1  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  M  bG1
    ";
    assert!(quietly(text, 3).board().is_mine(Tile::new(0, 3)));
}

/// Our stack is on a road to `prize`, and the enemy's on another, 14 steps from our general: too far for a defence.
fn two_roads(stack_steps: usize, prize: &str) -> String {
    let ours: Vec<&str> = (1..20).map(|steps| if steps == stack_steps { "a45" } else { "a1" }).collect();
    let (prize, wall) = (format!("{prize} ").repeat(10), "M ".repeat(29));
    let theirs = format!("{} b40 M bG9 {}", "a1 ".repeat(12), "b1 ".repeat(15));
    format!("turn: 120 \n aG2 {} {prize} \n a1 {wall} \n {theirs}", ours.join(" "))
}

#[test]
fn keeps_its_stack_near_enough_to_meet_one_that_could_come() {
    let (mut game, mut human) = (Game::new(Rules::default(), position(&two_roads(12, "b1"))), fast().build());
    let wait = [Action::Pass; 12].into_iter();
    let walk = (1..=13)
        .rev()
        .map(|col| Move::new(Tile::new(2, col - 1), if col > 1 { Direction::Left } else { Direction::Up }));
    let mut attack = wait.chain(walk.chain([Move::new(Tile::new(1, 0), Direction::Up)]).map(Action::from));
    crate::play(&mut game, &mut [&mut human, &mut Script(|_: &mut Turn<'_>| attack.next().unwrap_or_default())], 27);
    assert!(game.is_alive(Seat::A), "{}", game.board());
}

#[test]
fn offers_to_walk_back_a_stack_that_has_gone_too_far() {
    // Our stack is 17 steps out on one road, and the enemy's 14 steps from our general on another.
    let (ours, theirs) =
        (format!("{} a45 a1 a1", "a1 ".repeat(16)), format!("{} b40 M bG9 b1 b1 b1 b1 b1", "a1 ".repeat(12)));
    let text = format!("turn: 120 \n aG2 {ours} \n a1 {} \n {theirs}", "M ".repeat(19));
    let (mut game, mut human) = (Game::new(Rules::default(), position(&text)), fast().build());
    human.oversee(|decision, _| decision.candidates().iter().position(|it| it.plan().goal == Goal::Rally).unwrap_or(0));
    crate::play(&mut game, &mut [&mut human], 3);
    assert!(game.board().army(Tile::new(0, 14)) >= 45, "{:?}", game.board());
}

#[test]
fn races_for_the_general_of_a_seat_that_has_surrendered() {
    let text = "turn: 200 \n cG2 M aG30 . . . b1 bG9";
    let mut game = Game::new(Rules::league(Release::V0_7, 3, false), position(text));
    assert!(game.surrender(Seat::B));
    crate::play(&mut game, &mut [&mut fast().build()], 12);
    assert_eq!(game.kills(Seat::A), 1, "{}", game.board());
}

#[test]
fn sends_out_the_half_of_a_garrison_that_is_not_needed() {
    let text = format!("turn: 310 \n {} aG60 a1 a1 a1 b30 M bG9", "b1 ".repeat(12));
    let game = played(by_table(), &text, Rules::default(), 12, None);
    assert!(game.scores()[Seat::A].land >= 14, "{}", game.board());
    let attacked = played(fast(), &game.board().to_string(), Rules::default(), 6, Some(Direction::Left));
    assert!(attacked.is_alive(Seat::A));
}

#[test]
fn goes_on_growing_beside_a_standing_stack_that_it_could_not_stop() {
    let text = "turn: 310 \n . . . . . a6 a2 aG2 a1 a1 a1 a1 a1 b200 M bG9";
    assert!(quietly(text, 5).board().is_mine(Tile::new(0, 0)));
}
