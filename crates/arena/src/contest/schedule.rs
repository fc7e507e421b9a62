//! Which players meet on which map in which seats: a function of the game's number alone.

use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use crate::seeds;

/// How the players of a contest meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Meeting {
    /// The first of two players has one seat or team, and the second has the rest.
    Match,
    /// With two sides every pair meets. With more, the players are mixed anew for each map.
    Tournament,
    /// The first two players each play a map from the same seat, and the others fill the remaining seats.
    Field,
}

impl Meeting {
    /// The games in a set: one from each side, or in a field one for each of the two players.
    pub(super) fn set_size(self, side_count: usize) -> u64 {
        if self == Self::Field { 2 } else { side_count as u64 }
    }
}

/// One of several equal parts of a contest. It parses from `I/N`, with `I` from 1 to `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

/// A text is not a shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 2/8")]
#[non_exhaustive]
pub struct ShardError;

impl Shard {
    /// All of the contest.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Part `number` of `count`.
    ///
    /// # Errors
    ///
    /// Unless `number` is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Result<Self, ShardError> {
        (1..=count).contains(&number).then_some(Self { number, count }).ok_or(ShardError)
    }

    /// Whether the piece of work with this `number`, from 0, falls to this part.
    pub fn includes(self, number: u64) -> bool {
        number % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (number, count) = text.split_once('/').ok_or(ShardError)?;
        Self::new(number.parse().map_err(|_| ShardError)?, count.parse().map_err(|_| ShardError)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// Games are numbered map by map, within a map line-up by line-up, and within a line-up by their place in the set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub(super) meeting: Meeting,
    pub(super) player_count: usize,
    pub(super) side_count: usize,
    pub(super) seed: u64,
    /// For each line-up.
    pub(super) games: u64,
    pub(super) shard: Shard,
}

/// One game to play.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    pub(super) map: u64,
    pub(super) seed: u64,
    /// The player on each side.
    pub(super) players: Vec<usize>,
}

impl Schedule {
    /// The numbers of the shard's games, in order. A shard takes whole sets.
    pub(super) fn games(self) -> impl Iterator<Item = u64> + Send {
        let size = self.set_size();
        let sets = (self.shard.number - 1..self.set_count()).step_by(self.shard.count as usize);
        sets.flat_map(move |set| set * size..(set + 1) * size).filter(move |&game| self.contains(game))
    }

    pub(super) fn contains(self, game: u64) -> bool {
        let (set, place) = (game / self.set_size(), game % self.set_size());
        self.shard.includes(set) && set / self.lineup_count() * self.set_size() + place < self.games
    }

    /// How many games the shard has. Takes O(line-ups), so that a test without an end can be sized too.
    pub(super) fn game_count(self) -> u64 {
        let size = self.set_size();
        let whole_sets = (self.games / size).saturating_mul(self.lineup_count());
        let own_sets = whole_sets.saturating_sub(self.shard.number - 1).div_ceil(self.shard.count);
        let last_map = (whole_sets..self.set_count()).filter(|&set| self.shard.includes(set));
        own_sets.saturating_mul(size).saturating_add(last_map.count() as u64 * (self.games % size))
    }

    pub(super) fn fixture(self, game: u64) -> Fixture {
        let (set, place) = (game / self.set_size(), (game % self.set_size()) as usize);
        let map = set / self.lineup_count();
        let seed = seeds::derive(self.seed, map);
        let mut players = self.lineup((set % self.lineup_count()) as usize, seed);
        if self.meeting == Meeting::Field {
            players.insert(self.side_in_field(map), place);
        } else {
            players.rotate_right(place);
        }
        Fixture { map, seed, players }
    }

    pub(super) fn set_size(self) -> u64 {
        self.meeting.set_size(self.side_count)
    }

    /// Each run of maps goes once round the sides. It starts anywhere, so a short file of maps ties none to a side.
    fn side_in_field(self, map: u64) -> usize {
        let sides = self.side_count as u64;
        ((seeds::derive(!self.seed, map / sides) + map % sides) % sides) as usize
    }

    fn set_count(self) -> u64 {
        self.games.div_ceil(self.set_size()).saturating_mul(self.lineup_count())
    }

    fn lineup_count(self) -> u64 {
        let players = self.player_count as u64;
        match self.meeting {
            Meeting::Match | Meeting::Field => 1,
            Meeting::Tournament if self.side_count == 2 => players * (players - 1) / 2,
            Meeting::Tournament if self.side_count.is_multiple_of(self.player_count) => 1,
            Meeting::Tournament => players,
        }
    }

    fn lineup(self, index: usize, seed: u64) -> Vec<usize> {
        match self.meeting {
            Meeting::Match => (0..self.side_count).map(|side| side.min(1)).collect(),
            Meeting::Tournament if self.side_count == 2 => {
                let pairs = (0..self.player_count).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
                pairs.skip(index).take(1).flatten().collect()
            }
            // Each line-up starts one player further round a ring, so all have as many seats on each map.
            Meeting::Tournament => {
                let mut ring: Vec<usize> = (0..self.player_count).collect();
                ring.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
                ring.into_iter().cycle().skip(index).take(self.side_count).collect()
            }
            // The first shuffle picks who has a seat more, and the second who sits where.
            Meeting::Field => {
                let mut random = Pcg64Mcg::seed_from_u64(seed);
                let mut ring: Vec<usize> = (2..self.player_count).collect();
                ring.shuffle(&mut random);
                let mut field: Vec<usize> = ring.into_iter().cycle().take(self.side_count - 1).collect();
                field.shuffle(&mut random);
                field
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn schedules() -> impl Strategy<Value = Schedule> {
        (any::<bool>(), 2..6_usize, 2..9_usize, 1..30_u64).prop_map(|(is_match, players, side_count, games)| {
            let (meeting, player_count) = if is_match { (Meeting::Match, 2) } else { (Meeting::Tournament, players) };
            Schedule { meeting, player_count, side_count, seed: 7, games, shard: Shard::WHOLE }
        })
    }

    proptest! {
        #[test]
        fn two_players_meet_the_same_field_from_each_seat_in_turn(field in 1..10_usize, side_count in 2..9_usize) {
            let (player_count, games) = (2 + field, 2 * side_count as u64);
            let schedule =
                Schedule { meeting: Meeting::Field, player_count, side_count, seed: 7, games, shard: Shard::WHOLE };
            let mut sides = Vec::new();
            for game in schedule.games().step_by(2) {
                let (mut first, second) = (schedule.fixture(game), schedule.fixture(game + 1));
                let seats = |player: usize| first.players.iter().filter(|&&it| it == player).count();
                prop_assert!((2..player_count).all(|player| seats(player).abs_diff(seats(2)) <= 1));
                let side = first.players.iter().position(|&player| player == 0).unwrap();
                first.players[side] = 1;
                prop_assert_eq!(first, second);
                sides.push(side);
            }
            sides.sort_unstable();
            prop_assert_eq!(sides, (0..side_count).collect::<Vec<_>>());
        }

        #[test]
        fn shards_share_out_every_game_once(whole in schedules(), count in 1..7_u64) {
            let mut games = Vec::new();
            for number in 1..=count {
                let part = Schedule { shard: Shard { number, count }, ..whole };
                prop_assert_eq!(part.games().count() as u64, part.game_count());
                games.extend(part.games());
            }
            games.sort_unstable();
            prop_assert_eq!(games.len() as u64, whole.games * whole.lineup_count());
            prop_assert_eq!(games, whole.games().collect::<Vec<_>>());
        }

        #[test]
        fn a_player_has_every_side_of_a_map_equally_often(schedule in schedules()) {
            let one_map = Schedule { games: schedule.side_count as u64, ..schedule };
            let fixtures: Vec<Fixture> = one_map.games().map(|game| one_map.fixture(game)).collect();
            let times = |player: usize, side: usize| fixtures.iter().filter(|it| it.players[side] == player).count();
            for player in 0..schedule.player_count {
                let expected = times(if schedule.meeting == Meeting::Match { player } else { 0 }, 0);
                prop_assert!(expected > 0 && (0..schedule.side_count).all(|side| times(player, side) == expected));
            }
            prop_assert!(fixtures.iter().all(|fixture| fixture.seed == fixtures[0].seed));
        }
    }
}
