//! Readers for the parts of a message that must never cost a turn.
//!
//! Opponents choose their names and chat lines, and a lone surrogate in one is JSON that no Rust string can hold.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// The value, or the default if it cannot be read.
pub(super) fn or_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Ok(read(Deserialize::deserialize(deserializer)?).unwrap_or_default())
}

/// The entries of a list that can be read. It is `Some`, to match a field that only some releases write.
pub(super) fn readable<'de, D, T>(deserializer: D) -> Result<Option<Vec<T>>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    let entries: Vec<&RawValue> = or_default(deserializer)?;
    Ok(Some(entries.into_iter().filter_map(read).collect()))
}

/// A list of names, in which one that cannot be read is empty.
pub(super) fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let entries = Vec::<&RawValue>::deserialize(deserializer)?;
    Ok(entries.into_iter().map(|entry| read(entry).unwrap_or_default()).collect())
}

fn read<'de, T: Deserialize<'de>>(raw: &'de RawValue) -> Option<T> {
    serde_json::from_str(raw.get()).ok()
}
