use generals_game::{Action, build_prices};
use generals_gather::Gather;
use generals_map::{Budget, Tile};

use super::castle::investment;
use crate::{Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "build";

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
        let appeal = |&(tile, worth): &(Tile, f32)| {
            let is_begun = begun == Some(&Action::Build(tile));
            (is_begun, worth + params.stack_army * board[tile].spare() as f32)
        };
        let sites = situation.land.iter().filter(|&tile| (1..=situation.spare()).contains(&prices[tile]));
        let best = (sites.filter_map(|tile| Some((tile, investment(tile, prices[tile], situation)?))))
            .reduce(|best, site| if appeal(&site) > appeal(&best) { site } else { best });
        let Some((site, worth)) = best else { return };
        let problem =
            Gather::to(board, site).own_tiles_only().forbid(proposals.held()).turns(params.castle_turns as u32);
        let tree =
            problem.solve_within(budget).ok().and_then(|gather| gather.delivering(prices[site] - board.army(site)));
        proposals.extend(tree.map(|tree| {
            Plan::new(NAME, tree.moves().iter().map(|&mv| Action::from(mv)).chain([Action::Build(site)]), worth)
        }));
    }
}
