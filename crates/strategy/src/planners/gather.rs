use generals_map::{Army, Budget, Distances, Path, Tile, growth};

use crate::{Params, Plan, Planner, Proposals, Situation};

/// Gathers onto the route to the enemy in the first half of the round.
pub(super) struct Gather;

impl Planner for Gather {
    fn name(&self) -> &'static str {
        "gather"
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let turns = situation.timings().turns_to_launch(board.turn());
        let Some(route) = situation
            .route_from(situation.general())
            .filter(|_| board.turn() >= 2 * growth::ROUND && situation.timings().is_gathering(board.turn()))
        else {
            return;
        };
        let roots: Vec<Tile> = route.tiles().iter().copied().take_while(|&tile| board.is_mine(tile)).collect();
        let plan = |(path, army): (Path, Army)| Plan::new("gather", path.moves(), params.stack_army * army as f32);
        proposals.extend(richest_path(situation, &roots, turns, budget).map(plan));
    }
}

/// The shortest path over our land, of at most `turns`, that brings the most army per move to one of `roots`.
pub(super) fn richest_path(
    situation: &Situation<'_>,
    roots: &[Tile],
    turns: u32,
    budget: &mut Budget,
) -> Option<(Path, Army)> {
    let board = situation.board();
    let steps = Distances::within(board.size(), roots.iter().copied(), &situation.land, turns);
    let starts = steps.reached().iter().filter(|&tile| !roots.contains(tile) && board.army(*tile) > 1);
    let paths = starts.filter_map(|&tile| steps.path_from(tile)).take_while(|path| budget.spend(path.turns().into()));
    let hauls = paths.map(|path| {
        let army = path.moves().map(|mv| board[mv.from].spare()).sum();
        (path, army)
    });
    hauls.max_by_key(|(path, army): &(Path, Army)| army * 1000 / Army::from(path.turns() + 1))
}
