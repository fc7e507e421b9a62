use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use generals_arena::Thinking;
use generals_arena::conduct::{Conduct, Downfall, Habits, LossKind};
use generals_map::Seat;
use serde::Serialize;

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
    /// Its longest run of idle turns in any game, if it was ever idle.
    pub longest_idle: Option<IdleRun>,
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
    /// Where to look: before the fatal strike, a round before the end, or at the last turn with a level army.
    #[serde(flatten)]
    pub at: Moment,
    /// Where its chance of winning fell, and why. A forfeit has none, nor has a result of the first release.
    pub downfall: Option<Downfall>,
}

/// Turns in a row, from turn 50 on, in which a seat got nothing done.
///
/// A turn is idle if the seat passes, orders something impossible, or moves onto friendly land between two tiles that
/// one of its last eight moves already went between, either way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct IdleRun {
    /// How many turns.
    pub length: u32,
    /// The first of them.
    #[serde(flatten)]
    pub at: Moment,
}

/// One turn of one seat's game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Moment {
    /// The turn.
    pub turn: u32,
    /// The seat.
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

    pub(crate) fn add(&mut self, conduct: &Conduct, seat: Seat, replay: Option<&Path>, seed: Option<u64>) {
        self.games += 1;
        self.habits.add(conduct.habits);
        for &(turn, land, army, castles) in &conduct.growth {
            let sums = self.growth.entry(turn).or_insert(Growth { turn, ..Growth::default() });
            sums.games += 1;
            sums.land += f64::from(land);
            sums.army += army as f64;
            sums.castles += f64::from(castles);
        }
        let at = |turn: u32| Moment { turn, seat, replay: replay.map(Path::to_owned), seed };
        let downfall = conduct.downfall.clone();
        self.losses.extend(conduct.defeat.map(|defeat| Loss { kind: defeat.kind, at: at(defeat.turn), downfall }));
        let to_beat = self.longest_idle.as_ref().map_or(0, |run| run.length);
        if let Some(stretch) = conduct.longest_idle.filter(|stretch| stretch.length > to_beat) {
            self.longest_idle = Some(IdleRun { length: stretch.length, at: at(stretch.turn) });
        }
    }
}
