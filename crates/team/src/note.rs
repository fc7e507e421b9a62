use std::fmt;

use generals_map::{Seat, Teams, Tile, TileSet};

use crate::digits::{Digits, push_number};
use crate::{DecodeError, EncodeError, TileCompressor};

/// One thing that a player tells its team. Turns are those of the game, so a late note means what it meant when sent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The sender cannot hold a tile alone.
    Need {
        /// Where army is wanted.
        tile: Tile,
        /// How much is lacking.
        army: u32,
        /// The turn by which it must be there.
        turn: u32,
    },
    /// The sender offers this operation, or takes part in it.
    Operation(Operation),
    /// The land that the sender means to take in the opening.
    Claim(Box<TileSet>),
    /// Where the sender believes a general to be.
    General {
        /// Whose general.
        seat: Seat,
        /// The likeliest place.
        tile: Tile,
        /// How sure the sender is, where 100 means that it has seen it.
        percent: u8,
    },
    /// An enemy stack that went out of sight.
    Sighting {
        /// Whose stack.
        seat: Seat,
        /// Where it was last seen.
        tile: Tile,
        /// Its army.
        army: u32,
        /// When it was last seen.
        turn: u32,
    },
}

/// Something that two allies do together: both bring army to one tile by one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operation {
    /// What the army is for.
    pub goal: Goal,
    /// Where it goes: the prize itself, or a tile of the team's on which the two armies unite.
    pub tile: Tile,
    /// The turn by which it is there. A united army is launched then.
    pub turn: u32,
    /// Who moves a united army on.
    pub carrier: Seat,
}

/// The aim of an [`Operation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The general of this seat.
    General(Seat),
    /// The castle on the operation's tile.
    Castle,
}

impl Operation {
    /// Army for `goal`, on `tile` by `turn`, and from there in the hands of `carrier`.
    pub fn new(goal: Goal, tile: Tile, turn: u32, carrier: Seat) -> Self {
        Self { goal, tile, turn, carrier }
    }
}

impl Note {
    /// Whether every seat that it names is among `teams`.
    pub(crate) fn fits(&self, teams: &Teams) -> bool {
        match *self {
            Self::Need { .. } | Self::Claim(_) => true,
            Self::General { seat, .. } | Self::Sighting { seat, .. } => teams.contains(seat),
            Self::Operation(Operation { goal: Goal::Castle, carrier, .. }) => teams.contains(carrier),
            Self::Operation(Operation { goal: Goal::General(seat), carrier, .. }) => {
                teams.contains(seat) && teams.contains(carrier)
            }
        }
    }

    /// A letter for the kind, then the tile or tiles, then the numbers.
    pub(crate) fn encode(&self, compressor: TileCompressor) -> Result<String, EncodeError> {
        let number = |seat: Seat| seat.index() as u32;
        let (kind, tile, numbers): (char, Tile, &[u32]) = match *self {
            Self::Claim(ref tiles) => return Ok(format!("l{}", compressor.compress_set(tiles)?)),
            Self::Need { tile, army, turn } => ('n', tile, &[army, turn]),
            Self::Operation(Operation { goal, tile, turn, carrier }) => match goal {
                Goal::General(seat) => ('k', tile, &[number(seat), turn, number(carrier)]),
                Goal::Castle => ('c', tile, &[turn, number(carrier)]),
            },
            Self::General { seat, tile, percent } => ('g', tile, &[number(seat), percent.into()]),
            Self::Sighting { seat, tile, army, turn } => ('s', tile, &[number(seat), army, turn]),
        };
        let mut word = format!("{kind}{}", compressor.compress(tile)?);
        for &value in numbers {
            push_number(&mut word, value);
        }
        Ok(word)
    }

    /// `None` for a kind that is not known, so that later releases can add some.
    pub(crate) fn decode(word: &str, compressor: TileCompressor) -> Result<Option<Self>, DecodeError> {
        let (kind, fields) = word.split_at_checked(1).ok_or(DecodeError::Malformed)?;
        let mut digits = Digits::new(fields);
        let tile = |digits: &mut Digits<'_>| compressor.read(digits);
        let seat = |digits: &mut Digits<'_>| Seat::new(digits.number()? as usize).ok_or(DecodeError::Malformed);
        let rest = &mut digits;
        let note = match kind {
            "l" => Self::Claim(Box::new(compressor.read_set(rest)?)),
            "n" => Self::Need { tile: tile(rest)?, army: rest.number()?, turn: rest.number()? },
            "k" | "c" => Self::Operation(Operation {
                tile: tile(rest)?,
                goal: if kind == "k" { Goal::General(seat(rest)?) } else { Goal::Castle },
                turn: rest.number()?,
                carrier: seat(rest)?,
            }),
            "g" => Self::General {
                tile: tile(rest)?,
                seat: seat(rest)?,
                percent: rest.number()?.try_into().map_err(|_| DecodeError::Malformed)?,
            },
            "s" => Self::Sighting { tile: tile(rest)?, seat: seat(rest)?, army: rest.number()?, turn: rest.number()? },
            _ => return Ok(None),
        };
        digits.finish(Some(note))
    }
}

/// The note in words.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Need { tile, army, turn } => write!(f, "needs {army} army at {tile} by turn {turn}"),
            Self::Operation(Operation { goal: Goal::Castle, tile, turn, .. }) => {
                write!(f, "takes the castle at {tile} together by turn {turn}")
            }
            Self::Operation(Operation { goal: Goal::General(seat), tile, turn, carrier }) => {
                write!(f, "gathers to {tile} by turn {turn}, for {carrier} to strike {seat}")
            }
            Self::Claim(tiles) => write!(f, "claims {} tiles", tiles.len()),
            Self::General { seat, tile, percent } => write!(f, "puts the general of {seat} at {tile}, {percent}% sure"),
            Self::Sighting { seat, tile, army, turn } => {
                write!(f, "saw {army} army of {seat} at {tile} on turn {turn}")
            }
        }
    }
}
