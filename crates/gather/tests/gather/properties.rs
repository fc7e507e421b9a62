//! Every algorithm on random small boards, played out and compared with brute force.

use generals_gather::{Algorithm, Gather, GatherError, GatherPlan};
use generals_map::{Army, Board, Budget, MAX_ARMY, MapMatrix, Seat, Side, Teams, Terrain, Tile, TileSet};
use generals_testkit::arbitrary;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{brute_force, delivered};

#[derive(Clone, Debug)]
struct Case {
    board: Board,
    roots: Vec<Tile>,
    turns: u32,
    own_tiles_only: bool,
    forbidden: TileSet,
    penalties: MapMatrix<Army>,
}

impl Case {
    fn gather(&self, deadlines: &[Option<u32>]) -> Gather<'_> {
        let roots = self.roots.iter().copied().zip(deadlines.iter().copied().chain(std::iter::repeat(None)));
        let gather = Gather::to_deadlines(&self.board, roots).turns(self.turns);
        let gather = gather.forbid(&self.forbidden).penalties(&self.penalties);
        if self.own_tiles_only { gather.own_tiles_only() } else { gather }
    }

    /// What each tile that may move adds to the value.
    fn worth(&self) -> Vec<(Tile, Army)> {
        let board = &self.board;
        let open = board.passable() - self.forbidden - self.roots.iter().copied().collect();
        let army_of = |tile| match board.side(tile) {
            Side::Mine => Some(board.army(tile) - 1),
            _ if self.own_tiles_only => None,
            Side::Ally => (board[tile].terrain() != Terrain::General).then(|| (board.army(tile) - 1).min(0)),
            Side::Enemy | Side::Neutral => Some(-board.army(tile) - 1),
        };
        open.iter().filter_map(|tile| Some((tile, army_of(tile)? - self.penalties[tile]))).collect()
    }

    fn optima(&self) -> Vec<Army> {
        brute_force::optima(&self.board, &self.roots, &self.worth(), self.turns)
    }

    /// Checks that each of the plan's trees keeps the rules, and is worth what the plan says.
    fn check(&self, plan: &GatherPlan) {
        let worth = self.worth();
        let worth_of = |tile| worth.iter().find(|entry| entry.0 == tile).expect("the tile may move").1;
        assert_eq!(plan.tree(), &plan.within(self.turns));
        for turns in 0..=self.turns {
            let tree = plan.within(turns);
            assert!(tree.turns() <= turns);
            let sources: TileSet = tree.moves().iter().map(|mv| mv.from).collect();
            assert_eq!(sources.len(), tree.moves().len());
            assert_eq!([tree.army(), plan.army_in(turns)], [delivered(&self.board, &tree); 2]);
            assert_eq!([tree.value(), plan.value_in(turns)], [sources.iter().map(worth_of).sum::<Army>(); 2]);
        }
    }
}

/// Boards of up to 16 tiles, mostly ours, with an enemy and an ally. The largest armies just fit on one tile together.
fn board() -> impl Strategy<Value = Board> {
    let boards = select(&[3, 30, MAX_ARMY / 16]).prop_flat_map(|most_army| arbitrary::board(2..=4, 3..=3, most_army));
    (boards, any::<u16>()).prop_map(|(board, conquered)| {
        let mut cells = board.cells().clone();
        for (index, cell) in cells.as_mut_slice().iter_mut().enumerate() {
            *cell = if conquered >> index & 1 == 1 { cell.with_owner(Some(Seat::A)) } else { *cell };
        }
        Board::new(cells, Teams::labelled(&[0, 1, 0]).unwrap(), Seat::A).unwrap()
    })
}

fn case(least_penalty: Army) -> impl Strategy<Value = Case> {
    let picks = |counts| vec(any::<Index>(), counts);
    let penalties = vec(prop_oneof![3 => Just(0), 1 => least_penalty..8], 16);
    (board(), picks(1..4), picks(0..2), 0..12_u32, any::<bool>(), penalties).prop_map(
        |(board, roots, forbidden, turns, own_tiles_only, penalties)| {
            let open: Vec<Tile> = board.passable().iter().collect();
            let pick = |picks: &[Index]| picks.iter().map(|index| *index.get(&open)).collect::<TileSet>();
            let penalties = MapMatrix::from_fn(board.size(), |tile| penalties[board.size().index(tile)]);
            let roots = pick(&roots).iter().collect();
            Case { board, roots, turns, own_tiles_only, forbidden: pick(&forbidden), penalties }
        },
    )
}

proptest! {
    #![proptest_config(arbitrary::seeded(600))]

    #[test]
    fn every_algorithm_delivers_what_it_claims_and_exact_is_optimal(case in case(0)) {
        let optima = case.optima();
        for &algorithm in Algorithm::ALL {
            let plan = case.gather(&[]).algorithm(algorithm).solve().unwrap();
            case.check(&plan);
            let values: Vec<Army> = (0..=case.turns).map(|turns| plan.value_in(turns)).collect();
            prop_assert!(values.is_sorted(), "{algorithm}");
            prop_assert!(values.iter().zip(&optima).all(|(value, optimum)| value <= optimum), "{algorithm}");
            if matches!(algorithm, Algorithm::Exact | Algorithm::Auto) {
                prop_assert_eq!(&values, &optima, "{}", algorithm);
            }
        }
    }

    #[test]
    fn any_budget_gives_a_legal_plan(case in case(0), units in 0..2000_u64) {
        for &algorithm in Algorithm::ALL {
            match case.gather(&[]).algorithm(algorithm).solve_within(&mut Budget::new(units)) {
                Ok(plan) => case.check(&plan),
                Err(error) => prop_assert_eq!((algorithm, error), (Algorithm::Exact, GatherError::OutOfBudget)),
            }
        }
    }

    #[test]
    fn deadlines_are_kept_even_when_tiles_are_rewarded(
        case in case(-8),
        deadlines in vec(proptest::option::of(0..6_u32), 3),
    ) {
        for &algorithm in Algorithm::ALL {
            let plan = match case.gather(&deadlines).algorithm(algorithm).solve() {
                Err(GatherError::Unproven) if algorithm == Algorithm::Exact => continue,
                result => result.unwrap(),
            };
            case.check(&plan);
            for tree in (0..=case.turns).map(|turns| plan.within(turns)) {
                for (turn, mv) in (1..).zip(tree.moves()) {
                    let deadline = case.roots.iter().position(|&root| root == mv.to()).and_then(|root| deadlines[root]);
                    prop_assert!(deadline.is_none_or(|deadline| turn <= deadline), "{algorithm}: {mv} is late");
                }
            }
        }
    }
}
