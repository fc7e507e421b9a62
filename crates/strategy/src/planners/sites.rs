//! Where a castle is worth a look.

use generals_map::{Army, Tile, TileSet};

use crate::Situation;

/// What it is worth, in army, that a site is beside our general and not half-way to the target's.
const SHELTER: f32 = 30.0;
/// What each step outside our land costs, in army.
const STEP_OUTSIDE: f32 = 3.0;

/// Of `sites`, the best to pay for with our largest stack, and the best to pay for with the garrison.
pub(super) fn most_promising(sites: &TileSet, price: impl Fn(Tile) -> Army, situation: &Situation<'_>) -> TileSet {
    let drawbacks: Vec<(Tile, f32)> =
        sites.iter().map(|site| (site, price(site) as f32 + drawback(site, situation))).collect();
    let best_from = |purse: Tile| {
        let cost = |&&(site, drawback): &&(Tile, f32)| drawback + purse.manhattan(site) as f32;
        drawbacks.iter().min_by(|one, other| cost(one).total_cmp(&cost(other))).map(|&(site, _)| site)
    };
    [situation.largest_stack(), situation.general()].into_iter().filter_map(best_from).collect()
}

/// What it costs, in army, that `site` is hard to reach and to hold.
fn drawback(site: Tile, situation: &Situation<'_>) -> f32 {
    let land = &situation.land;
    let outside = if land.contains(site) { None } else { land.iter().map(|ours| ours.manhattan(site)).min() };
    SHELTER * (situation.exposure(site) + situation.closeness_to_enemy(site))
        + STEP_OUTSIDE * outside.unwrap_or(0) as f32
}
