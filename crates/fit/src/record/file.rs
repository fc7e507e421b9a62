//! The two files of a recorded game. They are read apart, so that only one kind is in memory at a time.

use std::fs;
use std::path::Path;

use generals_eval::FeatureNames;
use generals_files::FileError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Boards, Choice, Names};
use crate::stored;

/// The newest version of the file format, and the one that is written.
const VERSION: u32 = 1;
const CHOICES: &str = "choices";

/// One game of a round.
#[derive(Debug)]
pub(crate) struct Recording {
    pub(crate) boards: Boards,
    pub(crate) choices: Vec<Choice>,
}

impl Recording {
    /// That of the file of boards, which is written last. A game that has one is whole.
    pub(crate) const EXTENSION: &str = "boards";

    pub(crate) fn save(&self, path: &Path, names: &Names) -> Result<(), FileError> {
        write(&path.with_extension(CHOICES), &names.choices, &self.choices)?;
        write(path, &names.boards, &self.boards)
    }

    /// The boards of the game at `path`, unless the bot has had other features since.
    pub(crate) fn load_boards(path: &Path, names: &Names) -> Result<Option<Boards>, FileError> {
        read(path, &names.boards)
    }

    /// The same for its choices.
    pub(crate) fn load_choices(path: &Path, names: &Names) -> Result<Option<Vec<Choice>>, FileError> {
        read(&path.with_extension(CHOICES), &names.choices)
    }
}

/// The version, a checksum of the rest, the names and the contents, in postcard's format.
fn write(path: &Path, names: &FeatureNames, contents: &impl Serialize) -> Result<(), FileError> {
    let fault = |error| FileError::new(path, error);
    let body = postcard::to_stdvec(&(names, contents)).map_err(fault)?;
    let header = postcard::to_stdvec(&(VERSION, crc32fast::hash(&body))).map_err(fault)?;
    generals_files::write(path, &[header, body].concat())
}

fn read<T: DeserializeOwned>(path: &Path, names: &FeatureNames) -> Result<Option<T>, FileError> {
    let damaged = || FileError::new(path, "the recorded game is damaged; delete both of its files to play it again");
    let bytes = fs::read(path).map_err(|error| FileError::new(path, error))?;
    let ((version, checksum), body): ((u32, u32), _) = postcard::take_from_bytes(&bytes).map_err(|_| damaged())?;
    stored::require_known(path, version, VERSION)?;
    if checksum != crc32fast::hash(body) {
        return Err(damaged());
    }
    let (recorded, contents): (FeatureNames, T) = postcard::from_bytes(body).map_err(|_| damaged())?;
    Ok((recorded == *names).then_some(contents))
}
