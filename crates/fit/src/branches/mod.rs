//! The branch set: decisions recorded once, on which judges are tried without playing.

mod record;
mod score;

use std::path::Path;

use generals_arena::{FileError, Shard, files};
use generals_eval::{Name, Regime};
use generals_game::{Effort, Release};
use generals_strategy::Judge;
use serde::{Deserialize, Serialize};

use self::record::Fork;
pub use self::score::{Gain, Gains};
use crate::games::{Fixture, Schedule};
use crate::{Batch, FitError, Starts};

/// The newest version of the file format, and the one that is written.
const VERSION: u32 = 1;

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

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    /// The names of the judge's terms and columns, which give the numbers their meaning.
    names: Vec<String>,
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

    /// Plays the games of `shard` that the folder lacks, as [`Exploration::play`](crate::Exploration::play) does.
    ///
    /// # Errors
    ///
    /// If a stored position is of no batch, or a file cannot be written.
    pub fn record(&self, shard: Shard, watch: impl Fn(u64) + Sync) -> Result<(), FitError> {
        self.schedule.complete(shard, watch, |fixture| {
            let path = &fixture.path;
            let file =
                File { version: VERSION, names: names(&Judge::default()), forks: record::forks(self, fixture.table()) };
            let json = serde_json::to_vec(&file).map_err(|error| FileError::new(path, error))?;
            Ok(files::write(path, &json)?)
        })
    }

    /// What `judge` gains on the set, beside two yardsticks.
    ///
    /// # Errors
    ///
    /// If a game's file is missing or unreadable, or was recorded with other terms than those of `judge`.
    pub fn score(&self, judge: &Judge) -> Result<Gains, FitError> {
        let game = |Fixture { variant, path, .. }: Fixture| {
            let teams = *variant.generate(Release::default(), 0).teams();
            let sides = teams.seats().filter(|&seat| teams.captain(seat) == seat).count();
            Ok((Regime::of(&variant.rules(Release::default()), &teams, sides), read(&path, judge)?))
        };
        Ok(Gains::new(&self.schedule.fixtures().map(game).collect::<Result<Vec<_>, FileError>>()?, judge.weights()))
    }
}

fn names(judge: &Judge) -> Vec<String> {
    let layout = judge.weights().layout();
    layout.terms().iter().chain(layout.columns()).map(Name::name).map(str::to_owned).collect()
}

fn read(path: &Path, judge: &Judge) -> Result<Vec<Fork>, FileError> {
    let (text, fault) = (files::read_text(path)?, |error| FileError::new(path, error));
    let Header { version } = serde_json::from_str(&text).map_err(fault)?;
    if version != VERSION {
        return Err(FileError::new(
            path,
            format!("version {version} is not known here, where the newest is {VERSION}"),
        ));
    }
    let (file, terms): (File, _) =
        (serde_json::from_str(&text).map_err(fault)?, judge.weights().layout().terms().len());
    let is_whole = |fork: &Fork| !fork.branches.is_empty() && fork.branches.iter().all(|it| it.terms.len() == terms);
    if file.names != names(judge) || !file.forks.iter().all(is_whole) {
        return Err(FileError::new(path, "it was recorded with other terms than this judge's; record a fresh set"));
    }
    Ok(file.forks)
}
