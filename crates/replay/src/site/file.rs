//! The fields of a generals.io replay. A `.gior` has them by place, and a `.gioreplay` by name.

use std::fmt;
use std::marker::PhantomData;

use generals_map::{Army, Seat};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::list::{Leavers, List, Modifiers, Moves, Seats, Tiles};

/// A tile, as row × width + column.
pub(super) type TileNumber = usize;
/// Tiles of a kind that the engine lacks, of which only the number matters.
type SpecialTiles = List<IgnoredAny, Tiles>;

/// The fields in the order of their places. Each version has only added to the end.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct File {
    pub(super) version: u32,
    _id: IgnoredAny,
    pub(super) map_width: usize,
    pub(super) map_height: usize,
    pub(super) usernames: List<Option<Name>, Seats>,
    _stars: IgnoredAny,
    pub(super) cities: List<TileNumber, Tiles>,
    pub(super) city_armies: List<Army, Tiles>,
    /// Null for a seat that is out from the start.
    pub(super) generals: List<Option<TileNumber>, Seats>,
    pub(super) mountains: List<TileNumber, Tiles>,
    pub(super) moves: List<Extensible<RecordedMove>, Moves>,
    pub(super) afks: List<Extensible<Leaver>, Leavers>,
    pub(super) teams: List<i64, Seats>,
    _map: IgnoredAny,
    pub(super) neutrals: List<TileNumber, Tiles>,
    pub(super) neutral_armies: List<Army, Tiles>,
    pub(super) swamps: SpecialTiles,
    _chat: IgnoredAny,
    _player_colors: IgnoredAny,
    pub(super) lights: SpecialTiles,
    _settings: IgnoredAny,
    pub(super) modifiers: List<u32, Modifiers>,
    pub(super) observatories: List<TileNumber, Tiles>,
    pub(super) lookouts: List<TileNumber, Tiles>,
    pub(super) deserts: SpecialTiles,
    _player_transforms: IgnoredAny,
    _pings: IgnoredAny,
    _general_trades: IgnoredAny,
    pub(super) tunnels: SpecialTiles,
    _tunnel_limits: IgnoredAny,
    _clock: IgnoredAny,
    _stronghold_density: IgnoredAny,
    _weakest_stronghold: IgnoredAny,
    _strongest_stronghold: IgnoredAny,
    pub(super) strongholds: SpecialTiles,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a move")]
pub(super) struct RecordedMove {
    #[serde(rename = "index")]
    pub(super) seat: Seat,
    pub(super) start: u32,
    pub(super) end: u32,
    #[serde(rename = "is50", deserialize_with = "flag")]
    pub(super) half: bool,
    pub(super) turn: u32,
}

/// A seat's first entry puts it out, and its second passes its land on.
#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a seat that left, and the turn")]
pub(super) struct Leaver {
    #[serde(rename = "index")]
    pub(super) seat: Seat,
    pub(super) turn: u32,
}

/// A `T` from an object, or from an array that may have more places than `T` knows.
pub(super) struct Extensible<T>(pub(super) T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Extensible<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Places(PhantomData)).map(Self)
    }
}

struct Places<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Places<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut places: A) -> Result<T, A::Error> {
        let known = T::deserialize(SeqAccessDeserializer::new(&mut places))?;
        while places.next_element::<IgnoredAny>()?.is_some() {}
        Ok(known)
    }
}

/// The site cuts names by UTF-16 units, so one may end in half a surrogate pair, which a `String` would refuse.
pub(super) struct Name(pub(super) String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(LossyText).map(Self)
    }
}

struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}

fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    deserializer.deserialize_any(Flag)
}

struct Flag;

impl Visitor<'_> for Flag {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("0, 1, true or false")
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<bool, E> {
        Ok(flag)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<bool, E> {
        if number <= 1 { Ok(number == 1) } else { Err(E::invalid_value(Unexpected::Unsigned(number), &self)) }
    }
}
