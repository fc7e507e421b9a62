//! The joint strike that is worth offering to the ally.

use generals_fog::{Opponent, Stack};
use generals_gather::{Gather, GatherPlan};
use generals_map::{Army, Board, Budget};
use generals_planning::spare_of;
use generals_team::{Goal, Operation};

use super::pair::{Pair, viewed_by};

/// The turns from an offer until its echo is heard.
const ROUND_TRIP: u32 = 2;

/// The quickest joint strike that has army enough.
pub(super) fn best(pair: Pair<'_>, budget: &mut Budget) -> Option<Operation> {
    let strikes = pair.belief.opponents().filter_map(|opponent| strike(opponent, pair, budget));
    strikes.min_by_key(|operation| operation.turn)
}

/// The strike at `opponent` with the shortest gathers that suffice.
fn strike(opponent: Opponent<'_>, pair: Pair<'_>, budget: &mut Budget) -> Option<Operation> {
    let (params, general) = (pair.params, opponent.guess()?);
    // Two allies that search for one general leave both of their own open for too long.
    if opponent.posterior().revealed_by([general]) < params.joint_certainty {
        return None;
    }
    let ready = opponent.stacks().map(Stack::army).fold(opponent.likely_stack(), Army::max) + opponent.garrison();
    let defence = |turns: u32| {
        let gathered = ready as f32 + params.joint_response * turns as f32;
        (params.joint_margin * gathered.min(spare_of(opponent.score()) as f32 + turns as f32 / 2.0)) as Army
    };
    // A first pass is near enough for an estimate.
    let mut gather = |board: &Board| {
        budget.lend(0, |part| Gather::to(board, general).turns(params.joint_turns as u32).solve_within(part)).ok()
    };
    let (ours, theirs) = (gather(pair.board())?, gather(&viewed_by(pair.board(), pair.ally))?);
    let turn = pair.turn() + ROUND_TRIP + turns_together(&ours, &theirs, defence)?;
    Some(Operation::new(Goal::General(opponent.seat()), general, turn, pair.seat))
}

/// The fewest turns in which both gathers bring something, and together the army `needed` by then.
fn turns_together(one: &GatherPlan, other: &GatherPlan, needed: impl Fn(u32) -> Army) -> Option<u32> {
    (1..=one.turns().max(other.turns())).find(|&turns| {
        let (one, other) = (one.value_in(turns), other.value_in(turns));
        one.min(other) > 0 && one + other >= needed(turns)
    })
}
