//! Where a castle is worth a look.

use generals_map::{Army, Tile, TileSet};

use crate::Situation;

/// What it is worth, in army, that a site is beside our general and not half-way to the target's.
const SHELTER: f32 = 30.0;

/// Of `sites`, the best to pay for with our largest stack, and the best to pay for with the garrison.
pub(super) fn most_promising(sites: &TileSet, price: impl Fn(Tile) -> Army, situation: &Situation<'_>) -> TileSet {
    let danger = |site: Tile| situation.exposure(site) + situation.closeness_to_enemy(site);
    let drawbacks: Vec<(Tile, f32)> =
        sites.iter().map(|site| (site, price(site) as f32 + SHELTER * danger(site))).collect();
    let best_from = |purse: Tile| {
        let cost = |&&(site, drawback): &&(Tile, f32)| drawback + purse.manhattan(site) as f32;
        drawbacks.iter().min_by(|one, other| cost(one).total_cmp(&cost(other))).map(|&(site, _)| site)
    };
    [situation.largest_stack(), situation.general()].into_iter().filter_map(best_from).collect()
}
