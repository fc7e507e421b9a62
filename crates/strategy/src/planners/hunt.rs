use generals_map::{Budget, growth};

use crate::{Plan, Planner, Proposals, Situation};

/// Sends the largest stack towards the enemy's general in the second half of the round.
pub(super) struct Hunt;

impl Planner for Hunt {
    fn name(&self) -> &'static str {
        "hunt"
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let march = || {
            let stack =
                situation.land.iter().max_by_key(|&tile| board.army(tile)).filter(|&tile| board.army(tile) > 8)?;
            let mut route = situation.route_from(stack)?;
            route.truncate(1);
            situation.arriving(&route)?;
            Some(Plan::new("hunt", route.moves(), params.enemy_tile * 4.0).starting_by(board.turn()))
        };
        let launched = board.turn() > growth::ROUND && situation.timings().turns_to_launch(board.turn()) == 0;
        proposals.extend(launched.then(march).flatten());
    }
}
