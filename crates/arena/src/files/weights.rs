use std::path::Path;

use generals_eval::Weights;

use super::{FileError, Kind, read_text};

impl Kind {
    /// Fitted weights, as they are written.
    pub const WEIGHTS: Self =
        Self::new("a file of weights", |head| head.contains("\nkind = ") && head.contains("\n# Terms\n"));
}

/// `defaults` with the weights that the file at `path` gives.
///
/// # Errors
///
/// If it cannot be read, or at the line that is at fault.
pub fn read_weights(path: &Path, defaults: &Weights) -> Result<Weights, FileError> {
    let weights = defaults.clone().with_toml(&read_text(path)?);
    weights.map_err(|error| FileError { line: Some(error.line), ..FileError::new(path, error.cause) })
}
