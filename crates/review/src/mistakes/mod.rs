//! The mistakes of one seat in one game: found cheaply, and then measured by playing on from them.

mod echo;
mod fork;
mod habit;
mod mistake;
mod points;
mod record;
mod suspects;
mod trial;

use std::ops::Range;
use std::slice;

use generals_arena::conduct::{Conduct, Downfall};
use generals_game::Action;
use generals_map::Seat;
use generals_replay::Replay;
use serde::Serialize;

use self::fork::{Cast, Fork, World};
pub use self::habit::Habit;
pub use self::mistake::{Mistake, MistakeKind};
pub use self::points::Points;
use self::record::Record;
use self::trial::Trial;

/// The suspects that go on to each round of playouts, and the sixteenths of all its playouts that each then has had.
const ROUNDS: [(usize, u32); 3] = [(suspects::MOST, 3), (5, 8), (4, 16)];
/// A suspect that seems to cost fewer points than this is dropped.
const LEAST_COST: f32 = 5.0;
/// One that seems to cost this many and is still within the noise gets as many playouts again.
const GRAVE_COST: f32 = 10.0;
const PLAYOUTS: u32 = 16;
const HORIZON: u32 = 30;

/// Reviews games. The same settings and game give the same review, on any number of rayon's threads.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Reviewer {
    playouts: u32,
    horizon: u32,
    seed: u64,
}

/// What one seat got wrong in one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The seat.
    pub seat: Seat,
    /// At most four, the costliest first.
    pub mistakes: Vec<Mistake>,
    /// What was costly on the true board, but not on the boards that the seat had reason to expect.
    pub bad_luck: Vec<Mistake>,
    /// Where the game turned, as a [`Report`](crate::Report) has it, if the seat lost.
    pub downfall: Option<Downfall>,
}

/// How a seat would have stood after another action. `human` plays on from both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WhatIf {
    /// Its chance of winning after that action.
    pub tried: Points,
    /// Its chance after the one that was played.
    pub played: Points,
    /// The first less the second, over paired playouts.
    pub gain: Points,
}

/// A question about a game has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The game lacks the seat.
    #[error("the game has {count} seats, so no seat {seat}")]
    NoSuchSeat {
        /// The seat asked for.
        seat: Seat,
        /// The seats that there are.
        count: usize,
    },
    /// The seat did not play the turn.
    #[error("seat {seat} did not play turn {turn}; it played from turn {} until turn {}", played.start, played.end)]
    NotPlayed {
        /// The seat asked for.
        seat: Seat,
        /// The turn asked for.
        turn: u32,
        /// The turns that it played.
        played: Range<u32>,
    },
    /// The action would do nothing.
    #[error("seat {seat} cannot do that on turn {turn}; it needs a tile of its own with enough army, and open ground")]
    Impossible {
        /// The seat asked for.
        seat: Seat,
        /// The turn asked for.
        turn: u32,
    },
}

impl Default for Reviewer {
    fn default() -> Self {
        Self { playouts: PLAYOUTS, horizon: HORIZON, seed: 0 }
    }
}

impl Reviewer {
    /// Sets the pairs of playouts behind each cost: 16 by default, and at least 4. Four times as many halve a margin.
    pub fn playouts(self, pairs: u32) -> Self {
        Self { playouts: pairs.max(4), ..self }
    }

    /// Sets the mean of the turns that playouts run past the moves in question, before the evaluation closes them: 30 by default.
    pub fn horizon(self, turns: u32) -> Self {
        Self { horizon: turns, ..self }
    }

    /// Sets the seed from which the playouts vary.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The costliest mistakes of `seat`. Takes a few seconds for a duel, on rayon's threads.
    ///
    /// # Errors
    ///
    /// If the game has no such seat.
    pub fn review(&self, replay: &Replay, seat: Seat) -> Result<Review, ReviewError> {
        self.review_watched(replay, seat, |_| {})
    }

    /// As [`review`](Self::review). `watch` is told the share of the work that is done, from any thread.
    ///
    /// # Errors
    ///
    /// If the game has no such seat.
    pub fn review_watched(
        &self,
        replay: &Replay,
        seat: Seat,
        watch: impl Fn(f32) + Sync,
    ) -> Result<Review, ReviewError> {
        // The search for suspects, each round and the test for luck take about as long.
        let show = |stage: usize, share: f32| watch((stage as f32 + share) / (ROUNDS.len() + 2) as f32);
        let record = Record::new(replay, seat)?;
        let conduct = Conduct::of(replay)[seat].clone();
        let suspects = suspects::find(&record, conduct.longest_idle, |share| show(0, share));
        let forks = Fork::along(&record, Cast::Neighbours, suspects.iter().map(|turns| turns.start));
        let mut trials: Vec<Trial<'_>> =
            forks.zip(&suspects).map(|(fork, turns)| self.trial(fork, record.script(turns.clone()))).collect();

        for (round, (kept, sixteenths)) in ROUNDS.into_iter().enumerate() {
            trials.truncate(kept);
            let pairs = self.playouts.saturating_mul(sixteenths).div_ceil(16).max(2);
            trial::play_all(&mut trials, World::True, pairs, |share| show(1 + round, share));
            rank(&mut trials);
        }
        for trial in trials.iter_mut().filter(|trial| !trial.is_proven() && trial.cost().mean >= GRAVE_COST) {
            trial::play_all(slice::from_mut(trial), World::True, self.playouts.saturating_mul(2), |_| {});
        }
        rank(&mut trials);
        trials.retain(Trial::is_proven);
        trial::play_all(&mut trials, World::Believed, self.playouts / 2, |share| show(1 + ROUNDS.len(), share));

        let (unlucky, mistaken): (Vec<_>, Vec<_>) = trials.iter().partition(|trial| trial.is_bad_luck());
        let [mistakes, bad_luck] = [mistaken, unlucky].map(|trials| trials.into_iter().map(Mistake::of).collect());
        Ok(Review { seat, mistakes, bad_luck, downfall: conduct.downfall })
    }

    /// What the actions of `seat` on `turns` cost, against letting `human` play them.
    ///
    /// # Errors
    ///
    /// If the seat did not play the first of them.
    pub fn cost(&self, replay: &Replay, seat: Seat, turns: Range<u32>) -> Result<Points, ReviewError> {
        let record = Record::new(replay, seat)?;
        let mut trials = [self.trial(Fork::at(&record, turns.start)?, record.script(turns))];
        trial::play_all(&mut trials, World::True, self.playouts, |_| {});
        Ok(trials[0].cost())
    }

    /// How `seat` would have stood, had it taken `action` on `turn`.
    ///
    /// # Errors
    ///
    /// If the seat did not play that turn, or the action would do nothing.
    pub fn what_if(&self, replay: &Replay, seat: Seat, turn: u32, action: Action) -> Result<WhatIf, ReviewError> {
        let record = Record::new(replay, seat)?;
        let fork = Fork::at(&record, turn)?;
        if !record::is_possible(fork.game(), seat, action) {
            return Err(ReviewError::Impossible { seat, turn });
        }
        let mut trials = [self.trial(fork, record.script(turn..turn + 1)).against(action)];
        trial::play_all(&mut trials, World::True, self.playouts, |_| {});
        Ok(trials[0].what_if())
    }

    fn trial<'a>(&self, fork: Fork<'a>, script: Vec<Action>) -> Trial<'a> {
        Trial::new(fork, script, self.horizon, self.seed)
    }
}

/// Drops the cheap, and puts the costliest first.
fn rank(trials: &mut Vec<Trial<'_>>) {
    trials.retain(|trial| trial.cost().mean >= LEAST_COST);
    trials.sort_by(|one, other| other.cost().mean.total_cmp(&one.cost().mean));
}
