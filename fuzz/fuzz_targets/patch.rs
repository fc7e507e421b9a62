//! The map patches of generals.io. The input is an array on one line, and a patch on the next.

#![no_main]

use generals_io::patch::{apply, diff};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (old, patch) = text.split_once('\n').unwrap_or(("", &text));
    let (old, patch) = (integers(old), integers(patch));
    if let Ok(new) = apply(&old, &patch) {
        for (index, value) in new.iter().enumerate() {
            assert!(old.get(index) == Some(value) || patch.contains(value), "{value} at {index} is made up");
        }
        assert_eq!(apply(&old, &diff(&old, &new)), Ok(new));
    }
    // Whether or not it fits, the patch is an array too.
    assert_eq!(apply(&old, &diff(&old, &patch)), Ok(patch));
});

fn integers(line: &str) -> Vec<i64> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}
