//! JSON that is parsed as it is read, so that every limit holds before memory is spent.

mod guard;
mod list;

use std::io::{BufReader, Read};
use std::path::Path;

use serde::de::DeserializeSeed;
use serde_json::Deserializer;

use self::guard::Guard;
pub(crate) use self::guard::check_nesting;
pub(crate) use self::list::{Bound, List, Seats, Tiles, Turns, for_each};
use crate::FileError;

/// Parses `text`, the whole of the file at `path`.
///
/// Each field of its object has a limit on size, and so has each entry of the fields in `long_lists`. Those lists must
/// be read with a [`Bound`].
pub(crate) fn parse<T>(
    path: &Path,
    text: impl Read,
    long_lists: &'static [&'static str],
    seed: impl for<'de> DeserializeSeed<'de, Value = T>,
) -> Result<T, FileError> {
    let in_file = |error: serde_json::Error| {
        if error.is_io() { FileError::new(path, std::io::Error::from(error)) } else { FileError::json(path, &error) }
    };
    let mut json = Deserializer::from_reader(BufReader::new(Guard::new(text, long_lists)));
    let value = seed.deserialize(&mut json).map_err(in_file)?;
    match json.end() {
        Err(error) if error.is_syntax() => {
            Err(FileError::new(path, "more follows the JSON, but the file may hold one value").on_line(error.line()))
        }
        ended => ended.map(|()| value).map_err(in_file),
    }
}
