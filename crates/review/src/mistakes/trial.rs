//! What was played against something else, over pairs of playouts that share their seed.

use std::sync::atomic::{AtomicUsize, Ordering};

use generals_game::Action;
use generals_map::growth;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::fork::{Fork, Outcome, Variation, World};
use super::{Points, WhatIf};

/// Fewer points than this are not worth a word. It also keeps out costs that are only the best of several draws of noise.
const TRIFLE: f32 = 3.0;

/// The other seats repeat the record for no more turns, or a weak opponent would play one side of a pair and a bot the other.
const ECHO_TURNS: u32 = 8;
/// The multiples of the horizon that pairs take in turn. On any one turn, the evaluation may miss what is about to happen.
const HORIZONS: [f32; 8] = [1.0, 0.6, 1.4, 0.8, 1.2, 0.7, 1.3, 1.0];

pub(super) struct Trial<'a> {
    pub(super) fork: Fork<'a>,
    pub(super) played: Vec<Action>,
    /// What the other playout of a pair begins with, before the bot takes over.
    other: Option<Action>,
    horizon: u32,
    seed: u64,
    /// On the true board.
    pub(super) pairs: Vec<Pair>,
    believed_pairs: Vec<Pair>,
}

#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) played: Outcome,
    pub(super) other: Outcome,
}

/// Plays until each of `trials` has `count` pairs in `world`. `watch` is told the share that is done.
pub(super) fn play_all(trials: &mut [Trial<'_>], world: World, count: u32, watch: impl Fn(f32) + Sync) {
    let due = |(place, trial): (usize, &mut Trial<'_>)| {
        (trial.pairs_in(world).len() as u32..count).map(move |number| (place, number))
    };
    let (due, done): (Vec<(usize, u32)>, _) =
        (trials.iter_mut().enumerate().flat_map(due).collect(), AtomicUsize::new(0));
    let play = |&(place, number): &(usize, u32)| {
        let pair = trials[place].play(world, number);
        watch((done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / due.len() as f32);
        (place, pair)
    };
    for (place, pair) in due.par_iter().map(play).collect::<Vec<_>>() {
        trials[place].pairs_in(world).push(pair);
    }
}

impl<'a> Trial<'a> {
    /// The actions that were `played` from `fork`, against the bot's.
    pub(super) fn new(fork: Fork<'a>, played: Vec<Action>, horizon: u32, seed: u64) -> Self {
        Self { fork, played, other: None, horizon, seed, pairs: Vec::new(), believed_pairs: Vec::new() }
    }

    /// The same trial, against `action`.
    pub(super) fn against(self, action: Action) -> Self {
        Self { other: Some(action), ..self }
    }

    pub(super) fn cost(&self) -> Points {
        cost_in(&self.pairs)
    }

    /// Whether the whole interval of the cost is more than a trifle.
    pub(super) fn is_proven(&self) -> bool {
        self.cost().mean - self.cost().margin > TRIFLE
    }

    /// Whether the cost is surely smaller on the boards that the seat could expect, and a trifle there.
    pub(super) fn is_bad_luck(&self) -> bool {
        let (cost, expected) = (self.cost(), cost_in(&self.believed_pairs));
        expected.mean < TRIFLE && cost.mean - expected.mean > cost.margin.hypot(expected.margin)
    }

    pub(super) fn what_if(&self) -> WhatIf {
        WhatIf {
            tried: Points::of(self.pairs.iter().map(|pair| pair.other.chance)),
            played: Points::of(self.pairs.iter().map(|pair| pair.played.chance)),
            gain: self.cost(),
        }
    }

    fn play(&self, world: World, number: u32) -> Pair {
        let (seed, echo_turns) =
            (self.seed.rotate_left(32) ^ u64::from(number), ECHO_TURNS.min(self.played.len() as u32));
        let variation = Some(Variation { world, seed, echo_turns });
        // Bots do not vary their opening, so the horizon counts from its end at the earliest.
        let start = (self.fork.game().turn() + self.played.len() as u32).max(growth::ROUND);
        let end = start.saturating_add((self.horizon as f32 * HORIZONS[number as usize % HORIZONS.len()]) as u32);
        let [played, other] =
            [&self.played[..], self.other.as_slice()].map(|script| self.fork.play(script, end, variation));
        Pair { played, other }
    }

    fn pairs_in(&mut self, world: World) -> &mut Vec<Pair> {
        match world {
            World::True => &mut self.pairs,
            World::Believed => &mut self.believed_pairs,
        }
    }
}

fn cost_in(pairs: &[Pair]) -> Points {
    Points::of(pairs.iter().map(|pair| pair.other.chance - pair.played.chance))
}
