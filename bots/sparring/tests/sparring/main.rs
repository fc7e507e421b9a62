//! The styles, judged by the games that they play.

use generals_game::{Game, Observation, Release, Rules, Turn, Variant};
use generals_map::{Army, MAX_ARMY, Seat, Side, Terrain};
use generals_sparring::Style;
use generals_testkit::arbitrary::{self, seeded};
use generals_testkit::position;
use proptest::prelude::*;

fn new_game(variant: Variant, seed: u64) -> Game {
    Game::new(variant.rules(Release::V0_7), variant.generate(Release::V0_7, seed))
}

/// Plays up to `turns` turns with `styles` in seat order.
fn play(mut game: Game, styles: &[Style], turns: u32) -> Game {
    let mut agents: Vec<_> = (0..).zip(styles).map(|(seed, style)| style.agent(seed)).collect();
    let mut agents: Vec<_> = agents.iter_mut().map(|agent| agent as _).collect();
    game.start(&mut agents);
    for _ in 0..turns {
        if game.outcome().is_none() {
            game.play_turn(&mut agents);
        }
    }
    game
}

fn winner(game: &Game) -> Option<Seat> {
    game.outcome().and_then(|outcome| outcome.winner)
}

/// Every style but `passive` and `random`.
fn planners() -> impl Iterator<Item = Style> {
    Style::ALL.into_iter().filter(|style| !matches!(style, Style::Passive | Style::Random))
}

#[test]
fn names_parse_back_and_a_wrong_one_lists_them() {
    for style in Style::ALL {
        assert_eq!(style.name().parse(), Ok(style));
    }
    assert!("hunted".parse::<Style>().unwrap_err().to_string().contains("builder, hunter"));
}

#[test]
fn the_same_seeds_give_the_same_game() {
    let [first, second] = [(); 2].map(|()| play(new_game(Variant::ffa(8).unwrap(), 1), &Style::ALL, 300));
    assert_eq!(first.board(), second.board());
}

#[test]
fn every_planner_opens_with_twenty_tiles() {
    for style in planners() {
        let land = |seed| play(new_game(Variant::Competition, seed), &[style], 50).scores()[Seat::A].land;
        let mean = (0..10).map(land).sum::<u32>() / 10;
        assert!(mean >= 20, "{style} has {mean}");
    }
}

#[test]
fn every_planner_kills_a_passive_opponent() {
    for style in planners() {
        for variant in [Variant::Competition, Variant::Castles] {
            assert_eq!(winner(&play(new_game(variant, 3), &[style], 2000)), Some(Seat::A), "{style} in {variant}");
        }
    }
}

#[test]
fn the_builder_and_the_economist_get_castles_in_both_variants() {
    for style in [Style::Builder, Style::Economist] {
        for variant in [Variant::Competition, Variant::Castles] {
            let game = play(new_game(variant, 2), &[style, style], 290);
            let board = game.board();
            let castles = board.tiles_where(|cell| cell.terrain() == Terrain::Castle) & board.tiles_of(Side::Mine);
            assert!(castles.len() >= 2, "{style} in {variant}: {board}");
        }
    }
}

#[test]
fn a_hunter_breaks_through_a_castle_that_blocks_the_only_way() {
    let board = position(
        "
        aG1  .  .  M    .  .  .
        .    .  .  C40  .  .  .
        .    .  .  M    .  .  bG1
        ",
    );
    assert_eq!(winner(&play(Game::new(Rules::default(), board), &[Style::Hunter], 2000)), Some(Seat::A));
}

#[test]
fn a_hunter_saves_its_general_from_a_stack_that_it_sees() {
    let board = position(
        "
        turn: 60
        a30  a1  aG2  a1  a1  b20  b1  b1  b1  bG90
        ",
    );
    assert!(play(Game::new(Rules::default(), board), &[Style::Hunter, Style::Rusher], 6).is_alive(Seat::A));
}

#[test]
fn without_fog_a_hunter_goes_straight_for_the_general() {
    for seed in 0..5 {
        let (mut game, mut hunter) = (new_game(Variant::Competition, seed), Style::Hunter.agent(seed));
        hunter.start(&game.info(Seat::A));
        while game.outcome().is_none() {
            let everything = Observation::new(game.board().clone());
            game.step(&[hunter.act(&mut Turn::new(&everything))]);
        }
        assert!(winner(&game) == Some(Seat::A) && game.turn() < 400, "seed {seed}, turn {}", game.turn());
    }
}

#[test]
fn no_army_on_the_scoreboard_is_too_large() {
    let mut observation = Observation::new(position("turn: 100\naG9 . . bG90"));
    for (_, score) in observation.scores.entries_mut() {
        score.army = Army::MAX;
    }
    for style in planners() {
        let action = style.agent(0).act(&mut Turn::new(&observation));
        assert!(action.as_move().is_some_and(|mv| observation.board.allows(Seat::A, mv)), "{style}: {action:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    #[ignore = "slow"]
    fn every_move_on_a_crowded_board_is_possible(
        board in prop_oneof![arbitrary::board(3..=7, 2..=4, 60), arbitrary::board(3..=7, 2..=4, MAX_ARMY)],
        style in proptest::sample::select(&Style::ALL),
        building in any::<bool>(),
    ) {
        let mut game = Game::new(Rules::league(Release::V0_7, board.teams().seat_count(), building), board);
        let (mut agent, mut opponent) = (style.agent(0), Style::Rusher.agent(1));
        game.start(&mut [&mut agent, &mut opponent]);
        for _ in 0..100 {
            let action = agent.act(&mut Turn::new(&game.observe(Seat::A)));
            prop_assert!(action.as_move().is_none_or(|mv| game.board().allows(Seat::A, mv)), "{action:?}");
            game.step(&[action, opponent.act(&mut Turn::new(&game.observe(Seat::B)))]);
        }
    }
}
