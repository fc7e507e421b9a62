use std::fmt;

use generals_map::{Seat, SeatMap};
use serde::{Deserialize, Serialize};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner, or the first living seat of the winning team. `None` is a draw.
    pub winner: Option<Seat>,
    /// Why the game ended.
    pub reason: Reason,
    /// The last turn.
    pub turns: u32,
    /// The league's score, from −1 to 1.
    pub scores: SeatMap<f64>,
    /// Each seat's place, from 1. Seats that are alive at the end share the first with their allies.
    pub placements: SeatMap<u32>,
    /// Who is credited with each seat's elimination.
    pub captured_by: SeatMap<Option<Seat>>,
    /// The eliminated seats, first out first.
    pub elimination_order: Vec<Seat>,
}

impl Outcome {
    /// The number of kills credited to `seat`.
    pub fn kills(&self, seat: Seat) -> u32 {
        self.captured_by.values().iter().filter(|&&captor| captor == Some(seat)).count() as u32
    }
}

/// Why a game ended. It serialises as the league's name for the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The last opposing general fell.
    GeneralCapture,
    /// The turn cap was reached.
    TurnLimit,
    /// Nobody moved for too long.
    IdleLimit,
    /// The last opponent forfeited, surrendered or was removed.
    Forfeit,
    /// All that were left forfeited together.
    DoubleForfeit,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GeneralCapture => "general capture",
            Self::TurnLimit => "turn limit",
            Self::IdleLimit => "idle limit",
            Self::Forfeit => "forfeit",
            Self::DoubleForfeit => "double forfeit",
        })
    }
}
