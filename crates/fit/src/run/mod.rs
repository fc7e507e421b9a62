//! The learning loop: record, fit the value, fit the choice, check in a match, and again.

mod check;
mod folder;
mod training;

use std::fmt;

use generals_arena::Shard;
use generals_eval::{Regime, Weights};
use generals_strategy::Judge;
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

pub use self::check::Check;
use self::folder::Folder;
pub use self::training::Training;
use crate::games::Schedule;
use crate::learn::{self, TrainingSet};
use crate::record::{Names, Recorder, Recording};
use crate::{Batch, FitError};

/// The rounds whose games the evaluation is fitted to, and those that the choice is.
const VALUE_ROUNDS: u32 = 6;
const CHOICE_ROUNDS: u32 = 2;
/// The share of a version that comes from its own round. The rest is the version before.
const LATEST_SHARE: f32 = 0.4;
/// How many past versions a round has for opponents.
const PAST_VERSIONS: u32 = 4;

/// A [`Training`] under way in its folder.
pub struct Run {
    training: Training,
    folder: Folder,
    names: Names,
}

/// One point of the learning curve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// Its number, from 1. The version that it made has the same.
    pub number: u32,
    /// The games that were recorded up to its end.
    pub games: u64,
    /// That of the evaluation on turns 100 to 400 of its games, before it was fitted to them.
    pub log_loss: Option<f64>,
    /// The matches of its version against the best one before it, if it was checked.
    pub checks: Vec<Check>,
    /// The best version at its end. Version 0 is the start.
    pub best: u32,
}

/// What a run is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has recorded the first number of games, of the second.
    Recording(u64, u64),
    /// It fits the weights.
    Fitting,
    /// It has played the first number of a match's games, of the second.
    Checking(u64, u64),
}

impl Run {
    /// The rounds that are finished.
    pub fn rounds(&self) -> &[Round] {
        self.folder.rounds()
    }

    /// The last version to win its check, or else the start.
    ///
    /// # Errors
    ///
    /// If its file cannot be read.
    pub fn best(&self) -> Result<Judge, FitError> {
        self.version(self.best_number())
    }

    /// The judge as it was after round `number`.
    ///
    /// # Errors
    ///
    /// If its file cannot be read.
    pub fn version(&self, number: u32) -> Result<Judge, FitError> {
        Folder::judge(&self.folder.version(number), &self.training.judge)
    }

    /// Records the games of `shard` that the next round lacks, on rayon's threads.
    ///
    /// # Errors
    ///
    /// If a player cannot be started or never replies, or a file cannot be read or written.
    pub fn record(&self, shard: Shard, watch: impl Fn(Progress) + Sync) -> Result<(), FitError> {
        let (Training { bot, pool, .. }, done) = (&self.training, self.done());
        let spread = (0..done).step_by(done.div_ceil(PAST_VERSIONS).max(1) as usize);
        let past = spread.map(|number| self.version(number)).collect::<Result<Vec<_>, _>>()?;
        let prey = self.training.exploits.then(|| self.version(0)).transpose()?;
        let recorder = Recorder { bot, learner: &self.learner()?, past: &past, pool, prey: prey.as_ref() };
        self.schedule(done + 1).complete(
            shard,
            |played, due| watch(Progress::Recording(played, due)),
            |scheduled| Ok(recorder.record(scheduled)?.save(&scheduled.path, &self.names)?),
        )
    }

    /// Plays and fits one more round, and checks its version if that is due or it is the `last`.
    ///
    /// # Errors
    ///
    /// As [`record`](Self::record), or if another process is fitting in the same folder.
    pub fn advance(&mut self, last: bool, watch: impl Fn(Progress) + Sync) -> Result<&Round, FitError> {
        self.folder.lock()?;
        self.record(Shard::WHOLE, &watch)?;
        watch(Progress::Fitting);
        let number = self.done() + 1;
        let mut random = Pcg64Mcg::seed_from_u64(self.seed_of(number));
        let (latest, log_loss) = self.training_set(number).learn(self.learner()?.weights(), &mut random)?;
        Folder::save(&self.folder.learner(number), &latest)?;
        Folder::save(&self.folder.version(number), &self.averaged(&latest, number)?)?;

        let mut checks = Vec::new();
        if last || number.is_multiple_of(self.training.check_every) {
            let (new, old) =
                (self.version(number)?, if self.training.exploits { self.version(0)? } else { self.best()? });
            checks = check::play(&self.training, &new, &old, random.next_u64(), &watch)?;
        }
        let best = if check::is_won(&checks) { number } else { self.best_number() };
        let games = u64::from(number) * self.training.games.iter().map(Batch::games).sum::<u64>();
        self.folder.finish(Round { number, games, log_loss, checks, best }, VALUE_ROUNDS)
    }

    fn done(&self) -> u32 {
        self.rounds().len() as u32
    }

    fn best_number(&self) -> u32 {
        self.rounds().last().map_or(0, |round| round.best)
    }

    /// The judge that explores: the last round's, before it was averaged.
    fn learner(&self) -> Result<Judge, FitError> {
        Folder::judge(&self.folder.learner(self.done()), &self.training.judge)
    }

    /// The first round changes the table, so nothing before it is averaged in.
    fn averaged(&self, latest: &Weights, number: u32) -> Result<Weights, FitError> {
        let share = LATEST_SHARE.max(1.0 / number as f32);
        Ok(if number == 1 {
            latest.clone()
        } else {
            learn::average(self.version(number - 1)?.weights(), latest, share)
        })
    }

    fn seed_of(&self, round: u32) -> u64 {
        Pcg64Mcg::seed_from_u64(self.training.seed).next_u64().wrapping_add(round.into()) >> 11
    }

    fn schedule(&self, round: u32) -> Schedule {
        let Training { games, starts, .. } = &self.training;
        Schedule::new(&self.folder.games(round), Recording::EXTENSION, games, self.seed_of(round))
            .starting_from(starts.clone())
    }

    fn training_set(&self, round: u32) -> TrainingSet<'_> {
        let files = |round: u32| {
            let mut games: Vec<_> = self.schedule(round).games().collect();
            // Where memory runs out, each variant loses the same share of its games.
            games.sort_by(|one, other| one.progress.total_cmp(&other.progress));
            games.into_iter().map(|scheduled| scheduled.path)
        };
        let fresh = files(round).count();
        let mut regimes: Vec<Regime> = self.training.games.iter().map(Batch::regime).collect();
        regimes.sort_unstable();
        regimes.dedup();
        TrainingSet {
            names: &self.names,
            games: (1..=round).rev().take(VALUE_ROUNDS as usize).flat_map(files).collect(),
            fresh,
            recent: fresh * CHOICE_ROUNDS as usize,
            regimes,
            shortens_table: round == 1 && !self.training.keeps_table,
            step: self.training.step,
        }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("folder", &self.folder).finish_non_exhaustive()
    }
}
