use std::array::from_fn;

use generals_game::Scoring;
use generals_map::{MAX_SEATS, Seat, Teams};

use crate::{Position, SideTrace};

/// How each seat stands. Allies share their side's chance, and a draw counts as a win shared by all who are left.
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    teams: Teams,
    scoring: Scoring,
    /// By seat, or `None` once its side is out.
    wins: [Option<f32>; MAX_SEATS],
    has_kill: [bool; MAX_SEATS],
}

impl Chances {
    pub(crate) fn new(position: &Position<'_>, sides: &[SideTrace], strength: fn(&SideTrace) -> f32) -> Self {
        let teams = *position.board.teams();
        let best = sides.iter().map(strength).fold(f32::MIN, f32::max);
        let odds = |side: &SideTrace| (strength(side) - best).exp();
        let total: f32 = sides.iter().map(odds).sum();
        let (mut wins, mut has_kill) = ([None; MAX_SEATS], [false; MAX_SEATS]);
        for seat in teams.seats() {
            wins[seat.index()] = sides.iter().find(|side| teams.together(side.seat(), seat)).map(|it| odds(it) / total);
            has_kill[seat.index()] = position.score(seat).has_kill;
        }
        Self { teams, scoring: position.rules.scoring, wins, has_kill }
    }

    /// The chances in a game of lone `seats` that is scored by place. Each has its chance of winning, or `None` once it
    /// is out, and whether it has a kill. There are none for a number of seats that no game has.
    pub fn of_places(seats: &[(Option<f32>, bool)]) -> Option<Self> {
        let teams = Teams::solo(seats.len()).ok()?;
        let seat = |index: usize| seats.get(index).copied().unwrap_or_default();
        let (wins, has_kill) = (from_fn(|index| seat(index).0), from_fn(|index| seat(index).1));
        Some(Self { teams, scoring: Scoring::Placement, wins, has_kill })
    }

    /// The chance that the side of `seat` wins.
    pub fn win(&self, seat: Seat) -> f32 {
        self.wins[seat.index()].unwrap_or(0.0)
    }

    /// The league score that `seat` can expect, from −1 to 1. Takes O(seats).
    ///
    /// Where places are scored, a kill comes before survival, and the stronger of two seats tends to last longer. The
    /// order among the seats that are out is not known here, and is taken to be even.
    pub fn score(&self, seat: Seat) -> f32 {
        if self.scoring != Scoring::Placement || self.teams.seat_count() < 2 {
            return 2.0 * self.win(seat) - 1.0;
        }
        let others = self.teams.seats().filter(|&other| !self.teams.together(seat, other));
        let above: f32 = others.map(|other| self.places_above(other, seat)).sum();
        self.win(seat) - above / (self.teams.seat_count() - 1) as f32
    }

    /// The chance that `one` ends in a better place than `other`.
    fn places_above(&self, one: Seat, other: Seat) -> f32 {
        let outlasts = match (self.wins[one.index()], self.wins[other.index()]) {
            (Some(ours), Some(theirs)) if ours + theirs > 0.0 => ours / (ours + theirs),
            (Some(_), None) => 1.0,
            (None, Some(_)) => 0.0,
            _ => 0.5,
        };
        let (ours, theirs) = (self.kill(one), self.kill(other));
        if self.wins.iter().flatten().count() <= 2 && self.win(one) * self.win(other) > 0.0 {
            return outlasts;
        }
        ours * (1.0 - theirs) + (ours * theirs + (1.0 - ours) * (1.0 - theirs)) * outlasts
    }

    /// The chance that `seat` ends with a kill. About half of the seats that are left will make one.
    fn kill(&self, seat: Seat) -> f32 {
        let killers = (self.wins.iter().flatten().count() as f32 / 2.0).max(1.0);
        if self.has_kill[seat.index()] { 1.0 } else { 1.0 - (1.0 - self.win(seat)).powf(killers) }
    }
}
