use generals_arena::{Conditions, play};
use generals_env::{
    FeatureArrays, FeatureSet, Features, FlatActions, Occupant, PlanesMut, Setup, Symmetry, demonstration_features,
    true_planes,
};
use generals_game::{Action, Game, Release, Rules, Variant};
use generals_map::{Board, Direction, MapMatrix, Move, Seat, Size, Tile};
use generals_sparring::Style;
use generals_testkit::arbitrary::{board, seeded};
use generals_testkit::position;
use proptest::prelude::*;

use crate::player;

/// Seat A's features after `turns`, each with an action for A and one for B.
fn after(set: FeatureSet, board: Board, turns: &[[Action; 2]]) -> FeatureArrays {
    let (size, mut game) = (board.size(), Game::new(Rules::league(Release::V0_7, 2, true), board));
    let (mut features, mut row) =
        (Features::new(set, &game.info(Seat::A), size).unwrap(), FeatureArrays::new(set, size, 1));
    features.observe(&game.observe(Seat::A)).unwrap();
    for actions in turns {
        game.step(actions);
        features.observe(&game.observe(Seat::A)).unwrap();
    }
    features.write(row.as_mut()).unwrap();
    row
}

fn plane<'a>(row: &'a FeatureArrays, name: &str) -> &'a [u8] {
    let index = FeatureSet::Inference.planes().iter().position(|&known| known == name).unwrap();
    row.planes.chunks(row.action_mask.len() / 9).nth(index).unwrap()
}

fn number(row: &FeatureArrays, name: &str) -> f32 {
    row.numbers[FeatureSet::Inference.numbers().iter().position(|&known| known == name).unwrap()]
}

fn left(col: usize) -> Action {
    Move::new(Tile::new(0, col), Direction::Left).into()
}

#[test]
fn what_drops_out_of_sight_is_remembered_and_ages() {
    let row = after(FeatureSet::Memory, position("aG1 . a1 b9 bG1 M"), &[[Action::Pass, left(3)], [Action::Pass; 2]]);
    assert_eq!(plane(&row, "visible"), [255, 255, 0, 0, 0, 0]);
    assert_eq!(plane(&row, "explored"), [255, 255, 255, 255, 0, 0]);
    assert_eq!(plane(&row, "age"), [0, 0, 2, 2, 255, 255]);
    assert_eq!(plane(&row, "own_land"), [255, 0, 0, 0, 0, 0]);
    assert_eq!(plane(&row, "enemy_land"), [0, 0, 255, 255, 0, 0]);
    assert_eq!(plane(&row, "enemy_army"), [0, 0, 21, 71, 0, 0], "the 9 that were last seen");
    assert_eq!(plane(&row, "enemy_trail"), [0, 0, 223, 0, 0, 0]);
    assert_eq!(plane(&row, "obstacle"), [0, 0, 0, 0, 0, 255]);
    assert_eq!(plane(&row, "near_home"), [255, 251, 247, 243, 239, 235]);
    assert!(number(&row, "own_land_change").abs() < 1e-6 && (number(&row, "own_land_trend") + 0.1).abs() < 1e-6);
}

#[test]
fn growth_leaves_no_trail_and_a_move_does() {
    let row = after(FeatureSet::Memory, position("turn: 49\naG1 a2 a5 . . bG1"), &[[left(2), Action::Pass]]);
    assert_eq!(plane(&row, "own_trail"), [0, 255, 0, 0, 0, 0]);
}

#[test]
fn inference_finds_the_only_place_for_a_general_and_the_walks() {
    let row = after(FeatureSet::Inference, position("aG1 a7 . bG1"), &[]);
    assert_eq!(plane(&row, "general_chance"), [0, 0, 0, 255]);
    assert_eq!(plane(&row, "near_enemy_general"), [243, 247, 251, 255]);
    assert_eq!(plane(&row, "near_largest_stack"), [251, 255, 251, 247]);
    assert_eq!(plane(&row, "near_empty_land"), [247, 251, 255, 255]);
    assert!(number(&row, "general_certainty") > 0.99);
}

#[test]
fn the_true_planes_show_what_fog_hides_from_either_side() {
    let (board, size, mut planes) = (position("aG1 . . bG3"), Size::new(1, 5).unwrap(), [0.0; 50]);
    true_planes(&board, Seat::B, size, PlanesMut::Floats(&mut planes)).unwrap();
    let shown = |name| &planes[5 * FeatureSet::TRUE_PLANES.iter().position(|&known| known == name).unwrap()..][..5];
    assert_eq!([shown("enemy_land"), shown("mountain")], [[1.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 1.0]]);
    assert!(true_planes(&board, Seat::B, size, PlanesMut::Bytes(&mut [0; 49])).is_err());
}

#[test]
fn an_environment_gives_the_features_of_the_seats_observations() {
    let cases = [
        (Variant::Castles, Style::Builder, FeatureSet::Memory),
        (Variant::ffa(3).unwrap(), Style::Rusher, FeatureSet::Inference),
        (Variant::TwoVsTwo, Style::Hunter, FeatureSet::Memory),
    ];
    for (variant, style, set) in cases {
        let mut conditions = Conditions::default();
        (conditions.variant, conditions.seed, conditions.max_turns) = (variant, 2, Some(250));
        let replay = play(&vec![player(style); variant.seat_count()], &conditions).unwrap().replay;
        let seats = (0..variant.seat_count()).map(|seat| (seat != 1).then(|| player(style)));
        let mut env = Setup::new(variant).seats(seats).features(set).build().unwrap();
        let (size, turns) = (env.layout().size, replay.steps().len());
        let (mut expected, mut row) = (FeatureArrays::new(set, size, turns), FeatureArrays::new(set, size, 1));
        let actions = demonstration_features(&replay, Seat::B, set, size, expected.as_mut()).unwrap();

        env.reset(Some(2), row.as_mut()).unwrap();
        for (turn, &action) in actions.iter().enumerate() {
            assert!(expected.planes[turn * row.planes.len()..].starts_with(&row.planes), "{variant} on turn {turn}");
            assert!(expected.numbers[turn * row.numbers.len()..].starts_with(&row.numbers));
            assert!(expected.action_mask[turn * row.action_mask.len()..].starts_with(&row.action_mask));
            assert!(row.numbers.iter().all(|number| number.abs() <= 1.0));
            env.step(&[action], row.as_mut()).unwrap();
        }
        assert!(actions.len() > 100);
    }
}

#[test]
fn a_repeated_turn_changes_nothing_and_an_earlier_one_begins_anew() {
    let mut game = Game::new(Rules::default(), position("aG1 . a9 . bG1"));
    let (set, size, first) = (FeatureSet::Inference, game.board().size(), game.observe(Seat::A));
    let mut features = Features::new(set, &game.info(Seat::A), size).unwrap();
    game.step(&[left(2)]);
    let rows = [&first, &game.observe(Seat::A), &game.observe(Seat::A), &first].map(|observation| {
        let mut row = FeatureArrays::new(set, size, 1);
        features.observe(observation).and_then(|()| features.write(row.as_mut())).unwrap();
        row
    });
    assert!(rows[0] != rows[1] && rows[1] == rows[2] && rows[3] == rows[0]);
}

#[test]
fn features_that_were_not_asked_for_or_do_not_fit_are_refused() {
    let duel = || Setup::new(Variant::Competition).pool([(vec![Occupant::Caller, Occupant::Guest], 1.0)]);
    let mut env = duel().build().unwrap();
    let mut row = FeatureArrays::new(FeatureSet::Memory, env.layout().size, 1);
    assert_eq!(env.reset(None, row.as_mut()).unwrap_err().to_string(), "the environment has no features");
    let error = duel().features(FeatureSet::Inference).build().unwrap().reset(None, row.as_mut()).unwrap_err();
    assert_eq!(error.to_string(), "the arrays do not hold 1 rows of this layout");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_flat_mask_marks_just_what_the_engine_carries_out(board in board(3..=6, 2..=4, 90)) {
        let (actions, game) = (FlatActions::new(board.size()), Game::new(Rules::league(Release::V0_7, 2, true), board.clone()));
        for (index, is_marked) in after(FeatureSet::Memory, board, &[]).action_mask.into_iter().enumerate() {
            let (action, mut next) = (actions.decode(index).unwrap(), game.clone());
            next.step(&[action]);
            let receipt = next.receipt(Seat::A);
            prop_assert_eq!(receipt.move_executed.or(receipt.build_executed).unwrap_or(true), is_marked == 1, "{:?}", action);
            prop_assert_eq!(actions.encode(action), Some(index));
        }
        prop_assert_eq!(actions.decode(actions.count()), None);
    }

    #[test]
    fn the_features_of_a_turned_game_are_the_turned_features(board in board(3..=6, 2..=2, 90), index in 0..300_usize) {
        let size = board.size();
        let action = FlatActions::new(size).decode(index).unwrap_or_default();
        let row = after(FeatureSet::Memory, board.clone(), &[[action, Action::Pass]]);
        for symmetry in Symmetry::ALL {
            let cells = MapMatrix::from_vec(symmetry.size(size), symmetry.planes(board.cells().as_slice(), size)).unwrap();
            let mut turned = Board::new(cells, *board.teams(), Seat::A).unwrap();
            turned.set_turn(board.turn());
            let image = after(FeatureSet::Memory, turned, &[[symmetry.action(action, size), Action::Pass]]);
            prop_assert_eq!(&image.planes, &symmetry.planes(&row.planes, size));
            prop_assert_eq!(&image.action_mask, &symmetry.by_action(&row.action_mask, size));
            prop_assert_eq!(&symmetry.inverse().planes(&image.planes, symmetry.size(size)), &row.planes);
        }
    }
}
