use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use generals_game::Reason;
use generals_map::{Seat, SeatMap, Teams};
use generals_replay::Ending;
use serde::{Deserialize, Serialize};

use super::{MOST_PLAYERS, Settings};
use crate::conduct::Conduct;
use crate::{Fault, Played, Thinking};

/// What is kept of a finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// Its number in the schedule.
    pub game: u64,
    pub(crate) map: u64,
    /// The game's own seed.
    pub seed: u64,
    /// The [fingerprint](crate::Replay::fingerprint) of its replay.
    pub fingerprint: u32,
    pub(crate) result: Ending,
    /// Where its replay was saved, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<PathBuf>,
    pub(crate) teams: Teams,
    /// Who had each seat, and how it played.
    pub seats: SeatMap<SeatRecord>,
}

/// One seat of a [`GameRecord`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatRecord {
    /// The index among the contest's players.
    pub player: usize,
    /// How it played.
    pub conduct: Conduct,
    /// The time that it took.
    pub thinking: Thinking,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) faults: Vec<Fault>,
}

impl GameRecord {
    pub(super) fn new(game: u64, map: u64, players: &SeatMap<usize>, played: &Played, is_kept: bool) -> Self {
        let teams = *played.replay.start().teams();
        let conduct = if is_kept { Conduct::of(&played.replay) } else { Conduct::without_downfall(&played.replay) };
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
