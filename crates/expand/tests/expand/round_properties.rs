use generals_expand::{PlanOption, RoundPlanner};
use generals_game::{Game, Rules};
use generals_map::{Board, Budget, MAX_ARMY, MapMatrix, TileSet};
use generals_testkit::arbitrary;
use proptest::prelude::*;

use crate::play::{enemy_generals, play_options, step};

const ROUNDING: f32 = 0.01;

fn boards() -> impl Strategy<Value = Board> {
    prop_oneof![4 => arbitrary::board(2..=9, 2..=3, 25), 1 => arbitrary::board(2..=5, 2..=2, MAX_ARMY / 100)]
}

fn uneven_values(board: &Board) -> MapMatrix<f32> {
    MapMatrix::from_fn(board.size(), |tile| ((tile.row() * 5 + tile.col() * 3) % 8) as f32 * 0.4 - 0.3)
}

proptest! {
    #![proptest_config(arbitrary::seeded(250))]

    #[test]
    fn the_options_for_any_turns_gain_what_they_claim(board in boards(), turns in 0..30_u32, units in 0..40_000_u64) {
        let (values, held) = (uneven_values(&board), enemy_generals(&board));
        let planner = RoundPlanner::new(&board).turns(turns).values(&values).hold(&held);
        let plan = planner.solve(&mut Budget::new(units)).unwrap();
        prop_assert!(plan.values().is_sorted());
        for turns in 0..=plan.turns() {
            let options = plan.options_in(turns);
            let after = play_options(&board, &options);
            prop_assert!(after.turn() <= board.turn() + turns);
            let taken = after.land(board.viewer()) - board.land(board.viewer());
            prop_assert!((taken.iter().map(|tile| values[tile]).sum::<f32>() - plan.value_in(turns)).abs() < ROUNDING);
        }
        for option in plan.options() {
            play_options(&board, std::slice::from_ref(option));
        }
    }

    #[test]
    fn no_two_options_use_one_tile(board in boards()) {
        let plan = RoundPlanner::new(&board).turns(15).solve(&mut Budget::new(10_000)).unwrap();
        let mut used = TileSet::new();
        for option in plan.options() {
            prop_assert!(used.is_disjoint(&option.tiles()));
            used |= option.tiles();
        }
        prop_assert!((plan.options().iter().map(PlanOption::value).sum::<f32>() - plan.value()).abs() < ROUNDING);
        prop_assert!(plan.options().iter().map(PlanOption::turns).sum::<u32>() <= plan.turns());
    }

    #[test]
    #[ignore = "slow"]
    fn replanning_loses_nothing(board in boards(), units in prop_oneof![Just(0), Just(2500_u64)]) {
        let (values, held) = (uneven_values(&board), enemy_generals(&board));
        let mut plan = RoundPlanner::new(&board).values(&values).hold(&held).solve(&mut Budget::new(20_000)).unwrap();
        let (promised, mut game) = (plan.value(), Game::new(Rules::default(), board.clone()));
        for _ in 0..plan.turns() {
            let planner = RoundPlanner::new(game.board()).values(&values).hold(&held).after(&plan);
            plan = planner.solve(&mut Budget::new(units)).unwrap();
            play_options(game.board(), plan.options());
            step(&mut game, plan.first_move());
        }
        let taken = game.board().land(board.viewer()) - board.land(board.viewer());
        let gained: f32 = taken.iter().map(|tile| values[tile]).sum();
        prop_assert!(gained > promised - ROUNDING, "{gained} of {promised} on\n{board}");
    }
}
