use generals_map::{Board, Path, growth::ROUND};

use crate::Params;

/// The turn of a round on which good players' stacks set out, and the turns from it at which that no longer matters.
const USUAL_LAUNCH: u32 = 29;
const LAUNCH_SPREAD: f32 = 14.0;

/// From 0 to 1, how near the enemy's launch `turn` is. Whoever pays for a castle then has no stack to meet it.
pub fn untimeliness(turn: u32) -> f32 {
    (1.0 - (turn % ROUND).abs_diff(USUAL_LAUNCH) as f32 / LAUNCH_SPREAD).max(0.0)
}

/// When to expand, gather and attack within a cycle, so that captures end at a land bonus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timings {
    /// The turns of a cycle, which is one round.
    pub cycle: u32,
    /// The turn of the cycle from which gathering comes before expansion.
    pub split: u32,
    /// The turn of the cycle by which the attack sets out.
    pub launch: u32,
}

impl Timings {
    /// The timings for an attack along `route`, which starts at our general, when we hold `land` tiles.
    pub(super) fn new(board: &Board, route: &Path, land: u32, params: &Params) -> Self {
        // Neutral tiles on the way are captures too, so only our own count as lost time.
        let own_walk = route.tiles().iter().filter(|&&tile| board.is_mine(tile)).count() as f32;
        let launch = (ROUND as f32 - own_walk - params.capture_turns).max(0.0);
        let split = (launch - params.gather_turns_per_land * land as f32).max(0.0);
        Self { cycle: ROUND, split: split as u32, launch: launch as u32 }
    }

    /// Whether gathering comes before expansion on `turn`.
    pub fn is_gathering(&self, turn: u32) -> bool {
        (self.split..self.launch).contains(&(turn % self.cycle))
    }
}

/// The timings with no enemy to walk to: expansion all round.
impl Default for Timings {
    fn default() -> Self {
        Self { cycle: ROUND, split: ROUND, launch: ROUND }
    }
}
