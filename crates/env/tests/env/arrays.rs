use generals_arena::{Conditions, play};
use generals_env::{Arrays, Layout, RuleCodes, demonstration};
use generals_game::{Action, Game, Observation, Release, Rules, Variant};
use generals_map::{Direction, Move, Seat, Size};
use generals_sparring::Style;
use generals_testkit::arbitrary::{board, seeded};
use generals_testkit::position;
use proptest::prelude::*;

use crate::player;

fn row(layout: Layout, observation: &Observation, rules: &Rules) -> Arrays {
    let mut arrays = Arrays::new(layout, 1);
    arrays.mask.fill(7);
    arrays.army_grid.fill(7);
    layout.write(observation, rules, arrays.as_mut()).unwrap();
    arrays
}

#[test]
fn a_row_holds_the_leagues_grids_padded_with_mountains_and_the_scoreboard() {
    let game = Game::new(Rules::default(), position("turn: 7\naG5 . C40 bG9"));
    let arrays = row(Layout::new(Size::new(2, 5).unwrap(), 2), &game.observe(Seat::B), game.rules());
    assert_eq!(arrays.type_grid, [0, 0, 3, 4, 2, 2, 2, 2, 2, 2]);
    assert_eq!(arrays.owner_grid, [0, 0, 0, 2, 0, 0, 0, 0, 0, 0]);
    assert_eq!(arrays.army_grid, [0, 0, 40, 9, 0, 0, 0, 0, 0, 0]);
    assert_eq!(arrays.numbers[..12], [7, 1, 1, 4, 5, 9, 1, 1, 1, 1, 0, 1]);
    assert_eq!(arrays.numbers[12..], [1, 1, 1, 0, 1, 2000, 0, 20, 0, 0, 1, 0, 0]);
}

#[test]
fn the_rules_of_every_variant_and_of_the_site_survive_as_numbers() {
    let variants = [Variant::Competition, Variant::Castles, Variant::TwoVsTwo, Variant::ffa(8).unwrap()];
    let league = variants.into_iter().flat_map(|variant| [Release::V0_3, Release::V0_7].map(|it| variant.rules(it)));
    for rules in league.chain([5, 13, 19].map(|version| Rules::generals_io_at(version).unwrap())) {
        assert_eq!(RuleCodes::of(&rules).rules(), Some(rules));
    }
    assert_eq!(RuleCodes([9; RuleCodes::COUNT]).rules(), None);
}

#[test]
fn a_board_that_does_not_fit_is_refused() {
    let (layout, seen) = (Layout::new(Size::new(9, 2).unwrap(), 2), Observation::new(position("aG1 . bG1")));
    let error = layout.write(&seen, &Rules::default(), Arrays::new(layout, 1).as_mut()).unwrap_err();
    assert_eq!(error.to_string(), "a board of 1 × 3 with 2 seats does not fit arrays for 9 × 2 with 2 seats");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_mask_marks_just_what_the_engine_carries_out(board in board(3..=6, 2..=4, 90), building in any::<bool>()) {
        let layout = Layout::new(Size::new(7, 8).unwrap(), board.teams().seat_count());
        let game = Game::new(Rules::league(Release::V0_7, 2, building), board);
        let moves = Direction::ALL.into_iter().flat_map(|way| layout.size.tiles().map(move |tile| Move::new(tile, way)));
        let actions = moves.map(Action::Move).chain(layout.size.tiles().map(Action::Build));
        for (action, is_marked) in actions.zip(row(layout, &game.observe(Seat::A), game.rules()).mask) {
            let mut next = game.clone();
            next.step(&[action]);
            let receipt = next.receipt(Seat::A);
            prop_assert_eq!(receipt.move_executed.or(receipt.build_executed), Some(is_marked == 1), "{:?}", action);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_layout_is_just_large_enough_for_its_variants_maps() {
    let names = ["competition", "ffa-3", "ffa", "ffa-5", "ffa-6", "ffa-7", "ffa-8"];
    for variant in names.map(|name| name.parse::<Variant>().unwrap()) {
        for release in [Release::V0_3, Release::V0_7] {
            let sizes = (0..60).map(|seed| variant.generate(release, seed).size());
            let longest = sizes.map(|size| size.height().max(size.width())).max().unwrap();
            assert_eq!(Layout::of(variant, release).size, Size::new(longest, longest).unwrap(), "{variant} {release}");
        }
    }
}

#[test]
fn a_demonstration_has_a_seats_view_and_action_for_each_turn_that_it_lived() {
    let mut conditions = Conditions::default();
    (conditions.variant, conditions.max_turns) = (Variant::ffa(3).unwrap(), Some(150));
    let replay = play(&[Style::Expander, Style::Passive, Style::Expander].map(player), &conditions).unwrap().replay;
    let layout = Layout::of(conditions.variant, conditions.release);
    let mut arrays = Arrays::new(layout, 150);
    assert_eq!(demonstration(&replay, Seat::B, layout, arrays.as_mut()).unwrap().len(), 121);

    let actions = demonstration(&replay, Seat::A, layout, arrays.as_mut()).unwrap();
    assert_eq!(actions, replay.steps().iter().map(|step| step.replies()[Seat::A].action()).collect::<Vec<_>>());
    let last = Observation::new(replay.frame_at(149).unwrap().seen_by(Seat::A));
    assert_eq!(arrays.army_grid[149 * layout.size.area()..], row(layout, &last, replay.rules()).army_grid);
}
