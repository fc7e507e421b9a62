//! The scale on which the table and the network are added.
//!
//! The table scores a plan in log odds of winning. Most plans differ by a hundredth, and a few by a hundred times
//! that. A preference is the logarithm of such a gap, so that the network can overturn a large one as well as a small one.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::Candidate;

/// The gap in log odds that costs one unit of preference, near the best plan.
pub(super) const UNIT: f32 = 0.008;
/// The power by which a plan's odds fall with a large gap.
const TAIL: f32 = 3.0;
/// An exploring judge gives this much more to the best plan of each planner, or one that is wrongly thought bad would
/// never be tried. Castles and strikes are seldom on offer and matter most.
const LEAST_ODDS: f32 = 0.002;
const LEAST_ODDS_OF_VENTURES: f32 = 0.01;

/// The preference for a plan whose score is `gap` below the best, and its slope against the score.
pub(super) fn of_gap(gap: f32) -> (f32, f32) {
    (-TAIL * (gap / (TAIL * UNIT)).ln_1p(), TAIL / (TAIL * UNIT + gap))
}

/// The gap in log odds that a `preference` below the best stands for.
///
/// A network's correction grows with how sure the fit is, and not only with the gap. Read as a logarithm, it would
/// make a plan that is surely a little worse look hopeless.
pub(super) fn to_gap(preference: f32, is_corrected: bool) -> f32 {
    if is_corrected { -UNIT * preference } else { TAIL * UNIT * (-preference / TAIL).exp_m1() }
}

/// Gives each of `candidates`, which are best first, its share of the choices at `temperature`, and draws one.
pub(super) fn draw(candidates: &mut [Candidate], temperature: f32, seed: u64) -> Option<usize> {
    if temperature <= 0.0 {
        candidates.first_mut()?.share = 1.0;
        return Some(0);
    }
    let mut planners = Vec::new();
    for candidate in candidates.iter_mut() {
        let least = if candidate.plan.goal.is_venture() { LEAST_ODDS_OF_VENTURES } else { LEAST_ODDS };
        let least = if planners.contains(&candidate.plan.planner) { 0.0 } else { least };
        planners.push(candidate.plan.planner);
        candidate.share = (candidate.preference * UNIT / temperature).exp() + least;
    }
    let total: f32 = candidates.iter().map(|candidate| candidate.share).sum();
    for candidate in candidates.iter_mut() {
        candidate.share /= total;
    }
    let mut left = Pcg32::seed_from_u64(seed).random::<f32>();
    let is_drawn = |candidate: &Candidate| {
        left -= candidate.share;
        left < 0.0
    };
    Some(candidates.iter().position(is_drawn).unwrap_or(0))
}
