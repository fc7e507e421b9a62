//! The files of a run. Each is written whole and the journal last, so a run can be killed at any time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use generals_eval::Weights;
use generals_files::FileError;
use generals_strategy::Judge;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Round;
use crate::{FitError, stored};

/// The newest version of the journal's format, and the one that is written.
const VERSION: u32 = 1;
const JOURNAL: &str = "run.json";

#[derive(Debug)]
pub(super) struct Folder {
    path: PathBuf,
    journal: Journal,
    /// Held by the one process that fits. Any number may record.
    lock: Option<File>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Journal {
    format: String,
    version: u32,
    settings: Value,
    rounds: Vec<Round>,
}

impl Folder {
    /// The run with these `settings` at `path`. A new one begins from the weights `start`.
    pub(super) fn open(path: &Path, settings: Value, start: &Weights) -> Result<Self, FitError> {
        let journal = Journal { format: "generals-fit".to_owned(), version: VERSION, settings, rounds: Vec::new() };
        let mut folder = Self { path: path.to_owned(), journal, lock: None };
        if path.join(JOURNAL).exists() {
            folder.read_journal()?;
        } else {
            fs::create_dir_all(path.join("versions")).map_err(|error| FileError::new(path, error))?;
            Self::save(&folder.version(0), start)?;
            folder.write_journal()?;
        }
        Ok(folder)
    }

    pub(super) fn rounds(&self) -> &[Round] {
        &self.journal.rounds
    }

    pub(super) fn version(&self, number: u32) -> PathBuf {
        self.path.join(format!("versions/{number}.toml"))
    }

    pub(super) fn learner(&self, number: u32) -> PathBuf {
        if number == 0 { self.version(0) } else { self.path.join(format!("learner-{number}.toml")) }
    }

    pub(super) fn games(&self, round: u32) -> PathBuf {
        self.path.join(format!("games/{round}"))
    }

    /// `judge` with the weights of the file at `path`.
    pub(super) fn judge(path: &Path, judge: &Judge) -> Result<Judge, FitError> {
        let weights = generals_files::parse_text(path, |text| judge.weights().clone().with_toml(text))?;
        Ok(judge.clone().with_weights(weights).expect("they were read as a judge's"))
    }

    pub(super) fn save(path: &Path, weights: &Weights) -> Result<(), FileError> {
        generals_files::write(path, weights.to_toml().as_bytes())
    }

    /// Makes this process the one that fits, from the last round that any has finished.
    pub(super) fn lock(&mut self) -> Result<(), FileError> {
        if self.lock.is_none() {
            let file = File::create(self.path.join("lock")).map_err(|error| FileError::new(&self.path, error))?;
            file.try_lock().map_err(|_| FileError::new(&self.path, "another run is fitting in this folder"))?;
            self.lock = Some(file);
            self.read_journal()?;
        }
        Ok(())
    }

    /// Adds `round` to the journal, and deletes what the next does not need: it reads the games of `window` rounds.
    pub(super) fn finish(&mut self, round: Round, window: u32) -> Result<&Round, FitError> {
        let number = round.number;
        self.journal.rounds.push(round);
        self.write_journal()?;
        // What cannot be deleted only takes up room.
        if number > 1 {
            _ = fs::remove_file(self.learner(number - 1));
        }
        if number >= window {
            _ = fs::remove_dir_all(self.games(number + 1 - window));
        }
        Ok(&self.journal.rounds[number as usize - 1])
    }

    fn read_journal(&mut self) -> Result<(), FileError> {
        let path = self.path.join(JOURNAL);
        let journal: Journal = stored::read_json(&path, VERSION)?;
        stored::require_same(&self.path, &journal.settings, &self.journal.settings)?;
        if !(1..).zip(&journal.rounds).all(|(number, round)| round.number == number) {
            return Err(FileError::new(&path, "its rounds are not numbered in order from 1"));
        }
        self.journal = journal;
        Ok(())
    }

    fn write_journal(&self) -> Result<(), FileError> {
        let path = self.path.join(JOURNAL);
        generals_files::write(
            &path,
            &serde_json::to_vec_pretty(&self.journal).map_err(|error| FileError::new(&path, error))?,
        )
    }
}
