use std::path::{Path, PathBuf};

use generals_arena::Maps;
use generals_files::FileError;
use generals_game::{Position, Variant};

use super::Batch;
use crate::{FitError, stored};

/// Stored positions from which games go on, so that no time is spent on reaching the middle of a game.
///
/// The games of a variant take its positions in turn. Those of a variant that has none start on new maps.
#[derive(Clone, Debug, Default)]
pub struct Starts(Vec<Start>);

#[derive(Clone, Debug)]
struct Start {
    path: PathBuf,
    variant: Variant,
    position: Position,
}

impl Starts {
    /// Reads a text position from each of `paths`, as `generals show` prints them.
    ///
    /// # Errors
    ///
    /// If a file is unreadable, is no position that can be played on, or has seats that fit no variant.
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, FitError> {
        let start = |path: &Path| {
            let position = Maps::load(path)?.position().cloned();
            let position = position.ok_or_else(|| FileError::new(path, "it holds maps, and not a text position"))?;
            let variant = position.variant().ok_or_else(|| FileError::new(path, "its seats fit no variant"))?;
            if position.board.turn() >= position.game().rules().max_turns {
                return Err(
                    FileError::new(path, "it has reached its turn cap; raise that with a max-turns line").into()
                );
            }
            Ok(Start { path: path.to_owned(), variant, position })
        };
        paths.into_iter().map(|path| start(path.as_ref())).collect::<Result<_, FitError>>().map(Self)
    }

    /// Refuses a position that no game of `batches` could use.
    pub(crate) fn check(&self, batches: &[Batch]) -> Result<(), FileError> {
        let is_unused = |start: &&Start| batches.iter().all(|batch| batch.variant != start.variant);
        self.0.iter().find(is_unused).map_or(Ok(()), |Start { path, variant, .. }| {
            Err(FileError::new(path, format!("it is a position of {variant}, and no games of that are asked for")))
        })
    }

    /// The position for game `number` of `variant`.
    pub(crate) fn of(&self, variant: Variant, number: u64) -> Option<&Position> {
        let fitting: Vec<&Start> = self.0.iter().filter(|start| start.variant == variant).collect();
        Some(&fitting[number.checked_rem(fitting.len() as u64)? as usize].position)
    }

    pub(crate) fn checksums(&self) -> Vec<String> {
        self.0.iter().map(|start| stored::checksum(&start.position.to_string())).collect()
    }
}
