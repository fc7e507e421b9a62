//! Text positions.

#![no_main]

use generals_game::Position;
use generals_map::Board;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match text.parse::<Board>() {
        Ok(board) => assert_eq!(board.to_string().parse(), Ok(board)),
        Err(error) => assert!((1..=text.split(['\n', '\r']).count()).contains(&error.line), "{error}"),
    }
    if let Ok(position) = text.parse::<Position>() {
        let printed = position.to_string();
        assert_eq!(printed.parse::<Position>().unwrap().to_string(), printed);
        position.game().step(&[]);
    }
});
