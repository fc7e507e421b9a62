//! A side's best attack on one general, against the best defence.

use generals_map::growth::STRUCTURE_PERIOD;
use generals_map::{Board, Distances, Tile};

use crate::holdings::Holdings;

/// An attack is made, and a defence has the moves to bring home, at most this many piles.
const MOST_PILES: usize = 2;
/// The scattered tiles that a defender gathers for each turn of warning.
const GATHER_RATE: f32 = 0.4;
/// The steps at which an attack counts for half.
const HALF_WALK: f32 = 6.0;
/// What a way round walls is taken to add, where there is no open way.
const WALLED_STEPS: u32 = 15;

/// The margins are from −1 to 1, and each other part from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    /// How surely a stack beats all that gets home before it.
    pub(crate) force: f32,
    /// The same, and less the longer its walk.
    pub(crate) threat: f32,
    /// The threat if the defender sees the stack only when it enters the defender's land.
    pub(crate) surprise: f32,
    /// How near the attacker's land comes to the general.
    pub(crate) foothold: f32,
    /// The stack's army less the defence's, as a share of both.
    pub(crate) margin: f32,
    /// The same if the defender sees the stack late.
    pub(crate) surprise_margin: f32,
}

/// The best attack by one side, and the best on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attacks {
    pub(crate) by: Attack,
    pub(crate) on: Attack,
}

impl Attack {
    /// That of a side with no stack, far from any general.
    pub(crate) const NONE: Self =
        Self { force: 0.0, threat: 0.0, surprise: 0.0, foothold: 0.0, margin: -1.0, surprise_margin: -1.0 };

    /// `steps` are those from `general`, which is one of the defender's.
    pub(crate) fn new(
        board: &Board,
        attacker: &Holdings,
        defender: &Holdings,
        general: Tile,
        steps: &Distances,
    ) -> Self {
        let walk = |tile: Tile| steps.to(tile).unwrap_or_else(|| general.manhattan(tile) + WALLED_STEPS) as f32;
        let nearest = steps.reached().iter().find(|&&tile| attacker.land.contains(tile));
        let depth = nearest.map_or_else(|| walk(attacker.generals[0].1), |&tile| walk(tile));
        let defence = |turns: f32, warning: f32| {
            let afield = defender.piles.iter().filter(|pile| pile.tile != general && walk(pile.tile) <= warning);
            board.army(general) as f32
                + turns / STRUCTURE_PERIOD as f32
                + afield.take(MOST_PILES).map(|pile| pile.army).sum::<f32>()
                + GATHER_RATE * warning * defender.thickness()
        };
        let mut best = Self { foothold: nearness(2.0 * depth), ..Self::NONE };
        for pile in attacker.piles.iter().take(MOST_PILES) {
            let turns = walk(pile.tile);
            let picked_up = (turns - depth).max(0.0) * attacker.thickness();
            let army = pile.army + picked_up - (depth - 1.0) * (2.0 + defender.thickness());
            let (warned, surprised) = (defence(turns, turns), defence(turns, depth.min(turns)));
            let force = prevails(army, warned);
            best.margin = best.margin.max(margin(army, warned));
            best.surprise_margin = best.surprise_margin.max(margin(army, surprised));
            best.force = best.force.max(force);
            best.threat = best.threat.max(force * nearness(turns));
            best.surprise = best.surprise.max(prevails(army, surprised) * nearness(turns));
        }
        best
    }

    /// Becomes `other` if that has the better margin.
    pub(crate) fn improve(&mut self, other: Self) {
        if other.margin > self.margin {
            *self = other;
        }
    }
}

fn margin(army: f32, defence: f32) -> f32 {
    (army - defence) / (army.abs() + defence + 10.0)
}

fn nearness(steps: f32) -> f32 {
    1.0 / (1.0 + (steps / HALF_WALK).powi(2))
}

/// From 0 to 1, how surely `army` beats `defence` when both are rough.
pub(crate) fn prevails(army: f32, defence: f32) -> f32 {
    let margin = (army - defence) / (3.0 + 0.15 * defence);
    f32::midpoint(1.0, margin / (1.0 + margin * margin).sqrt())
}
