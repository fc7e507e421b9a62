use generals_map::{Budget, Path, Tile};

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};
use generals_planning::walk;
use generals_planning::{LEAST_STACK, Target};

const LONGEST_WALK: usize = 16;

/// Walks our largest stack towards each target's general, for the land on the way and whatever it finds.
#[derive(Clone, Copy)]
pub(crate) enum Advance {
    /// By the best route.
    Straight,
    /// Round the land that the target sees, so that the trail does not point home.
    Hidden,
}

impl Planner for Advance {
    fn name(&self) -> &'static str {
        match self {
            Self::Straight => "advance",
            Self::Hidden => "sneak",
        }
    }

    fn share(&self, _params: &Params) -> f32 {
        0.0
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let is_stack = |&tile: &Tile| situation.board()[tile].spare() >= LEAST_STACK;
        let Some(stack) = situation.largest_stack_but(proposals.held()).filter(is_stack) else { return };
        let route = |target: &Target<'_>| match self {
            Self::Straight => target.route_from(stack),
            Self::Hidden => target.hidden_route_from(stack),
        };
        let routes = situation.assessment().targets.iter().filter_map(route);
        proposals.extend(routes.filter_map(|route| self.along(route, situation)));
    }
}

impl Advance {
    /// The start of `route`, as far as the last tile that its stack can take.
    fn along(self, mut route: Path, situation: &Situation<'_>) -> Option<Plan> {
        let (board, ahead) = (situation.board(), &route.tiles()[1..]);
        let open = ahead.iter().take(LONGEST_WALK).take_while(|&&tile| situation.open.contains(tile)).count();
        let reached = walk::within_means(board, board[route.start()].spare(), &ahead[..open]);
        let turns = reached.iter().rposition(|&tile| !board.is_friendly(tile))? + 1;
        let value =
            reached.iter().filter(|&&tile| !board.is_friendly(tile)).map(|&tile| situation.values()[tile]).sum();
        let goal = if reached.iter().any(|&tile| board.is_enemy(tile)) { Goal::Raid } else { Goal::Expand };
        route.truncate(turns as u32);
        Some(Plan::new(self.name(), route.moves(), value).with_goal(goal))
    }
}
