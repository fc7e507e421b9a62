use std::fs;
use std::path::{Path, PathBuf};

use generals_arena::{FileError, Shard};
use generals_game::{Position, Variant};
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::{Starts, Table};
use crate::FitError;

/// So many games of one variant.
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
pub(crate) struct Fixture {
    pub(crate) variant: Variant,
    pub(crate) path: PathBuf,
    /// Within its batch.
    pub(crate) number: u64,
    seed: u64,
    start: Option<Position>,
}

impl Fixture {
    pub(crate) fn table(&self) -> Table {
        Table::new(self.variant, self.seed, self.start.as_ref())
    }
}

impl Schedule {
    /// A variant that is named twice has the larger of its batches.
    pub(crate) fn new(folder: &Path, extension: &'static str, batches: &[Batch], seed: u64) -> Self {
        let mut distinct: Vec<Batch> = Vec::new();
        for &batch in batches {
            match distinct.iter_mut().find(|known| known.variant == batch.variant) {
                Some(known) => known.games = known.games.max(batch.games),
                None => distinct.push(batch),
            }
        }
        Self { folder: folder.to_owned(), extension, batches: distinct, starts: Starts::default(), seed }
    }

    pub(crate) fn starting_from(self, starts: Starts) -> Self {
        Self { starts, ..self }
    }

    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        self.batches.iter().flat_map(move |&Batch { variant, games }| {
            (0..games).zip(seeds(self.seed, variant)).map(move |(number, seed)| {
                let start = self.starts.of(variant, number).cloned();
                // A game from another position is another game, so a resumed run must not take its file for this one's.
                let digest = |start: &Position| format!("-{:08x}", crc32fast::hash(start.to_string().as_bytes()));
                let origin = start.as_ref().map(digest).unwrap_or_default();
                let path = self.folder.join(format!("{variant}-{}-{number}{origin}.{}", self.seed, self.extension));
                Fixture { variant, path, number, seed, start }
            })
        })
    }

    /// Has `play` make the file of each game of `shard` that the folder lacks, on rayon's threads.
    pub(crate) fn complete(
        &self,
        shard: Shard,
        watch: impl Fn(u64) + Sync,
        play: impl Fn(&Fixture) -> Result<(), FitError> + Sync,
    ) -> Result<(), FitError> {
        self.starts.check(&self.batches)?;
        fs::create_dir_all(&self.folder).map_err(|error| FileError::new(&self.folder, error))?;
        let is_due = |fixture: &Fixture| shard.includes(fixture.number) && !fixture.path.exists();
        let due: Vec<Fixture> = self.fixtures().filter(is_due).collect();
        watch(due.len() as u64);
        due.iter().par_bridge().try_for_each(|fixture| play(fixture).inspect(|()| watch(due.len() as u64)))
    }
}

/// The seeds of a run's games of `variant`. They have 53 bits, which every JSON reader keeps exactly.
pub(crate) fn seeds(seed: u64, variant: Variant) -> impl Iterator<Item = u64> {
    let stream = variant.to_string().bytes().fold(seed, |stream, byte| stream.rotate_left(8) ^ u64::from(byte));
    let mut random = Pcg64Mcg::seed_from_u64(stream);
    std::iter::repeat_with(move || random.next_u64() >> 11)
}
