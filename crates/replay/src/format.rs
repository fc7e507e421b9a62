//! Loading and saving. A file's format is told from its content, and each has a module that reads it.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use generals_files::{FileError, Header, Limit, Output, Source};
use generals_game::MAX_TURNS;
use serde::de::{DeserializeOwned, DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::{Replay, hosted, league, own, site};

/// The lists that grow with the length of a game.
const LONG_LISTS: &[&str] = &["turns", "frames", "moves"];
/// Enough to get past the blank lines before any JSON that a person saves.
const OPENING_LENGTH: u64 = 4096;
/// Enough to tell a server's error page from a picture.
const QUOTED_LENGTH: usize = 16;

impl Replay {
    /// Reads a replay of any [`Format`](crate::Format), gzipped or not, whatever its name. It may be a pipe.
    ///
    /// A file whose actions do not lead to what it records is still read: see [`warnings`](Self::warnings).
    ///
    /// # Errors
    ///
    /// If the file is no replay, is malformed or past a limit, or has rules that the engine lacks.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::read(&Source::open(path)?)
    }

    /// As [`load`](Self::load), from a file that is already open.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn read(source: &Source<'_>) -> Result<Self, FileError> {
        read(source)?.checked().map_err(|fault| source.error(fault))
    }

    /// Writes the replay in our format, gzipped if the name ends in `.gz`.
    ///
    /// One of another format is written as its start and actions under [`rules`](Self::rules).
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        generals_files::write(path, &self.to_json(path)?)
    }

    /// As [`save`](Self::save), to a file that was claimed before the game.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save_to(&self, output: &mut Output) -> Result<(), FileError> {
        output.replace(&self.to_json(output.path())?)
    }

    /// The text that [`save`](Self::save) writes. It begins with the format's name, by which outputs are known.
    fn to_json(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        generals_files::json_line(&own::File::from(self)).map_err(|error| FileError::new(path, error))
    }

    /// Refuses what would make playback fail, in any format.
    fn checked(self) -> Result<Self, String> {
        let teams = self.start.teams();
        let seat_count = teams.seat_count();
        if self.start.turn() as usize + self.steps.len() > MAX_TURNS as usize {
            return Err(format!("the game is past the limit of {MAX_TURNS} turns"));
        }
        if self.players.values().len() != seat_count {
            return Err(format!("there are {} players for {seat_count} seats", self.players.values().len()));
        }
        if self.ending.as_ref().is_some_and(|ending| !ending.fits(seat_count)) {
            return Err(format!("the result is not one for {seat_count} seats"));
        }
        Ok(self)
    }
}

fn read(source: &Source<'_>) -> Result<Replay, FileError> {
    let opening = source.opening(OPENING_LENGTH)?;
    let replay = match opening.trim_ascii_start() {
        _ if hosted::opens(&opening) => hosted::read(&source.bytes(hosted::LIMIT)?),
        _ if site::opens_packed(&opening) => site::read_packed(&source.bytes(site::PACKED_LIMIT)?),
        [b'[', rest @ ..] if rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit) => {
            site::read_array(&source.bytes(site::TEXT_LIMIT)?)
        }
        [b'{', ..] => return read_object(source),
        [] if (opening.len() as u64) < OPENING_LENGTH => Err("the file is empty".to_owned()),
        _ => {
            source.admit(Limit::FILE)?;
            let start = opening[..opening.len().min(QUOTED_LENGTH)].escape_ascii();
            Err(format!("this is not a replay of any known format; it begins \"{start}\""))
        }
    };
    replay.map_err(|fault| source.error(fault))
}

fn read_object(source: &Source<'_>) -> Result<Replay, FileError> {
    source.admit(Limit::FILE)?;
    let mut found = FormatFields::default();
    let scanned = source.json(LONG_LISTS, &mut found);
    if !found.are_all_seen {
        scanned?;
    }
    let header = Header::deserialize(&found.header).map_err(|error| source.error(error))?;
    let expect = |format: &str, newest: u64| header.expect(format, newest).map_err(|fault| source.error(fault));
    let replay = if found.is_from_site {
        parse::<site::File>(source)?.into_replay()
    } else if header.format == league::FORMAT {
        expect(league::FORMAT, league::VERSION)?;
        parse::<league::File>(source)?.into_replay()
    } else if header.format.is_empty() {
        Err("this JSON is not a replay, as it names no format".to_owned())
    } else {
        expect(own::FORMAT, own::VERSION)?;
        parse::<own::File>(source)?.into_replay()
    };
    replay.map_err(|fault| source.error(fault))
}

fn parse<T: DeserializeOwned>(source: &Source<'_>) -> Result<T, FileError> {
    source.json(LONG_LISTS, PhantomData)
}

/// The fields by which a JSON replay is known. They come first as a rule, and the scan stops once it has them.
#[derive(Default)]
struct FormatFields {
    header: Map<String, Value>,
    is_from_site: bool,
    are_all_seen: bool,
}

impl<'de> DeserializeSeed<'de> for &mut FormatFields {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for &mut FormatFields {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            match name.as_str() {
                "format" => _ = self.header.insert(name, fields.next_value::<String>()?.into()),
                "version" => _ = self.header.insert(name, fields.next_value::<u64>()?.into()),
                "mapWidth" | "mapHeight" => self.is_from_site = true,
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
            if self.is_from_site || self.header.len() == 2 {
                break;
            }
        }
        self.are_all_seen = true;
        // An error is the only way to stop a parser early.
        Err(Error::custom("the format is known"))
    }
}
