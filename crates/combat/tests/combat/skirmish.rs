use generals_combat::{Advice, Combat, Rates, Skirmish};
use generals_game::Game;
use generals_map::{Budget, Move, Tile};
use generals_testkit::exhaustive::{Goal, Search, opponent};
use generals_testkit::position;

use crate::samples::crowded;
use crate::{ample, combat};

const SEARCHES: [fn(&mut Skirmish) -> Advice; 2] =
    [|skirmish| skirmish.solve(&mut ample()), |skirmish| skirmish.sample(1, &mut ample())];

fn advice(text: &str, ours: Tile, theirs: Tile, turns: u32) -> [Advice; 2] {
    let board = position(text);
    let mut skirmish = combat(&board).horizon(turns).skirmish(&[ours], &[theirs], &Rates::default()).unwrap();
    SEARCHES.map(|search| search(&mut skirmish))
}

#[test]
fn both_searches_find_a_kill_three_turns_off() {
    for advice in advice(". a20 . . bG2\nb3 M M M M", Tile::new(0, 1), Tile::new(1, 0), 3) {
        assert_eq!(advice.action.as_move().map(Move::to), Some(Tile::new(0, 2)));
        assert!(advice.value > 500.0);
    }
}

#[test]
fn both_searches_look_one_turn_ahead_under_a_horizon_of_none() {
    for advice in advice("aG1 a9 bG2", Tile::new(0, 1), Tile::new(0, 2), 0) {
        assert_eq!((advice.action.as_move().map(Move::to), advice.turns), (Some(Tile::new(0, 2)), 1));
    }
}

#[test]
fn a_stack_that_is_named_twice_counts_once() {
    let (board, ours, theirs) = (position("aC0 b5\na9 aC0"), Tile::new(1, 0), Tile::new(0, 1));
    let [once, twice] = [1, 2].map(|times| {
        let skirmish = combat(&board).horizon(1).skirmish(&vec![ours; times], &vec![theirs; times], &Rates::default());
        skirmish.unwrap().solve(&mut ample())
    });
    assert_eq!(once, twice);
}

#[test]
fn the_solver_mixes_when_it_must_guess_which_castle_to_cover() {
    let [advice, _] = advice("aC0 b5\na9 aC0", Tile::new(1, 0), Tile::new(0, 1), 1);
    let shares: Vec<f64> = advice.mix.iter().map(|&(_, share)| share).filter(|&share| share > 0.05).collect();
    assert!(shares.len() == 2 && shares.iter().all(|share| (share - 0.5).abs() < 0.05), "{advice:?}");
}

#[test]
fn the_solver_values_one_turn_as_won_exactly_when_the_engine_does() {
    let solve = |game: &Game| {
        let (board, seat) = (game.board(), game.board().viewer());
        let [ours, theirs] = [seat, opponent(seat)].map(|seat| board.land(seat).iter().collect::<Vec<_>>());
        let skirmish = Combat::new(board, game.rules()).horizon(1).skirmish(&ours, &theirs, &Rates::default());
        skirmish.unwrap().solve(&mut Budget::new(0))
    };
    let mut wins = 0;
    for game in crowded(400) {
        let forced = Search::new(game.board().viewer(), Goal::Kill).is_forced(&game, 1);
        assert_eq!(solve(&game).value > 999.0, forced, "{}", game.board());
        wins += u32::from(forced);
    }
    assert!(wins > 20);
}
