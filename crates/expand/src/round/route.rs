//! A sequence of moves, with the value of stopping after each and the turns on which it can start.

use std::ops::Range;
use std::sync::Arc;

use generals_map::Budget;

use super::stakes::Stakes;
use crate::Item;
use crate::field::{Field, Hop, Marks, Spot};

const NO_DEADLINE: u32 = u32::MAX;

/// A move of a route, and what holds for the route if it ends there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub hop: Hop,
    pub captures: bool,
    pub value: f32,
    pub earliest: u32,
    latest: u32,
}

/// Where a route belongs in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Timing {
    /// It fails if it starts too late.
    Urgent,
    Free,
    /// It waits this many turns for growth.
    Waits(u32),
}

impl Timing {
    fn of(steps: &[Step]) -> Self {
        match steps.last().map_or(0, |step| step.earliest) {
            0 if has_deadline(steps) => Self::Urgent,
            0 => Self::Free,
            turns => Self::Waits(turns),
        }
    }
}

/// Moves that end in a capture. Copies share their steps.
#[derive(Clone, Debug)]
pub(super) struct Route {
    steps: Arc<[Step]>,
    len: usize,
    pub timing: Timing,
    /// A turn on which the whole route can start.
    pub start: u32,
}

impl Route {
    /// Plays `hops` from `start` as far as they work, and keeps them up to the last capture.
    pub(super) fn trace(
        hops: &[Hop],
        start: u32,
        field: &mut Field,
        stakes: &Stakes,
        budget: &mut Budget,
    ) -> Option<Self> {
        let mut steps = Vec::with_capacity(hops.len());
        let mut value = 0.0;
        for (&hop, turn) in hops.iter().zip(start..stakes.turns) {
            let Some(captures) = field.play(hop, turn) else { break };
            value += if captures { stakes.gain(hop.to) } else { -stakes.on[hop.to].step_cost };
            steps.push(Step { hop, captures, value, earliest: 0, latest: NO_DEADLINE });
        }
        field.reset();
        budget.spend(3 * steps.len() as u64 + 10);
        steps.truncate(steps.iter().rposition(|step| step.captures)? + 1);
        let hops = &hops[..steps.len()];
        if hops.iter().any(|hop| field.grows(hop.from)) {
            budget.spend(find_earliest(&mut steps, hops, start, field));
        }
        if can_be_too_late(hops, field) {
            budget.spend(find_latest(&mut steps, hops, start..stakes.turns, field));
        }
        Some(Self { len: steps.len(), timing: Timing::of(&steps), steps: steps.into(), start })
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps[..self.len]
    }

    pub(super) fn hops(&self) -> impl DoubleEndedIterator<Item = Hop> + ExactSizeIterator + Clone {
        self.steps().iter().map(|step| step.hop)
    }

    /// Every spot that the route touches, most of them twice.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + Clone {
        self.hops().flat_map(|hop| [hop.from, hop.to])
    }

    pub(super) fn has_deadline(&self) -> bool {
        has_deadline(self.steps())
    }

    /// The number of moves before the first that touches a spot of `marks`.
    pub(super) fn moves_before(&self, marks: &Marks) -> usize {
        self.hops().take_while(|hop| !marks.contains(hop.from) && !marks.contains(hop.to)).count()
    }

    /// The route up to the last capture among its first `moves`.
    pub(super) fn cut(&self, moves: usize) -> Option<Self> {
        let len = self.steps()[..moves].iter().rposition(|step| step.captures)? + 1;
        Some(Self { len, timing: Timing::of(&self.steps[..len]), ..self.clone() })
    }

    /// An item for each length. One that does not end in a capture is worthless.
    pub(super) fn items(&self) -> impl Iterator<Item = Item> {
        self.steps().iter().zip(1..).map(|(step, turns)| {
            Item::new(turns, if step.captures { step.value } else { 0.0 }).starting(step.earliest..=step.latest)
        })
    }
}

fn has_deadline(steps: &[Step]) -> bool {
    steps.iter().any(|step| step.latest != NO_DEADLINE)
}

/// Whether waiting can hurt: a defender grows, or a first wave takes army that a second one needs.
fn can_be_too_late(hops: &[Hop], field: &Field) -> bool {
    hops.iter().enumerate().any(|(index, hop)| {
        field.grows(hop.to) && field.is_foreign(hop.to)
            || field.grows(hop.from) && hops[..index].iter().any(|earlier| earlier.from == hop.from)
    })
}

/// Tries ever earlier starts, and returns the moves played.
fn find_earliest(steps: &mut [Step], hops: &[Hop], start: u32, field: &mut Field) -> u64 {
    let (mut working, mut played) = (hops.len(), 0);
    for earlier in (0..start).rev() {
        let reached = field.play_all(&hops[..working], earlier);
        field.reset();
        steps[reached..working].iter_mut().for_each(|step| step.earliest = earlier + 1);
        working = reached;
        played += reached as u64;
    }
    played
}

/// Tries ever later starts among `turns`, and returns the moves played.
fn find_latest(steps: &mut [Step], hops: &[Hop], turns: Range<u32>, field: &mut Field) -> u64 {
    let (mut working, mut played) = (hops.len(), 0);
    for later in turns.start + 1..turns.end {
        working = working.min((turns.end - later) as usize);
        let reached = field.play_all(&hops[..working], later);
        field.reset();
        steps[reached..working].iter_mut().for_each(|step| step.latest = later - 1);
        working = reached;
        played += reached as u64;
    }
    played
}
