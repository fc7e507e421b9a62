//! Lists that are refused at the entry which takes them past their limit.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use generals_game::MAX_TURNS;
use generals_map::{MAX_SEATS, Size};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The most entries in a kind of list.
pub(crate) trait Bound {
    const MOST: usize;
    /// What the entries are, in the plural.
    const UNIT: &'static str;
}

/// Declares each bound, as `Name = most, "unit";`.
macro_rules! bounds {
    ($($Name:ident = $most:expr, $unit:literal;)*) => {$(
        pub(crate) enum $Name {}

        impl Bound for $Name {
            const MOST: usize = $most;
            const UNIT: &'static str = $unit;
        }
    )*};
}

bounds! {
    Seats = MAX_SEATS, "seats";
    Tiles = Size::MAX.area(), "tiles";
    Turns = MAX_TURNS as usize, "turns";
    Moves = MAX_SEATS * MAX_TURNS as usize, "moves";
    Leavers = 1024, "entries for seats that left";
    Modifiers = 64, "modifiers";
}

/// A list within the bound `B`. Null is read as an empty one.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct List<T, B>(pub(crate) Vec<T>, #[serde(skip)] PhantomData<B>);

impl<T, B> Default for List<T, B> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<T, B> Deref for List<T, B> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, B> FromIterator<T> for List<T, B> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        Self(entries.into_iter().collect(), PhantomData)
    }
}

impl<'de, T: Deserialize<'de>, B: Bound> Deserialize<'de> for List<T, B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut list = Self::default();
        for_each(deserializer, |entry| {
            if list.len() == B::MOST {
                return Err(format!("past the limit of {} {}", B::MOST, B::UNIT));
            }
            list.0.push(entry);
            Ok(())
        })?;
        Ok(list)
    }
}

/// Hands each entry of a list to `take`, which may refuse it with a cause.
pub(crate) fn for_each<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    take: impl FnMut(T) -> Result<(), String>,
) -> Result<(), D::Error> {
    deserializer.deserialize_any(Entries(take, PhantomData))
}

struct Entries<F, T>(F, PhantomData<T>);

impl<'de, T: Deserialize<'de>, F: FnMut(T) -> Result<(), String>> Visitor<'de> for Entries<F, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(entry) = list.next_element()? {
            self.0(entry).map_err(Error::custom)?;
        }
        Ok(())
    }
}
