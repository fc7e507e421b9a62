use std::fmt;
use std::num::NonZeroU8;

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

    /// The seat numbered `index`, which is below [`MAX_SEATS`].
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The first `count` seats.
    #[inline]
    pub(crate) fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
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
