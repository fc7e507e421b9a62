//! The replays of generals.io: packed, or the array that is packed.

#![no_main]

use generals_fuzz::checked_replay;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let replay = checked_replay(bytes);
    if let (Some(replay), Ok(array)) = (replay, str::from_utf8(bytes))
        && array.starts_with('[')
    {
        assert_eq!(checked_replay(&lz_str::compress_to_uint8_array(array)), Some(replay));
    }
});
