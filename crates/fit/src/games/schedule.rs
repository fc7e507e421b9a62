use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, fs};

use generals_arena::Shard;
use generals_eval::Regime;
use generals_files::FileError;
use generals_game::{Position, Release, Variant};
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::{SeededGame, Starts};
use crate::{FitError, stored};

/// So many games of one variant. It prints as `VARIANT=N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    pub(crate) variant: Variant,
    pub(crate) games: u64,
}

impl Batch {
    /// `games` of `variant`.
    pub fn new(variant: Variant, games: u64) -> Self {
        Self { variant, games }
    }

    /// How many games it has.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The section of the weights in which its games start.
    pub(crate) fn regime(&self) -> Regime {
        let teams = *self.variant.generate(Release::default(), 0).teams();
        let sides = teams.seats().filter(|&seat| teams.captain(seat) == seat).count();
        Regime::of(&self.variant.rules(Release::default()), &teams, sides)
    }

    /// A variant that is named twice has the larger of its batches.
    pub(crate) fn distinct(batches: &[Self]) -> Vec<Self> {
        let mut distinct: Vec<Self> = Vec::new();
        for &batch in batches {
            match distinct.iter_mut().find(|known| known.variant == batch.variant) {
                Some(known) => known.games = known.games.max(batch.games),
                None => distinct.push(batch),
            }
        }
        distinct
    }
}

impl fmt::Display for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.variant, self.games)
    }
}

/// Seeded games, each of which leaves a file in one folder. A file is written whole, so a run can stop at any time.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    folder: PathBuf,
    extension: &'static str,
    batches: Vec<Batch>,
    starts: Starts,
    seed: u64,
}

/// One game of a schedule.
#[derive(Clone, Debug)]
pub(crate) struct ScheduledGame {
    pub(crate) variant: Variant,
    pub(crate) path: PathBuf,
    /// Within its batch.
    pub(crate) number: u64,
    /// The share of its batch that comes before it.
    pub(crate) progress: f64,
    seed: u64,
    start: Option<Position>,
}

impl ScheduledGame {
    pub(crate) fn begin(&self) -> SeededGame {
        SeededGame::new(self.variant, self.seed, self.start.as_ref())
    }
}

impl Schedule {
    pub(crate) fn new(folder: &Path, extension: &'static str, batches: &[Batch], seed: u64) -> Self {
        Self {
            folder: folder.to_owned(),
            extension,
            batches: Batch::distinct(batches),
            starts: Starts::default(),
            seed,
        }
    }

    pub(crate) fn starting_from(self, starts: Starts) -> Self {
        Self { starts, ..self }
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = ScheduledGame> {
        self.batches.iter().flat_map(move |&Batch { variant, games }| {
            (0..games).zip(seeds(self.seed, variant)).map(move |(number, seed)| {
                let start = self.starts.of(variant, number).cloned();
                // A game from another position is another game, so a resumed run must not take its file for this one's.
                let digest = |start: &Position| format!("-{}", stored::checksum(&start.to_string()));
                let origin = start.as_ref().map(digest).unwrap_or_default();
                let path = self.folder.join(format!("{variant}-{}-{number}{origin}.{}", self.seed, self.extension));
                ScheduledGame { variant, path, number, progress: number as f64 / games as f64, seed, start }
            })
        })
    }

    /// Has `play` make the file of each game of `shard` that the folder lacks, on rayon's threads. `watch` is
    /// told how many are made and how many were due, at the start and after each.
    pub(crate) fn complete(
        &self,
        shard: Shard,
        watch: impl Fn(u64, u64) + Sync,
        play: impl Fn(&ScheduledGame) -> Result<(), FitError> + Sync,
    ) -> Result<(), FitError> {
        self.starts.check(&self.batches)?;
        fs::create_dir_all(&self.folder).map_err(|error| FileError::new(&self.folder, error))?;
        let is_due = |scheduled: &ScheduledGame| shard.includes(scheduled.number) && !scheduled.path.exists();
        let due: Vec<ScheduledGame> = self.games().filter(is_due).collect();
        let (made, count) = (AtomicU64::new(0), due.len() as u64);
        watch(0, count);
        let note = |(): &()| watch(made.fetch_add(1, Ordering::Relaxed) + 1, count);
        due.iter().par_bridge().try_for_each(|scheduled| play(scheduled).inspect(note))
    }
}

/// The seeds of a run's games of `variant`. They have 53 bits, which every JSON reader keeps exactly.
fn seeds(seed: u64, variant: Variant) -> impl Iterator<Item = u64> {
    let stream = variant.to_string().bytes().fold(seed, |stream, byte| stream.rotate_left(8) ^ u64::from(byte));
    let mut random = Pcg64Mcg::seed_from_u64(stream);
    std::iter::repeat_with(move || random.next_u64() >> 11)
}
