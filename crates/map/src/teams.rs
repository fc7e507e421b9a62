use crate::{MAX_SEATS, Seat, Side};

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

    /// What `owner` is to `viewer`.
    #[inline]
    pub fn side_of(&self, owner: Option<Seat>, viewer: Seat) -> Side {
        match owner {
            None => Side::Neutral,
            Some(seat) if seat == viewer => Side::Mine,
            Some(seat) if self.together(seat, viewer) => Side::Ally,
            Some(_) => Side::Enemy,
        }
    }

    /// Whether any seat has an ally.
    pub fn has_allies(&self) -> bool {
        self.seats().any(|seat| self.captain(seat) != seat)
    }
}
