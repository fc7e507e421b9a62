use std::fmt;
use std::path::{Path, PathBuf};

use generals_game::text::printable;

/// Why a file could not be read or written, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}{cause}", printable(path.display()), line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line at fault, from 1, if it is known.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    /// A fault of the whole file at `path`.
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), line: None, cause: cause.to_string() }
    }

    /// The same fault, on a line.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// A fault that the JSON parser found in the file at `path`.
    pub fn json(path: &Path, error: &serde_json::Error) -> Self {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string().replace(&place, &format!(" at column {}", error.column()));
        Self::new(path, cause).on_line(error.line().max(1))
    }
}
