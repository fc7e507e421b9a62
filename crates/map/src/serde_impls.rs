//! The league's JSON shapes: a tile is `[row, col]`, a seat a number, and a matrix a list of rows.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{MAX_SEATS, MAX_SIDE, MapMatrix, Seat, SeatMap, Size, Teams, Tile};

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.row(), self.col()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (row, col) = Deserialize::deserialize(deserializer)?;
        let past_limit = || Error::custom(format_args!("tile ({row}, {col}) is past the limit of {}", Size::MAX));
        Size::MAX.tile(row, col).ok_or_else(past_limit)
    }
}

impl Serialize for Seat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.index().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = usize::deserialize(deserializer)?;
        Self::new(index)
            .ok_or_else(|| Error::custom(format_args!("seat {index} is past the limit of {MAX_SEATS} seats")))
    }
}

impl Serialize for Teams {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.seats().map(|seat| self.captain(seat)))
    }
}

impl<'de> Deserialize<'de> for Teams {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::labelled(SeatMap::<u32>::deserialize(deserializer)?.values()).map_err(Error::custom)
    }
}

impl<T: Serialize> Serialize for SeatMap<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.values().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for SeatMap<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Seats(PhantomData))
    }
}

/// Reads a value for each seat. Any past the limit are only counted.
struct Seats<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Seats<T> {
    type Value = SeatMap<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list with an entry for each seat")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut values = Vec::new();
        while let Some(value) = list.next_element()? {
            values.push(value);
            if values.len() > MAX_SEATS {
                let mut count = values.len();
                while list.next_element::<IgnoredAny>()?.is_some() {
                    count += 1;
                }
                Teams::solo(count).map_err(Error::custom)?;
            }
        }
        values.try_into().map_err(Error::custom)
    }
}

impl<T: Serialize> Serialize for MapMatrix<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.as_slice().chunks(self.size().width()))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for MapMatrix<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows(PhantomData))
    }
}

fn too_large<E: Error>() -> E {
    E::custom(format_args!("a grid is past the limit of {}", Size::MAX))
}

/// Reads all rows into one buffer, and stops at the first that is ragged or past the limit.
struct Rows<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Rows<T> {
    type Value = MapMatrix<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Self::Value, A::Error> {
        let mut values = Vec::new();
        let (mut height, mut width) = (0, 0);
        while let Some(length) = rows.next_element_seed(Row(&mut values))? {
            if height == 0 {
                width = length;
                values.reserve(width * width);
            } else if length != width {
                return Err(Error::custom(format_args!("row {height} has {length} tiles, but row 0 has {width}")));
            } else if height == MAX_SIDE {
                return Err(too_large());
            }
            height += 1;
        }
        let size = Size::new(height, width).map_err(Error::custom)?;
        MapMatrix::from_vec(size, values).ok_or_else(|| Error::custom("the rows do not fill the grid"))
    }
}

/// Appends one row to a buffer, and gives its length.
struct Row<'a, T>(&'a mut Vec<T>);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Row<'_, T> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Row<'_, T> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row of a grid")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut row: A) -> Result<usize, A::Error> {
        let mut length = 0;
        while let Some(value) = row.next_element()? {
            if length == MAX_SIDE {
                return Err(too_large());
            }
            self.0.push(value);
            length += 1;
        }
        Ok(length)
    }
}
