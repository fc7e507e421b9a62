//! What the learning loop keeps of a game.

mod boards;
mod example;
mod file;
mod play;

use generals_eval::FeatureNames;
use generals_map::MAX_SEATS;
use serde::{Deserialize, Serialize};

pub(crate) use self::boards::STRIDE;
pub(crate) use self::example::Example;
pub(crate) use self::file::Recording;
pub(crate) use self::play::{MakeBot, Recorder};

/// A number for each side, by its first seat.
pub(crate) type BySide = [f32; MAX_SEATS];

/// The true boards of one game, as the evaluation saw them, and how it ended.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Boards {
    pub(crate) snapshots: Vec<Snapshot>,
    /// Each side's share of the win.
    pub(crate) result: BySide,
    /// The number of seats, where the league scores their places.
    pub(crate) placed_seats: Option<u8>,
    /// Whether the game was one of those that are stopped once they teach little.
    pub(crate) may_stop: bool,
}

/// A board with at least two sides left. Its example has a row for each.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) example: Example,
    /// The first seat of each side.
    pub(crate) sides: Vec<u8>,
    /// A bit for each seat that has a kill.
    pub(crate) killers: u16,
    /// What an author's terms add to each side.
    pub(crate) added: Vec<f32>,
    /// Whether what came next did not follow from it, as after a gift, a forfeit or a stop.
    pub(crate) is_cut: bool,
}

/// A decision of the learner's. Its example has a row for each candidate that was kept.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Choice {
    pub(crate) example: Example,
    /// The first seat of the learner's side.
    pub(crate) side: u8,
    pub(crate) chosen: u8,
    /// The chance that each candidate had of being chosen.
    pub(crate) shares: Vec<f32>,
    /// The judge's preference for each, against the best.
    pub(crate) preferences: Vec<f32>,
}

/// The names of the features of the boards, and of the choices.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    pub(crate) boards: FeatureNames,
    pub(crate) choices: FeatureNames,
}

impl Snapshot {
    /// `chances`, which has one for each of its rows, by side.
    pub(crate) fn by_side(&self, chances: &[f32]) -> BySide {
        let mut all = BySide::default();
        self.sides.iter().zip(chances).for_each(|(&side, &chance)| all[usize::from(side)] = chance);
        all
    }
}
