//! The recorded league data, in the folder that `GENERALS_DATA` names.

use std::fs::File;
use std::io::read_to_string;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde::de::DeserializeOwned;

/// Where a file of the data is, such as `league/0.7/maps/ffa.jsonl.gz`.
pub fn path(name: &str) -> PathBuf {
    let folder = std::env::var_os("GENERALS_DATA").expect("GENERALS_DATA names the folder of recorded data");
    Path::new(&folder).join(name)
}

/// The text of any file, unpacked if its name ends in `.gz`.
pub fn text(path: &Path) -> String {
    let gzipped = path.extension().is_some_and(|extension| extension == "gz");
    File::open(path)
        .and_then(|file| if gzipped { read_to_string(GzDecoder::new(file)) } else { read_to_string(file) })
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The records of a JSON Lines file of the data. There is at least one.
pub fn records<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let parse = |line: &str| serde_json::from_str(line).unwrap_or_else(|error| panic!("{name}: {error}"));
    let records: Vec<T> = text(&path(name)).lines().map(parse).collect();
    assert!(!records.is_empty(), "{name} is empty");
    records
}
