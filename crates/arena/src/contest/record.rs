use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use generals_game::Reason;
use generals_map::{Seat, SeatMap, Teams};
use serde::{Deserialize, Serialize};

use super::{MOST_PLAYERS, Settings};
use crate::report::Conduct;
use crate::{Ending, Fault, Played, Thinking};

/// What is kept of a finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    /// Its number in the schedule.
    pub(crate) game: u64,
    pub(crate) map: u64,
    pub(crate) seed: u64,
    pub(crate) fingerprint: u32,
    pub(crate) result: Ending,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) replay: Option<PathBuf>,
    pub(crate) teams: Teams,
    pub(crate) seats: SeatMap<SeatRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatRecord {
    /// The index among the contest's players.
    pub(crate) player: usize,
    pub(crate) conduct: Conduct,
    pub(crate) thinking: Thinking,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) faults: Vec<Fault>,
}

impl GameRecord {
    pub(super) fn new(game: u64, map: u64, players: &SeatMap<usize>, played: &Played, is_kept: bool) -> Self {
        let teams = *played.replay.start().teams();
        let conduct = if is_kept { Conduct::studied(&played.replay) } else { Conduct::of(&played.replay) };
        let seats = SeatMap::from_fn(&teams, |seat| SeatRecord {
            player: players[seat],
            conduct: conduct[seat].clone(),
            thinking: played.thinking[seat],
            faults: played.faults[seat].clone(),
        });
        let (seed, fingerprint) = (played.replay.seed().unwrap_or_default(), played.replay.fingerprint());
        Self { game, map, seed, fingerprint, result: played.ending.clone(), replay: None, teams, seats }
    }

    /// Whether a record from a file can be counted under `settings`.
    pub(super) fn fits(&self, settings: &Settings) -> bool {
        let seat_count = self.teams.seat_count();
        (2..=seat_count).contains(&settings.sides)
            && settings.players.len() <= MOST_PLAYERS
            && self.seats.values().len() == seat_count
            && self.result.fits(seat_count)
            && self.seats.values().iter().all(|seat| seat.player < settings.players.len())
    }

    /// A number that is the same for two games in which the same players, in the same seats, went through the same boards.
    pub(super) fn identity(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.fingerprint, self.result.turns, self.result.placements.values()).hash(&mut hasher);
        self.seats.values().iter().for_each(|seat| seat.player.hash(&mut hasher));
        hasher.finish()
    }

    pub(super) fn is_forfeited_by(&self, seat: Seat) -> bool {
        self.seats[seat].conduct.is_forfeit() || self.result.reason == Reason::DoubleForfeit
    }

    /// The first seat of each team, with its player.
    pub(super) fn sides(&self) -> impl Iterator<Item = (Seat, usize)> + Clone {
        let captains = self.seats.entries().filter(|&(seat, _)| self.teams.captain(seat) == seat);
        captains.map(|(seat, record)| (seat, record.player))
    }
}
