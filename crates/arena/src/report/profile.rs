use std::collections::BTreeMap;
use std::path::PathBuf;

use generals_map::Seat;
use serde::Serialize;

use super::{Conduct, Habits, LossKind};
use crate::Thinking;

/// How one player plays and loses, over many games.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// The games, counted once for each seat that it had.
    pub games: u64,
    /// What it did with its turns.
    pub habits: Habits,
    /// The time that it took, as far as that was recorded.
    pub thinking: Thinking,
    /// Every loss.
    pub losses: Vec<Loss>,
    /// Sums over the games, by turn.
    growth: BTreeMap<u32, Growth>,
}

/// A player's mean holdings at one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// The turn.
    pub turn: u32,
    /// The games in which it was still playing then.
    pub games: u64,
    /// Its tiles.
    pub land: f64,
    /// Its army.
    pub army: f64,
    /// Its castles.
    pub castles: f64,
}

/// A lost game, and where to look for the cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// Its class.
    pub kind: LossKind,
    /// The turn to look at: before the fatal strike, a round before the end, or the last with a level army.
    pub turn: u32,
    /// The loser's seat.
    pub seat: Seat,
    /// The replay, if it was kept.
    pub replay: Option<PathBuf>,
    /// The seed of the game, if it is known.
    pub seed: Option<u64>,
}

impl Profile {
    /// Its mean holdings at each sampled turn that a game reached.
    pub fn growth(&self) -> impl Iterator<Item = Growth> {
        self.growth.values().map(|sums| {
            let games = sums.games as f64;
            Growth { land: sums.land / games, army: sums.army / games, castles: sums.castles / games, ..*sums }
        })
    }

    /// How many losses there are of each class.
    pub fn losses_by_kind(&self) -> BTreeMap<LossKind, u64> {
        let mut counts = BTreeMap::new();
        for loss in &self.losses {
            *counts.entry(loss.kind).or_default() += 1;
        }
        counts
    }

    pub(super) fn add(&mut self, conduct: &Conduct, seat: Seat, replay: Option<PathBuf>, seed: Option<u64>) {
        self.games += 1;
        self.habits.add(conduct.habits);
        for &(turn, land, army, castles) in &conduct.growth {
            let sums = self.growth.entry(turn).or_insert(Growth { turn, ..Growth::default() });
            sums.games += 1;
            sums.land += f64::from(land);
            sums.army += army as f64;
            sums.castles += f64::from(castles);
        }
        self.losses.extend(conduct.defeat.map(|it| Loss { kind: it.kind, turn: it.turn, seat, replay, seed }));
    }
}
