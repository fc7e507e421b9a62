//! Which game comes next.

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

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

/// The seeds of the games that follow a seeded one.
///
/// They are drawn at random. Trainers give their workers consecutive seeds, so counting up would repeat games.
#[derive(Clone, Debug)]
pub(crate) struct Seeds(Pcg64);

impl Seeds {
    pub(crate) fn after(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// It has 53 bits, which every JSON reader keeps exactly.
    pub(crate) fn draw(&mut self) -> u64 {
        self.0.next_u64() >> 11
    }
}
