//! Makes sure that stored work is taken up only by a run that would have done the same.

use std::path::Path;

use generals_files::FileError;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// The JSON file at `path`, unless its version is later than `newest`.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T, FileError> {
    let (text, fault) = (generals_files::read_text(path)?, |error| FileError::new(path, error));
    let Header { version } = serde_json::from_str(&text).map_err(fault)?;
    require_known(path, version, newest)?;
    serde_json::from_str(&text).map_err(fault)
}

pub(crate) fn require_known(path: &Path, version: u32, newest: u32) -> Result<(), FileError> {
    let unknown = || FileError::new(path, format!("version {version} is not known here, where the newest is {newest}"));
    if (1..=newest).contains(&version) { Ok(()) } else { Err(unknown()) }
}

/// Refuses the work at `path` if a setting that it was done with is not the one `wanted`.
pub(crate) fn require_same(path: &Path, stored: &Value, wanted: &Value) -> Result<(), FileError> {
    let mut settings = wanted.as_object().into_iter().flatten();
    settings.find(|&(name, value)| stored[name] != *value).map_or(Ok(()), |(name, value)| {
        let cause = format!("it was made with other settings: {name} is {} there and {value} here", stored[name]);
        Err(FileError::new(path, cause + "; name another folder"))
    })
}

pub(crate) fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}
