//! Which game comes next.

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

/// What a [reset](crate::VecEnv::reset_each) does with one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    /// Leaves it as it is.
    Keep,
    /// Begins the next game of its sequence.
    Next,
    /// Begins the game of this seed, and with it a new sequence.
    Seed(u64),
}

/// A game's place in the sequence that begins with a seeded one.
///
/// The later seeds are drawn at random. Trainers give their workers consecutive seeds, so counting up would repeat games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sequence {
    first_seed: u64,
    games_before: u64,
}

impl Sequence {
    pub(crate) fn from_seed(first_seed: u64) -> Self {
        Self { first_seed, games_before: 0 }
    }

    pub(crate) fn next(self) -> Self {
        Self { games_before: self.games_before.wrapping_add(1), ..self }
    }

    /// A drawn seed has 53 bits, which every JSON reader keeps exactly.
    pub(crate) fn seed(self) -> u64 {
        let Some(drawn) = self.games_before.checked_sub(1) else { return self.first_seed };
        let mut random = Pcg64::seed_from_u64(self.first_seed);
        random.advance(drawn.into());
        random.next_u64() >> 11
    }
}
