//! A position for each planner, played out.

use generals_game::{Action, Agent, Game, Observation, Release, Rules};
use generals_map::{Direction, Move, Seat, Terrain, Tile};
use generals_strategy::Builder;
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
        Self::by_bot(fast(), text, rules, turns, marching)
    }

    fn by_bot(bot: Builder, text: &str, rules: Rules, turns: u32, marching: Option<Direction>) -> Self {
        let (mut game, mut human, mut plans) = (Game::new(rules, position(text)), bot.build(), Vec::new());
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
fn makes_its_small_captures_before_a_large_stack_sets_out() {
    let text = "
        turn: 542
        .   a2  M   M    M   M   M   M   M   M   M
        .   a2  a1  a20  b1  b1  b1  b1  b1  b1  M
        aG1 a1  M   M    M   M   M   M   M   M   bG30
    ";
    let early = Played::quietly(text, 2).game;
    assert_eq!((early.scores()[Seat::A].land, early.board().army(Tile::new(1, 3))), (8, 20), "{}", early.board());
    assert_eq!(Played::quietly(text, 8).game.scores()[Seat::A].land, 14);
}

#[test]
fn gathers_small_tiles_into_a_raid_that_ends_by_the_bonus() {
    let text = "
        turn: 520
        a3   a3  a3  a3  a1  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  b3  bG3
        a3   a3  a3  a3  M   M   M   M   M   M   M   M   M   M   M   M   M   M   M   M
        aG3  a3  a3  a3  M   M   M   M   M   M   M   M   M   M   M   M   M   M   M   M
    ";
    let game = Played::quietly(text, 30).by("gather");
    assert!(game.scores()[Seat::A].land >= 20, "{:?}", game.board());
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

#[test]
fn goes_round_a_watched_front_to_the_general() {
    let text = "
        turn: 110
        aG20  a70  a1  b3  b3  b3  b3  b3  b3  b3  b3  b3  bG12
        .     .    M   b3  b3  b3  b3  b3  b3  b3  b3  M   .
        .     .    M   M   M   M   M   M   M   M   M   M   .
        .     .    .   .   .   .   .   .   .   .   .   .   .
    ";
    let without = |names: [&str; 2]| names.iter().fold(fast(), |bot, name| bot.without(name).unwrap());
    let played = Played::by_bot(without(["kill", "strike"]), text, Rules::default(), 20, None);
    let game = played.by("flank");
    assert_eq!(winner(&game), Some(Seat::A));
    assert!(game.board().is_mine(Tile::new(3, 6)), "{:?}", game.board());
}

#[test]
fn takes_an_enemy_castle_that_is_weakly_held() {
    let text = "turn: 200 \n aG9 a9 a9 a1 bC12 M bG90";
    assert!(Played::quietly(text, 4).by("contest").board().is_mine(Tile::new(0, 4)));
}

#[test]
fn goes_all_in_when_it_is_far_behind_on_production() {
    let text = "
        turn: 300
        a12   a12  a12  a12  a1  a1  a1  a1  a1  a1  b1  b1  bG40  bC1
        aG12  a12  a12  a12  M   M   M   M   M   M   M   M   M     bC1
    ";
    assert_eq!(winner(&Played::quietly(text, 25).by("all-in")), Some(Seat::A));
}

#[test]
fn breaks_off_a_long_gather_for_a_tile_just_before_the_bonus() {
    let text = "
        turn: 548
        a9   a9  a9  a9  a1  a1  a1  a1  a1  a1  a1  a1  a1  b1  b1  bG30
        a9   a9  a9  a9  M   a2  M   M   M   M   M   M   M   b2  b2  b2
        aG9  a9  a9  a9  M   .   M   M   M   M   M   M   M   b2  b2  b2
    ";
    assert!(Played::quietly(text, 2).by("bonus").board().is_mine(Tile::new(2, 5)));
}

#[test]
fn takes_the_land_beside_its_small_tiles_before_a_gather_empties_them() {
    let text = "
        turn: 500
        .    .   .   M   M   M   M   M   M   M   M   M   M   M   M
        a2   a2  a2  a3  a3  a3  a3  a1  b2  b2  b2  b2  b2  b40 bG9
        aG9  a3  a3  a3  a3  a3  a3  M   M   M   M   M   M   b2  b2
    ";
    let new_land = |game: &Game| (0..3).filter(|&col| game.board().is_mine(Tile::new(0, col))).count();
    assert_eq!(new_land(&Played::quietly(text, 3).by("leaves")), 3);
    assert_eq!(new_land(&Played::by_bot(fast().without("leaves").unwrap(), text, Rules::default(), 3, None).game), 0);
}

#[test]
fn takes_a_tile_with_the_army_at_hand_while_the_rounds_plan_waits_for_growth() {
    let text = "
        turn: 70
        aG3  a1  a1  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  M  bG1
    ";
    assert!(Played::quietly(text, 3).by("expand").board().is_mine(Tile::new(0, 3)));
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
    let takes_the_prize = |bot: Builder| {
        let played = Played::by_bot(bot, &two_roads(12, "b1"), Rules::default(), 12, None);
        played.game.board().is_mine(Tile::new(0, 20))
    };
    assert!(!takes_the_prize(fast()));
    assert!(takes_the_prize(fast().without("cover").unwrap()));
}

#[test]
fn walks_back_a_stack_that_has_gone_too_far() {
    let game = Played::quietly(&two_roads(17, "."), 3).by("cover");
    assert!(game.board().army(Tile::new(0, 14)) >= 45, "{:?}", game.board());
}

#[test]
fn takes_free_land_while_the_game_is_young_and_gathers_once_it_is_not() {
    let free_land_taken = |turn: u32| {
        let text = format!(
            "turn: {turn}
            .    .   .   .   .   .   .   .   M   M   M   M   M   M   M   M   M   M   M   M
            aG2  a2  a2  a2  a2  a2  a2  a2  b2  b2  b2  b2  b2  b2  b2  b2  b2  b2  b2  bG9
            a2   a2  a2  a2  a2  a2  a2  a2  M   M   M   M   M   M   M   M   M   b2  b2  b2"
        );
        let game = Played::quietly(&text, 6).game;
        (0..8).filter(|&col| game.board().is_mine(Tile::new(0, col))).count()
    };
    let (young, old) = (free_land_taken(50), free_land_taken(600));
    assert!(young > old, "{young} tiles against {old}");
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
    let game = Played::quietly(&text, 12).by("sortie");
    assert!(game.scores()[Seat::A].land >= 14, "{}", game.board());
    let attacked = Played::out(&game.board().to_string(), Rules::default(), 6, Some(Direction::Left));
    assert!(attacked.game.is_alive(Seat::A));
}

#[test]
fn goes_on_growing_beside_a_standing_stack_that_it_could_not_stop() {
    let text = "turn: 310 \n . . . . . a6 a2 aG2 a1 a1 a1 a1 a1 b200 M bG9";
    assert!(Played::quietly(text, 5).game.board().is_mine(Tile::new(0, 0)));
}

#[test]
fn takes_a_castle_whose_price_is_a_trifle_even_when_behind() {
    let text = "turn: 900 \n C40 aG400 a1 a1 a1 a1 M b600 bG5";
    assert!(Played::quietly(text, 1).by("castle").board().is_mine(Tile::new(0, 0)));
}
