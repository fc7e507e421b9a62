//! What the planners that pay for castles share.

use generals_map::{Army, Tile};

use super::{build, castle};
use crate::cover::Stack;
use crate::{Plan, Situation};

/// What a castle on `tile` for `price` army gains, if we can hold it and still meet the enemy's attack.
pub(super) fn investment(tile: Tile, price: Army, situation: &Situation<'_>) -> Option<f32> {
    let params = situation.params();
    let ours = situation.home.to_enter(tile)? as f32;
    let Some(target) = &situation.target else { return Some(params.castle) };
    let is_begun = situation.is_following(castle::NAME) || situation.is_following(build::NAME);
    // The enemy cannot punish a price that hardly changes the balance of armies.
    let is_trifle = price as f32 <= params.castle_trifle * situation.spare() as f32;
    if !is_begun && !is_trifle && target.largest_stack() as f32 > params.castle_lull {
        return None;
    }
    let theirs = target.steps.to_enter(tile).map_or(f32::INFINITY, |steps| steps as f32);
    let exposure = ours / (ours + theirs);
    let shelter = situation.frontier().to_enter(tile).map_or(1.0, |steps| steps as f32 / params.castle_shelter);
    let value = params.castle * (1.0 - exposure) * shelter.min(1.0) - params.castle_army * price as f32;

    let depth = situation.route.as_ref().map_or(0.0, |route| route.turns() as f32);
    let left = (situation.spare() - price) as f32 + params.castle_depth * depth - params.castle_reserve;
    let resolve = if is_begun { params.castle_resolve } else { 0.0 };
    let caution = params.castle_caution * if target.is_met() { 1.0 } else { params.stranger_threat };
    let is_affordable = is_trifle || left + resolve >= caution * target.spare() as f32;
    (is_affordable && exposure <= params.castle_reach && value > 0.0).then_some(value)
}

/// `plan`, if it is still worth the risk to our general from spending all that it uses but `change` on `site`.
pub(super) fn less_risk(plan: Plan, site: Tile, change: Army, situation: &Situation<'_>) -> Option<Plan> {
    let left = Stack { tile: site, steps: situation.home.to_enter(site)?, army: change as f32 };
    let added = (situation.cover.risk_after(&plan.uses, Some(left)) - situation.cover.risk()).max(0.0);
    let value = plan.value - situation.params().castle_risk * added;
    (value > 0.0).then_some(Plan { value, ..plan })
}
