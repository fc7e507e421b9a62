//! Observations that no game produces.

use generals_fog::{Method, Tracker};
use generals_game::{GameInfo, Observation, Release, Rules, Score};
use generals_map::{Board, Cell, MapMatrix, Seat, SeatMap, Size, Teams, Terrain};
use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn any_cell(teams: &Teams, random: &mut Pcg64) -> Cell {
    let terrain = Terrain::from_code(random.random_range(0..9)).unwrap_or(Terrain::Plain);
    let owner = Seat::new(random.random_range(0..=teams.seat_count())).filter(|&seat| teams.contains(seat));
    Cell::new(terrain, owner, any_amount(random).into())
}

fn any_amount(random: &mut Pcg64) -> u32 {
    if random.random_ratio(1, 30) { u32::MAX } else { random.random_range(0..12) }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn leave_a_belief_that_answers_every_question(
        seed: u64, side in 1..7_usize, seats in 2..5_usize, building: bool, by_heat: bool,
    ) {
        let mut random = Pcg64::seed_from_u64(seed);
        let teams = Teams::labelled(&[0, 1, 2, 1][..seats]).unwrap();
        let cells = MapMatrix::from_fn(Size::new(side, 5).unwrap(), |_| any_cell(&teams, &mut random));
        let mut board = Board::new(cells, teams, Seat::A).unwrap();
        let info = GameInfo::new(Rules::league(Release::V0_7, seats, building), &board);
        let mut tracker = Tracker::with_method(&info, if by_heat { Method::HeatMap } else { Method::default() });
        for _ in 0..20 {
            for _ in 0..3 {
                board.cells_mut()[random.random_range(0..5 * side)] = any_cell(&teams, &mut random);
            }
            board.set_turn(board.turn().saturating_add(if random.random() { 1 } else { any_amount(&mut random) }));
            let mut observation = Observation::new(board.clone());
            if random.random() {
                let score = |_| Score::new((i64::from(any_amount(&mut random)) - 1) << (seed % 2 * 30), any_amount(&mut random));
                observation.scores = SeatMap::from_fn(&Teams::solo(2 + seed as usize % 4).unwrap(), score);
            }
            tracker.observe(&observation);

            let belief = tracker.belief();
            for world in [belief.likely_board(), &belief.sample(board.turn().into())] {
                prop_assert!(belief.visible().iter().all(|tile| world[tile] == board[tile]));
            }
            for opponent in belief.opponents() {
                for posterior in [opponent.posterior(), opponent.posterior_of_our_general()] {
                    let total = posterior.probabilities().view().sum();
                    prop_assert!(posterior.guess().is_none() || (total - 1.0).abs() < 1e-4, "{total}");
                }
                prop_assert!(opponent.land_chances().as_slice().iter().all(|chance| (0.0..=1.0).contains(chance)));
                prop_assert!((0..=opponent.worst_stack()).contains(&opponent.likely_stack()));
            }
        }
    }
}
