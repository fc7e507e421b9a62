//! Text positions.

#![no_main]

use generals_map::Board;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match text.parse::<Board>() {
        Ok(board) => assert_eq!(board.to_string().parse(), Ok(board)),
        Err(error) => assert!((1..=text.split(['\n', '\r']).count()).contains(&error.line), "{error}"),
    }
});
