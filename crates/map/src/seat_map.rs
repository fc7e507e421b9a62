use std::ops::{Index, IndexMut};

use crate::{Seat, SeatCountError, Teams};

/// A value for each seat of a game.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SeatMap<T>(Vec<T>);

impl<T> SeatMap<T> {
    /// The same value for every seat.
    pub fn filled(teams: &Teams, value: T) -> Self
    where
        T: Clone,
    {
        Self(vec![value; teams.seat_count()])
    }

    /// The value that `value_of` gives each seat.
    pub fn from_fn(teams: &Teams, value_of: impl FnMut(Seat) -> T) -> Self {
        Self(teams.seats().map(value_of).collect())
    }

    /// The value of `seat`, if it is in the game.
    #[inline]
    pub fn get(&self, seat: Seat) -> Option<&T> {
        self.0.get(seat.index())
    }

    /// The value of `seat` to change, if it is in the game.
    #[inline]
    pub fn get_mut(&mut self, seat: Seat) -> Option<&mut T> {
        self.0.get_mut(seat.index())
    }

    /// Each seat with its value, in order.
    #[inline]
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (Seat, &T)> + Clone {
        Seat::first(self.0.len()).zip(&self.0)
    }

    /// Each seat with its value to change, in order.
    #[inline]
    pub fn entries_mut(&mut self) -> impl DoubleEndedIterator<Item = (Seat, &mut T)> {
        Seat::first(self.0.len()).zip(&mut self.0)
    }

    /// The values in seat order.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.0
    }

    /// A map of what `convert` makes of each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> SeatMap<U> {
        SeatMap(self.0.iter().map(convert).collect())
    }
}

impl<T: Clone> Clone for SeatMap<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<T> TryFrom<Vec<T>> for SeatMap<T> {
    type Error = SeatCountError;

    fn try_from(values: Vec<T>) -> Result<Self, SeatCountError> {
        Teams::solo(values.len()).map(|_| Self(values))
    }
}

impl<T> Index<Seat> for SeatMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for SeatMap<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}
