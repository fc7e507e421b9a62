use generals_game::CHAT_LIMIT;
use generals_map::Size;

use crate::digits::{Digits, push_number, push_pair};
use crate::{DecodeError, EncodeError, Note, TileCompressor};

/// generals.io leaves a line that starts with `!` out of its 2v2 replays.
const PREFIX: &str = "!h";
const VERSION: u32 = 1;
const CHECKSUM_LENGTH: usize = 2;

/// One line of chat: all that its sender has to say on one turn. It replaces the sender's earlier lines.
///
/// ```
/// use generals_map::{Seat, Size, Tile};
/// use generals_team::{Message, Note};
///
/// let size = Size::new(20, 20)?;
/// let message = Message::new(140, vec![Note::General { seat: Seat::B, tile: Tile::new(3, 17), percent: 100 }]);
/// let line = message.encode(size)?;
/// assert_eq!((line.len(), Message::decode(&line, size)?), (14, message));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// The turn on which it was written.
    pub turn: u32,
    /// What it says.
    pub notes: Vec<Note>,
}

impl Message {
    /// A message written on `turn`.
    pub fn new(turn: u32, notes: Vec<Note>) -> Self {
        Self { turn, notes }
    }

    /// The line for a board of `size`.
    ///
    /// # Errors
    ///
    /// If a tile is off the board, or the line would be longer than chat allows.
    pub fn encode(&self, size: Size) -> Result<String, EncodeError> {
        let mut line = PREFIX.to_owned();
        push_number(&mut line, VERSION);
        push_number(&mut line, self.turn);
        for note in &self.notes {
            line.push(' ');
            line += &note.encode(TileCompressor::new(size))?;
        }
        line += &checksum(&line);
        if line.len() <= CHAT_LIMIT { Ok(line) } else { Err(EncodeError::TooLong(line.len())) }
    }

    /// Reads a line about a board of `size`. Notes of a kind that is not known are left out.
    ///
    /// # Errors
    ///
    /// If the line is not a whole message of this version. The checksum catches accidents, and proves no sender.
    pub fn decode(line: &str, size: Size) -> Result<Self, DecodeError> {
        let is_chat = |rest: &&str| rest.is_ascii() && line.len() <= CHAT_LIMIT;
        let rest = line.strip_prefix(PREFIX).filter(is_chat).ok_or(DecodeError::NotAMessage)?;
        let (body, check) = rest.split_at(rest.len().saturating_sub(CHECKSUM_LENGTH));
        if check != checksum(&line[..PREFIX.len() + body.len()]) {
            return Err(DecodeError::Damaged);
        }
        let mut words = body.split(' ');
        let mut header = Digits::new(words.next().unwrap_or_default());
        let turn = match header.number()? {
            VERSION => header.number()?,
            version => return Err(DecodeError::Version(version)),
        };
        let notes = words.filter_map(|word| Note::decode(word, TileCompressor::new(size)).transpose());
        header.finish(Self { turn, notes: notes.collect::<Result<_, _>>()? })
    }
}

fn checksum(text: &str) -> String {
    let mut digits = String::new();
    push_pair(&mut digits, crc32fast::hash(text.as_bytes()));
    digits
}
