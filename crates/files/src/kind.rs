//! The kinds of file that are written, and how an earlier one is known.

use std::io;
use std::path::Path;

use generals_game::ParamTable;

use crate::Source;

/// As much of a file as is looked at.
const HEAD_BYTES: u64 = 64 << 10;

/// What an [`Output`](crate::Output) holds. It may replace an earlier file of its own kind.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub(crate) name: &'static str,
    pub(crate) recognises: fn(&str) -> bool,
}

impl Kind {
    /// A replay in our own format.
    pub const REPLAY: Self = Self::new("one of our replays", |head| head.starts_with(r#"{"format":"generals-replay""#));
    /// A page of the viewer.
    pub const PAGE: Self = Self::new("a page of the viewer", |head| {
        head.starts_with("<!doctype html>") && head.contains("<title>Generals</title>")
    });
    /// A table of parameters as [`ParamTable::to_toml`] writes it.
    pub const PARAMS: Self = Self::new("a table as the tuner writes it", ParamTable::is_as_written);
    /// The lines of a traced agent.
    pub const TRACE: Self =
        Self::new("a trace", |head| head.starts_with(r#"{"version":1,"turn":"#) && head.contains("act_micros"));
    /// Fitted weights, as they are written.
    pub const WEIGHTS: Self =
        Self::new("a file of weights", |head| head.contains("\nkind = ") && head.contains("\n# Terms\n"));
    /// For a file that its writer reads and judges itself.
    pub const ANY: Self = Self::new("a file", |_| true);

    /// A kind that `recognises` knows by a file's first 64 KiB, unpacked. `name` completes "it is not …".
    pub const fn new(name: &'static str, recognises: fn(&str) -> bool) -> Self {
        Self { name, recognises }
    }

    /// Whether the file at `path` is of this kind, or empty.
    pub(crate) fn may_replace(self, path: &Path) -> io::Result<bool> {
        // A damaged file is judged by what comes before the damage.
        let head = Source::open(path).and_then(|source| source.opening(HEAD_BYTES)).unwrap_or_default();
        Ok(path.metadata()?.len() == 0 || (self.recognises)(&String::from_utf8_lossy(&head)))
    }
}
