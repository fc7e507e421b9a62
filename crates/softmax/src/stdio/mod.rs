//! The stdio protocol: lines of integers, in which all opponents are one.
//!
//! A bot calls [`play`].
//!
//! A referee writes [`handshake`] once, then [`observation`] each turn, and reads a line for [`parse_reply`] in return.
//! It ends the game by closing the bot's input.

mod player;
mod referee;

pub use self::player::{PlayError, play};
pub use self::referee::{ReplyError, handshake, observation, parse_reply};

/// The integers of a line, if it has exactly `N` and nothing else.
fn integers<const N: usize>(line: &str) -> Option<[i64; N]> {
    let mut words = line.split_ascii_whitespace();
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}
