//! The branch set: decisions recorded once, on which judges are tried without playing.

mod record;
mod score;

use std::path::Path;

use generals_arena::Shard;
use generals_eval::{FeatureNames, Name};
use generals_files::FileError;
use generals_game::Effort;
use generals_strategy::{Human, Judge};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::record::Fork;
use self::score::Game;
pub use self::score::{Gain, Gains};
use crate::games::{Schedule, ScheduledGame};
use crate::{Batch, FitError, Starts, stored};

/// The newest version of the file format, and the one that is written. Version 1 has only the table's features.
const VERSION: u32 = 2;

/// Decisions of the bot in seeded games, each played on with its own choice and with others. Each game is a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BranchSet {
    schedule: Schedule,
    /// The effort of every seat.
    pub effort: Effort,
    /// How many candidates besides the bot's own are played, drawn at random.
    pub others: usize,
    /// For how many turns.
    pub turns: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    /// The names of the judge's terms and columns, which give the numbers their meaning.
    names: Vec<String>,
    /// Those of all its features.
    features: Option<FeatureNames>,
    settings: Option<Value>,
    forks: Vec<Fork>,
}

impl BranchSet {
    /// The games of `batches` that follow from `seed`, with two other candidates played for 100 turns at `fast`.
    pub fn new(folder: &Path, batches: &[Batch], seed: u64) -> Self {
        Self {
            schedule: Schedule::new(folder, "branches.gz", batches, seed),
            effort: Effort::FAST,
            others: 2,
            turns: 100,
        }
    }

    /// The same games, from stored positions.
    #[must_use]
    pub fn starting_from(self, starts: Starts) -> Self {
        Self { schedule: self.schedule.starting_from(starts), ..self }
    }

    /// Plays the games of `shard` that the folder lacks, on rayon's threads. `watch` is told how many are played and how
    /// many were due, at the start and after each.
    ///
    /// # Errors
    ///
    /// If a stored position is of no batch, a file cannot be written, or one was recorded with other settings.
    pub fn record(&self, shard: Shard, watch: impl Fn(u64, u64) + Sync) -> Result<(), FitError> {
        let recorded = self.schedule.games().filter(|scheduled| scheduled.path.exists());
        recorded.take(1).try_for_each(|scheduled| self.read(&scheduled.path).map(drop))?;
        let features = Some(Human::default().feature_names());
        self.schedule.complete(shard, watch, |scheduled| {
            let (path, forks, settings) =
                (&scheduled.path, record::forks(self, scheduled.begin()), Some(self.settings()));
            let file = File { version: VERSION, names: table_names(), features: features.clone(), settings, forks };
            let json = serde_json::to_vec(&file).map_err(|error| FileError::new(path, error))?;
            Ok(generals_files::write(path, &json)?)
        })
    }

    /// What `judge` gains on the set, beside two yardsticks. In a game of version 1, its table alone chooses.
    ///
    /// # Errors
    ///
    /// If a game's file is missing or unreadable, or was recorded with other settings or terms.
    pub fn score(&self, judge: &Judge) -> Result<Gains, FitError> {
        let game = |ScheduledGame { variant, path, .. }: ScheduledGame| {
            let File { features, forks, .. } = self.read(&path)?;
            Ok(Game { regime: Batch::new(variant, 1).regime(), features, forks })
        };
        Ok(Gains::new(&self.schedule.games().map(game).collect::<Result<Vec<_>, FileError>>()?, judge.weights()))
    }

    fn settings(&self) -> Value {
        json!({"effort": self.effort.units(), "others": self.others, "turns": self.turns})
    }

    fn read(&self, path: &Path) -> Result<File, FileError> {
        let file: File = stored::read_json(path, VERSION)?;
        file.settings.iter().try_for_each(|settings| stored::require_same(path, settings, &self.settings()))?;
        let terms = Judge::default().weights().layout().terms().len();
        let is_whole = |fork: &Fork| !fork.branches.is_empty() && fork.rows().all(|row| row.len() >= terms);
        if file.names != table_names() || !file.forks.iter().all(is_whole) {
            return Err(FileError::new(path, "it was recorded with other terms than this judge's; record a fresh set"));
        }
        Ok(file)
    }
}

fn table_names() -> Vec<String> {
    let layout = Judge::default().weights().layout();
    layout.terms().iter().chain(layout.columns()).map(Name::name).map(str::to_owned).collect()
}
