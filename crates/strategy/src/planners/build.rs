use generals_game::{Action, build_prices};
use generals_gather::Gather;
use generals_map::{Budget, Path, Tile};

use super::investment::{investment, less_risk};
use crate::{Params, Plan, Planner, Proposals, Situation};

pub(super) const NAME: &str = "build";

/// Builds a castle where it is cheap, safe and easy to gather to.
pub(super) struct Build;

impl Planner for Build {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        if !situation.rules().building {
            return;
        }
        let (board, params) = (situation.board(), situation.params());
        let prices = build_prices(board, board.viewer());
        let begun = situation.under_way().filter(|plan| plan.name == NAME).and_then(|plan| plan.actions.last());
        // A castle on the way to the front is emptied at no cost, by the army that passes.
        let road = situation.route.as_ref().map_or(&[][..], Path::tiles);
        let detour = |tile: Tile| road.iter().map(|on| on.manhattan(tile)).min().unwrap_or(0) as f32;
        let appeal = |&(tile, worth): &(Tile, f32)| {
            let is_begun = begun == Some(&Action::Build(tile));
            (is_begun, worth + params.stack_army * board[tile].spare() as f32 - params.castle_detour * detour(tile))
        };
        let sites = situation.land.iter().filter(|&tile| (1..=situation.spare()).contains(&prices[tile]));
        let best = (sites.filter_map(|tile| Some((tile, investment(tile, prices[tile], situation)?))))
            .reduce(|best, site| if appeal(&site) > appeal(&best) { site } else { best });
        let Some((site, worth)) = best else { return };
        let problem =
            Gather::to(board, site).own_tiles_only().forbid(proposals.held()).turns(params.castle_turns as u32);
        let tree =
            problem.solve_within(budget).ok().and_then(|gather| gather.delivering(prices[site] - board.army(site)));
        let Some(tree) = tree else { return };
        let plan = Plan::new(NAME, tree.moves().iter().map(|&mv| Action::from(mv)).chain([Action::Build(site)]), worth);
        proposals.extend(less_risk(plan, site, board.army(site) + tree.army() - prices[site], situation));
    }
}
