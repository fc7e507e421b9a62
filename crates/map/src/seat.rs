use std::fmt;
use std::num::NonZeroU8;
use std::ops::{Index, IndexMut};

/// The most seats that a game can have.
pub const MAX_SEATS: usize = 16;

/// A player's place in a game. Protocols number seats from 0, and text letters them from `a`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
// It holds its number plus 1, so that a tile's owner, or the lack of one, is a single byte to compare.
pub struct Seat(NonZeroU8);

impl Seat {
    /// Seat 0.
    pub const A: Self = Self::at(0);
    /// Seat 1.
    pub const B: Self = Self::at(1);

    /// The seat numbered `index`, if that is below [`MAX_SEATS`].
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < MAX_SEATS { Some(Self::at(index)) } else { None }
    }

    /// The seat written as `letter`, from `a` to `p`.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::new((letter as usize).checked_sub('a' as usize)?)
    }

    /// The seat's number, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    #[inline]
    const fn at(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    #[inline]
    fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count.min(MAX_SEATS)).map(Self::at)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&char::from(b'a' + self.index() as u8), f)
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {self}")
    }
}

/// A game would have too few or too many seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} seats are outside the limits of 2 to {MAX_SEATS}")]
pub struct SeatCountError(usize);

/// The seats of a game, and which of them are allies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Teams {
    seat_count: u8,
    /// Each team goes by its lowest seat, so that equal line-ups compare equal.
    captains: [Seat; MAX_SEATS],
}

impl Teams {
    /// Two seats, opposed.
    pub const DUEL: Self = Self::unallied(2);

    /// `seat_count` seats, each on its own.
    ///
    /// # Errors
    ///
    /// If that is under 2 or over [`MAX_SEATS`].
    pub const fn solo(seat_count: usize) -> Result<Self, SeatCountError> {
        if seat_count < 2 || seat_count > MAX_SEATS {
            return Err(SeatCountError(seat_count));
        }
        Ok(Self::unallied(seat_count))
    }

    /// One seat for each label. Seats with equal labels are allies.
    ///
    /// # Errors
    ///
    /// If there are under 2 or over [`MAX_SEATS`] labels.
    pub fn labelled<L: PartialEq>(labels: &[L]) -> Result<Self, SeatCountError> {
        let mut teams = Self::solo(labels.len())?;
        for (index, label) in labels.iter().enumerate() {
            let first = labels.iter().position(|other| other == label).unwrap_or(index);
            teams.captains[index] = Seat::at(first);
        }
        Ok(teams)
    }

    const fn unallied(seat_count: usize) -> Self {
        let mut captains = [Seat::A; MAX_SEATS];
        let mut index = 0;
        while index < MAX_SEATS {
            captains[index] = Seat::at(index);
            index += 1;
        }
        Self { seat_count: seat_count as u8, captains }
    }

    /// The number of seats.
    #[inline]
    pub const fn seat_count(&self) -> usize {
        self.seat_count as usize
    }

    /// Every seat, in order.
    #[inline]
    pub fn seats(&self) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone + use<> {
        Seat::first(self.seat_count())
    }

    /// Whether `seat` is in the game.
    #[inline]
    pub const fn contains(&self, seat: Seat) -> bool {
        seat.index() < self.seat_count()
    }

    /// The lowest seat on the team of `seat`, which stands for the team.
    #[inline]
    pub const fn captain(&self, seat: Seat) -> Seat {
        self.captains[seat.index() % MAX_SEATS]
    }

    /// Whether two seats are on one team. A seat is on its own team.
    #[inline]
    pub fn together(&self, one: Seat, other: Seat) -> bool {
        self.captain(one) == self.captain(other)
    }

    /// Whether any seat has an ally.
    pub fn has_allies(&self) -> bool {
        self.seats().any(|seat| self.captain(seat) != seat)
    }
}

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
