//! Odd input gives an answer, never a panic.

use generals_combat::{HiddenStack, Quarry, Rates};
use generals_game::Action;
use generals_map::{Budget, Direction, MAX_ARMY, Move, Seat, Size, Tile, TileSet};
use generals_testkit::arbitrary;
use proptest::prelude::*;

use crate::combat;

proptest! {
    #![proptest_config(arbitrary::seeded(300))]

    #[test]
    #[ignore = "slow"]
    fn any_question_on_any_board_gives_playable_moves(
        mut board in prop_oneof![arbitrary::board(2..=7, 2..=4, 30), arbitrary::board(2..=5, 2..=3, MAX_ARMY)],
        (row, col) in (0..8_usize, 0..8_usize),
        turn in prop_oneof![0..100_u32, Just(u32::MAX - 2)],
        horizon in prop_oneof![0..8_u32, Just(u32::MAX)],
        army in prop_oneof![-5..50_i64, Just(i64::MAX)],
        units in prop_oneof![Just(0), Just(20_000)],
    ) {
        board.set_turn(turn);
        let (tile, budget) = (Tile::new(row, col), || Budget::new(units));
        let hidden = [HiddenStack::new(Seat::B, army, TileSet::all(Size::MAX))];
        let combat = combat(&board).horizon(horizon).hidden(&hidden[..row % 2]);
        let general = board.general(Seat::B).unwrap();
        let places = [(tile, 0.5), (general, f64::NAN)];
        let everyone: Vec<Tile> = [tile, general].into_iter().chain(board.general(Seat::A)).collect();

        let mut actions: Vec<Action> = Vec::new();
        actions.extend(combat.defence_continuing(&[Move::new(tile, Direction::Up); 2], &mut budget()).map(|found| found.action()));
        for action in [Move::new(tile, Direction::Left).into(), Action::Build(tile)] {
            actions.extend(combat.guard(action, &mut budget()).map(|veto| veto.replacement));
        }
        for target in [tile, general] {
            actions.extend(combat.forced_kill(target, &mut budget()).map(|kill| kill.action()));
            actions.extend(combat.race(target, &mut budget()).and_then(|race| Some(race.ours?.action())));
        }
        let strike = combat.strike(tile, &Quarry::new(&places, army, army), &mut budget());
        let interceptions = combat.interceptions(&TileSet::new(), &Rates::default(), &mut budget());
        let paths = interceptions.into_iter().map(|option| option.path).chain(strike.map(|strike| strike.path));
        actions.extend(paths.map(|path| Action::from(path.moves().next())));
        let mut skirmish = combat.skirmish(&everyone, &everyone, &Rates::default()).unwrap();
        actions.extend([skirmish.solve(&mut budget()).action, skirmish.sample(0, &mut budget()).action]);

        for mv in actions.into_iter().filter_map(Action::as_move) {
            prop_assert!(board.allows(Seat::A, mv), "{mv} on\n{board}");
        }
        prop_assert!(combat.threats(&mut budget()).iter().all(|threat| threat.short_by > 0));
    }
}
