//! The hosted league's binary replays.

#![no_main]

use generals_fuzz::checked_replay;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    _ = checked_replay(&[b"POLYWORLDREPLAY", bytes].concat());
});
