//! Exploring games, kept as replays.

mod gift;
mod schedule;
mod starts;
mod table;

use std::ops::Range;
use std::path::Path;

use generals_arena::{Player, Shard};
use generals_map::Army;
use rand::Rng;
use rand::seq::IndexedRandom;

pub use self::gift::Gift;
pub use self::schedule::Batch;
pub(crate) use self::schedule::{Fixture, Schedule, seeds};
pub use self::starts::Starts;
pub(crate) use self::table::Table;
use crate::FitError;

/// One game in this many is held out of a fit.
pub(crate) const HELD_OUT_EVERY: u64 = 3;
/// The share of the games in which a seat gets a [`Gift`], and the turns on which it may.
const GIFTED_SHARE: f64 = 0.4;
const GIFT_TURNS: Range<u32> = 90..260;
const FINES: Range<Army> = 5..30;

/// Seeded games between players drawn from a pool, some with a [`Gift`]. Each is kept as a replay in one folder.
#[derive(Clone, Debug)]
pub struct Exploration {
    pub(crate) schedule: Schedule,
}

impl Exploration {
    /// The games of `batches` that follow from `seed`. A larger batch has all the games of a smaller one.
    pub fn new(folder: &Path, batches: &[Batch], seed: u64) -> Self {
        Self { schedule: Schedule::new(folder, "json.gz", batches, seed) }
    }

    /// The same games, from stored positions.
    #[must_use]
    pub fn starting_from(self, starts: Starts) -> Self {
        Self { schedule: self.schedule.starting_from(starts) }
    }

    /// Plays the games of `shard` that the folder lacks, on rayon's threads. `watch` is told how many there are to
    /// play, at the start and after each.
    ///
    /// # Errors
    ///
    /// If the pool is empty, a player cannot be started, a stored position is of no batch, or a replay cannot be written.
    pub fn play(&self, pool: &[Player], shard: Shard, watch: impl Fn(u64) + Sync) -> Result<(), FitError> {
        self.schedule.complete(shard, watch, |fixture| {
            let mut table = fixture.table();
            let (seating, seat, random) = (table.draw(pool)?, table.any_seat(), &mut table.random);
            let gifts = [Gift::Fine(random.random_range(FINES)), Gift::FreeCastle, Gift::PaidCastle];
            let gift = gifts.choose(random).filter(|_| random.random_bool(GIFTED_SHARE));
            let gift = gift.map(|&gift| (random.random_range(GIFT_TURNS), seat, gift));
            Ok(table.play(&seating, gift)?.save(&fixture.path)?)
        })
    }
}
