//! Team messages. The input is a byte each for the board's height and width, then a line of chat.

#![no_main]

use generals_map::{MAX_SIDE, Size};
use generals_team::{DecodeError, Message};
use libfuzzer_sys::fuzz_target;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fuzz_target!(|bytes: &[u8]| {
    let &[height, width, ref line @ ..] = bytes else { return };
    let side = |byte: u8| usize::from(byte) % MAX_SIDE + 1;
    let (size, line) = (Size::new(side(height), side(width)).unwrap(), String::from_utf8_lossy(line));
    _ = round_trip(&line, size);
    // Only one mutation in 4,096 would get past the checksum by itself.
    assert_ne!(round_trip(&with_checksum(&line), size), Err(DecodeError::Damaged));
});

fn round_trip(line: &str, size: Size) -> Result<(), DecodeError> {
    let message = Message::decode(line, size)?;
    let rewritten = message.encode(size).unwrap();
    assert!(rewritten.len() <= line.len(), "{rewritten:?} is longer than {line:?}");
    assert_eq!(Message::decode(&rewritten, size), Ok(message));
    Ok(())
}

fn with_checksum(line: &str) -> String {
    let checksum = crc32fast::hash(line.as_bytes());
    let [high, low] = [checksum >> 6, checksum].map(|bits| char::from(DIGITS[bits as usize % DIGITS.len()]));
    format!("{line}{high}{low}")
}
