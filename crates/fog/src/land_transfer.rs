//! The events that move a whole seat's land at once. In fog only the scoreboard shows them.

use generals_game::{Observation, Rules, Score};
use generals_map::{Army, Board, Seat, SeatMap, Terrain, growth};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LandTransfer {
    /// The land of `victim` passed to `heir`, or turned neutral.
    Fall { victim: Seat, heir: Option<Seat> },
    /// Two seats swapped generals and land. If they had about as much land, the scoreboard cannot make it certain.
    Trade { seats: [Seat; 2], certain: bool },
}

impl LandTransfer {
    /// Whether `seat` may have gained land by it.
    pub(crate) fn enriches(self, seat: Seat) -> bool {
        match self {
            Self::Fall { heir, .. } => heir == Some(seat),
            Self::Trade { seats, .. } => seats.contains(&seat),
        }
    }
}

/// Two scoreboards, and the boards that go with them.
pub(crate) struct Scoreboards<'a> {
    pub(crate) before: &'a SeatMap<Score>,
    pub(crate) after: &'a SeatMap<Score>,
    pub(crate) remembered: &'a Board,
    pub(crate) observation: &'a Observation,
}

impl Scoreboards<'_> {
    pub(crate) fn land_transfers(&self, rules: Rules) -> SmallVec<[LandTransfer; 2]> {
        let fallen = self.seats().filter(|&seat| self.before[seat].land > 0 && self.after[seat].land == 0);
        let mut land_transfers: SmallVec<_> =
            fallen.map(|victim| LandTransfer::Fall { victim, heir: self.heir_of(victim) }).collect();
        if rules.general_trade {
            let trade = self.own_trade().or_else(|| self.trade_in_fog(&land_transfers));
            land_transfers.extend(trade);
        }
        land_transfers
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.remembered.teams().seats()
    }

    fn land_gain(&self, seat: Seat) -> i64 {
        i64::from(self.after[seat].land) - i64::from(self.before[seat].land)
    }

    /// The army that `seat` lost, if it has no castle, and otherwise a little less.
    fn loss(&self, seat: Seat) -> Army {
        let (from, to) = (self.remembered.turn(), self.observation.turn());
        let land = Army::from(self.after[seat].land);
        let grown = growth::of_structure(from, to) + growth::of_land(from, to) * (land - 1);
        self.before[seat].army + grown - self.after[seat].army
    }

    fn heir_of(&self, victim: Seat) -> Option<Seat> {
        let announced = self.observation.captures.iter().find(|capture| capture.victim == victim);
        let captor = announced.map(|capture| capture.captor).filter(|&seat| self.remembered.teams().contains(seat));
        let least_gain = (i64::from(self.before[victim].land) / 2).max(2);
        captor.or_else(|| {
            self.seats().filter(|&seat| self.land_gain(seat) >= least_gain).max_by_key(|&seat| self.land_gain(seat))
        })
    }

    fn own_trade(&self) -> Option<LandTransfer> {
        let me = self.remembered.viewer();
        let old_home = self.remembered.general(me)?;
        if self.observation.board[old_home].owner() == Some(me) {
            return None;
        }
        let new_home = self.remembered[self.observation.board.general(me)?];
        let by_land = || {
            let others = self.seats().filter(|&seat| seat != me);
            others.min_by_key(|&seat| self.after[seat].land.abs_diff(self.before[me].land))
        };
        let partner = new_home.owner().filter(|_| new_home.terrain() == Terrain::General).or_else(by_land)?;
        Some(LandTransfer::Trade { seats: [me, partner], certain: true })
    }

    fn trade_in_fog(&self, falls: &[LandTransfer]) -> Option<LandTransfer> {
        let elapsed = self.observation.turn() - self.remembered.turn();
        let traders = self.seats().filter(|&seat| {
            seat != self.remembered.viewer()
                && !self.before[seat].eliminated
                && self.after[seat].land > 0
                && !falls.iter().any(|fall| fall.enriches(seat))
        });
        let has_land_of = |one: Seat, other: Seat| self.after[one].land.abs_diff(self.before[other].land) <= elapsed;
        let pairs = traders.clone().flat_map(|one| traders.clone().map(move |other| [one, other]));
        let swaps = pairs.filter(|&[one, other]| one < other && has_land_of(one, other) && has_land_of(other, one));
        swaps
            .filter_map(|seats @ [one, other]| {
                let certain = self.land_gain(one).max(self.land_gain(other)) > i64::from(elapsed);
                // A fight costs both sides the same, and an attack on a castle costs only one.
                let (first, second) = (self.loss(one), self.loss(other));
                let suspect = first + second > 0 && first != second && first != 0 && second != 0;
                (certain || suspect).then_some((certain, seats))
            })
            .max()
            .map(|(certain, seats)| LandTransfer::Trade { seats, certain })
    }
}
