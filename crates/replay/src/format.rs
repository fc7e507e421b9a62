//! Which kind of replay a file holds, told from its content, and the reader for each.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::FileError;
use crate::json;
use crate::{Replay, hosted, league, own, site};
use generals_files::{Header, Limit, Source};

/// The lists that grow with the length of a game.
const LONG_LISTS: &[&str] = &["turns", "frames", "moves"];
/// Enough to get past the blank lines before any JSON that a person saves.
const OPENING_LENGTH: u64 = 4096;
/// Enough to tell a server's error page from a picture.
const QUOTED_LENGTH: usize = 16;

/// The kind of file that a [`Replay`] was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Ours, with a checksum of every board. So is a game that was recorded in this process.
    Own,
    /// The league's JSON, with every frame.
    LeagueJson,
    /// The hosted league's binary file, with a hash of every board.
    Hosted,
    /// A `.gior` or `.gioreplay` of generals.io, with moves alone.
    GeneralsIo,
}

pub(crate) fn read(source: &Source<'_>) -> Result<Replay, FileError> {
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
    let mut marks = Marks::default();
    let scanned = json::parse(source.path(), source.text()?, LONG_LISTS, &mut marks);
    if !marks.are_all_seen {
        scanned?;
    }
    let header = Header::deserialize(&marks.header).map_err(|error| source.error(error))?;
    let expect = |format: &str, newest: u64| header.expect(format, newest).map_err(|fault| source.error(fault));
    let replay = if marks.is_from_site {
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
    json::parse(source.path(), source.text()?, LONG_LISTS, PhantomData)
}

/// The fields by which a JSON replay is known. They come first as a rule, and the scan stops once it has them.
#[derive(Default)]
struct Marks {
    header: Map<String, Value>,
    is_from_site: bool,
    are_all_seen: bool,
}

impl<'de> DeserializeSeed<'de> for &mut Marks {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for &mut Marks {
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
