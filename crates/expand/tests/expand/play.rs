//! Plans played out in the engine.

use generals_expand::{Opening, PlanOption, RoundPlan, RoundPlanner};
use generals_game::{Game, Release, Rules, Variant};
use generals_map::growth::ROUND;
use generals_map::{Board, Budget, Move, Seat, Terrain, TileSet};

/// What the bot can spare in a turn at its `fast` effort.
pub(crate) const UNITS: u64 = 20_000;

pub(crate) fn league_game(seed: u64) -> Game {
    let (variant, release) = (Variant::Competition, Release::V0_7);
    Game::new(variant.rules(release), variant.generate(release, seed))
}

pub(crate) fn land(game: &Game) -> u32 {
    game.scores()[Seat::A].land
}

/// Steps with a move or a pass of seat `a`, while the others pass. A move must be legal.
#[track_caller]
pub(crate) fn step(game: &mut Game, mv: Option<Move>) {
    game.step(&[mv.into()]);
    assert_eq!(game.receipt(Seat::A).move_executed, mv.map(|_| true), "{mv:?} before\n{}", game.board());
}

/// The opponents' generals, whose fall would end a test early.
pub(crate) fn enemy_generals(board: &Board) -> TileSet {
    board.tiles_where(|cell| cell.terrain() == Terrain::General) - board.land(board.viewer())
}

/// The board after `options`, each of which must take exactly the tiles that it claims.
#[track_caller]
pub(crate) fn play_options(board: &Board, options: &[PlanOption]) -> Board {
    let mut game = Game::new(Rules::default(), board.clone());
    for option in options {
        assert!(game.turn() <= board.turn() + option.start(), "the options overlap");
        while game.turn() < board.turn() + option.start() {
            step(&mut game, None);
        }
        let before = game.board().land(Seat::A);
        option.moves().iter().for_each(|&mv| step(&mut game, Some(mv)));
        assert_eq!(game.board().land(Seat::A) - before, option.captures().iter().copied().collect());
    }
    game.board().clone()
}

/// Plays `opening` under fog until the land bonus.
pub(crate) fn play_opening(game: &mut Game, opening: &mut Opening) {
    while game.turn() < ROUND {
        let mv = opening.next_move(&game.observe(Seat::A).board, &mut Budget::new(UNITS));
        step(game, mv);
    }
}

#[derive(Debug, Default)]
struct Tally {
    land_at_50: u32,
    land_at_100: u32,
    passes: u32,
    reversals: u32,
}

/// Plays two rounds under fog against a passive opponent on each map, and returns the sums.
fn two_rounds(seeds: std::ops::Range<u64>) -> Tally {
    let mut tally = Tally::default();
    for mut game in seeds.map(league_game) {
        play_opening(&mut game, &mut Opening::new());
        tally.land_at_50 += land(&game);
        let mut previous: Option<RoundPlan> = None;
        for _ in 0..ROUND {
            let board = game.observe(Seat::A).board;
            let spared = enemy_generals(&board);
            let plan = RoundPlanner::new(&board).hold(&spared).after(&previous).solve(&mut Budget::new(UNITS)).unwrap();
            let (mv, last) = (plan.first_move(), previous.replace(plan).and_then(|plan| plan.first_move()));
            tally.passes += u32::from(mv.is_none());
            tally.reversals += u32::from(mv.zip(last).is_some_and(|(a, b)| (a.from, a.to()) == (b.to(), b.from)));
            step(&mut game, mv);
        }
        tally.land_at_100 += land(&game);
    }
    tally
}

#[test]
fn two_rounds_under_fog_take_sixty_tiles() {
    let tally = two_rounds(0..6);
    assert!(tally.land_at_50 >= 6 * 24 && tally.land_at_100 >= 6 * 60, "{tally:?}");
}

#[test]
#[ignore = "plays 100 games"]
fn a_hundred_games_average_sixty_tiles_and_waste_few_moves() {
    let tally = two_rounds(7000..7100);
    println!("sums over 100 games: {tally:?}");
    assert!(tally.land_at_50 >= 2470 && tally.land_at_100 >= 6000, "{tally:?}");
    // Of 5,000 turns. The planner passes when no move leads to a capture; a whole bot would gather then.
    assert!(tally.passes < 200 && tally.reversals < 100, "{tally:?}");
}

#[test]
fn a_larger_budget_finds_more() {
    let mut sums = [0.0; 3];
    for mut game in (10..20).map(league_game) {
        play_opening(&mut game, &mut Opening::new());
        let board = game.observe(Seat::A).board;
        for (sum, units) in sums.iter_mut().zip([0, UNITS, 10 * UNITS]) {
            *sum += RoundPlanner::new(&board).solve(&mut Budget::new(units)).unwrap().value();
        }
    }
    assert!(sums.is_sorted_by(|less, more| less < more), "{sums:?}");
}
