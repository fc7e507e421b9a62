use generals_expand::Opening;
use generals_game::{Game, Rules};
use generals_map::growth::ROUND;
use generals_map::{Board, Budget, Cell, Grids, MapMatrix, Seat, Size, Teams, Terrain};
use generals_testkit::{arbitrary, data, position};
use proptest::prelude::*;
use serde::Deserialize;

use crate::play::{UNITS, enemy_generals, land, league_game, play_opening, step};

/// The land after the moves that `opening` has planned, each of which must be legal.
fn land_after(board: &Board, opening: &Opening) -> u32 {
    let mut game = Game::new(Rules::default(), board.clone());
    for &(turn, mv) in opening.moves() {
        while game.turn() < turn {
            step(&mut game, None);
        }
        step(&mut game, Some(mv));
    }
    assert!(game.turn() <= (board.turn() / ROUND + 1) * ROUND, "the plan runs past the bonus");
    land(&game)
}

fn planned(board: &Board, units: u64) -> Opening {
    let mut opening = Opening::new();
    opening.think(board, &mut Budget::new(units));
    assert_eq!(land_after(board, &opening), opening.land());
    opening
}

/// A general in the middle of 15 × 15 open tiles, and an opponent in a corner.
fn open_field() -> Board {
    let size = Size::new(15, 15).unwrap();
    let mut board = Board::empty(size, Teams::DUEL);
    board[size.tile(7, 7).unwrap()] = Cell::new(Terrain::General, Some(Seat::A), 1);
    board[size.tile(0, 0).unwrap()] = Cell::new(Terrain::General, Some(Seat::B), 1);
    board
}

#[test]
fn open_ground_gives_25_tiles() {
    let opening = planned(&open_field(), 100_000);
    assert_eq!((opening.land(), opening.is_optimal()), (25, true));
}

#[test]
fn a_general_that_is_walled_in_waits() {
    let opening = planned(&position("C40 aG1 M . bG1"), UNITS);
    assert_eq!((opening.moves(), opening.land(), opening.is_optimal()), (&[][..], 1, true));
}

#[test]
fn a_pocket_is_filled() {
    let board = position(
        "
        .  .    .  M  .
        M  aG1  M  M  .
        .  .    .  M  bG1
        ",
    );
    let opening = planned(&board, 200_000);
    assert_eq!((opening.land(), opening.is_optimal()), (7, true));
}

#[test]
fn a_corridor_is_walked_as_far_as_one_wave_can_go() {
    // A wave that leaves on turn 32 or 33 has 16 army, and one that leaves on turn 34 has 16 turns.
    let board = position(&format!("aG1 {} M bG1", ". ".repeat(30)));
    let opening = planned(&board, 200_000);
    assert_eq!((opening.land(), opening.is_optimal()), (17, false));
}

#[test]
fn a_viewer_without_a_general_gets_no_moves() {
    let mut opening = Opening::new();
    assert_eq!(opening.next_move(&position("a9 . bG1"), &mut Budget::unlimited()), None);
    assert_eq!(opening.land(), 1);
}

#[test]
fn the_search_rests_even_without_a_limit() {
    let board = position(". aG1 . M bG1");
    let mut opening = planned(&board, u64::MAX);
    let mut budget = Budget::unlimited();
    opening.think(&board, &mut budget);
    assert!(budget.spent() < 100, "it spent {}", budget.spent());
}

#[test]
fn a_preference_turns_the_land_without_costing_any() {
    let board = open_field();
    let mean_column = |slope: f32| {
        let mut opening = Opening::new();
        opening.prefer(MapMatrix::from_fn(board.size(), |tile| slope * tile.col() as f32));
        opening.think(&board, &mut Budget::new(400_000));
        assert_eq!(land_after(&board, &opening), 25);
        opening.moves().iter().map(|(_, mv)| mv.to().col()).sum::<usize>() / opening.moves().len()
    };
    assert!(mean_column(-0.2) < 6 && mean_column(0.2) > 7);
}

#[test]
fn a_lost_move_costs_at_most_two_tiles() {
    for (seed, lost_turn) in [(1, 26), (2, 31), (3, 38), (4, 44)] {
        let (mut game, mut opening) = (league_game(seed), Opening::new());
        while game.turn() < lost_turn {
            let mv = opening.next_move(&game.observe(Seat::A).board, &mut Budget::new(UNITS));
            step(&mut game, mv);
        }
        let promised = opening.land();
        step(&mut game, None);
        play_opening(&mut game, &mut opening);
        assert!(land(&game) + 2 >= promised, "seed {seed}: {} of {promised}", land(&game));
    }
}

#[test]
fn an_enemy_in_the_way_is_walked_round() {
    let mut game = Game::new(Rules::default(), open_field());
    let mut opening = planned(game.board(), 100_000);
    let (turn, blocked) = opening.moves()[4];
    while game.turn() < turn {
        let mv = opening.next_move(game.board(), &mut Budget::new(0));
        step(&mut game, mv);
    }
    let mut board = game.board().clone();
    board[blocked.to()] = Cell::new(Terrain::Plain, Some(Seat::B), 30);
    let mut game = Game::new(Rules::default(), board);
    play_opening(&mut game, &mut opening);
    assert!(land(&game) >= 24, "{}", game.board());
}

#[test]
fn a_plan_for_a_larger_board_is_dropped() {
    let mut opening = planned(&open_field(), UNITS);
    let board = position("aG1 . . M bG1");
    opening.think(&board, &mut Budget::new(100_000));
    assert_eq!(land_after(&board, &opening), 3);
}

proptest! {
    #![proptest_config(arbitrary::seeded(200))]

    #[test]
    fn a_plan_from_any_position_takes_what_it_claims(mut board in arbitrary::board(2..=8, 2..=3, 30)) {
        for tile in &enemy_generals(&board) {
            board[tile] = board[tile].with_army(10_000);
        }
        planned(&board, 10_000);
    }
}

#[derive(Deserialize)]
struct Map {
    seed: u64,
    #[serde(flatten)]
    grids: Grids,
}

/// About 25 ms.
const LEAGUE_UNITS: u64 = 2_500_000;

/// The opening for `seat` of `map`, from what that seat sees on turn 0. It stops early once the land is proved best.
fn league_opening(map: &Map, seat: Seat) -> Opening {
    let game = Game::new(Rules::default(), map.grids.to_board(Teams::DUEL, Seat::A).unwrap());
    let (board, mut opening, mut budget) = (game.observe(seat).board, Opening::new(), Budget::new(LEAGUE_UNITS));
    while !opening.is_optimal() && !budget.is_spent() {
        budget.lend(100_000, |part| opening.think(&board, part));
    }
    if seat == Seat::A {
        assert_eq!(land_after(game.board(), &opening), opening.land(), "seed {}", map.seed);
    }
    opening
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn no_league_opening_falls_short_of_human_exe() {
    for map in &data::records::<Map>("league/0.7/maps/competition.jsonl.gz")[..60] {
        let recorded = match map.seed - 11_000_000 {
            28 => 23,
            0 | 2 | 20 | 21 | 40 => 24,
            _ => 25,
        };
        assert!(league_opening(map, Seat::A).land() >= recorded, "seed {}", map.seed);
    }
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn league_openings_average_nearly_25_tiles() {
    let maps = data::records::<Map>("league/0.7/maps/competition.jsonl.gz");
    let starts = maps.iter().flat_map(|map| [Seat::A, Seat::B].map(|seat| league_opening(map, seat)));
    let results: Vec<(u32, bool)> = starts.map(|opening| (opening.land(), opening.is_optimal())).collect();
    let mean = f64::from(results.iter().map(|&(land, _)| land).sum::<u32>()) / results.len() as f64;
    let proved = results.iter().filter(|&&(_, is_optimal)| is_optimal).count();
    let second_seats: u32 = results.iter().skip(1).step_by(2).map(|&(land, _)| land).sum();
    let mean_of_b = f64::from(second_seats) / maps.len() as f64;
    println!("mean land {mean:.3} over {} starts ({mean_of_b:.3} from seat b), {proved} proved optimal", results.len());
    assert!(mean >= 24.8);
}
