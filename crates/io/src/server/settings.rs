use std::time::Duration;

use generals_game::{Release, Rules, Variant};
use generals_map::{Board, Seat, Teams};

use crate::wire::NORMAL_TICK;

/// The most players for which there is a map generator.
pub(super) const MOST_PLAYERS: usize = 8;

/// What makes a [`Server`](super::Server)'s games advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clock {
    /// A tick of this length, divided by the lobby's speed, which waits for nobody.
    Real(Duration),
    /// Calls of [`Server::step`](super::Server::step). Chat and pings travel with the next update, so games repeat.
    Stepped,
}

/// How a [`Server`](super::Server) behaves. The defaults are those of generals.io, as far as they are known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The port on the loopback address. The default, 0, takes any that is free.
    pub port: u16,
    /// What makes games advance.
    pub clock: Clock,
    /// The time between heartbeats.
    pub ping_interval: Duration,
    /// How long a client may take to answer one before it is dropped.
    pub ping_timeout: Duration,
    /// How many lines of chat a player may send in a tick.
    pub chat_limit: u32,
    /// How many requests for a name are told to wait a bit longer, before any is granted.
    pub name_delays: u32,
    /// How many numbers the map array has for each tile, and at least 2. The site sends 3, and may come to send more.
    pub map_blocks: u8,
    /// The rules of every game.
    pub rules: Rules,
    /// The map of every game that has its number of seats, with the lobby's teams. Other games get a generated one.
    pub map: Option<Board>,
    /// The seed of the first generated map. Each later game takes the next.
    pub seed: u64,
}

impl Settings {
    /// The defaults, with a [stepped](Clock::Stepped) clock.
    pub fn stepped() -> Self {
        Self { clock: Clock::Stepped, ..Self::default() }
    }

    /// The start of the game numbered `number`.
    pub(super) fn board(&self, teams: Teams, number: usize) -> Option<Board> {
        let given = self.map.clone().filter(|map| map.teams().seat_count() == teams.seat_count());
        let map = given.unwrap_or_else(|| {
            let is_2v2 = Teams::labelled(&[1, 1, 2, 2]) == Ok(teams);
            let variant = if is_2v2 { Variant::TwoVsTwo } else { Variant::ffa(teams.seat_count()).unwrap_or_default() };
            variant.generate(Release::V0_7, self.seed.wrapping_add(number as u64))
        });
        Board::new(map.cells().clone(), teams, Seat::A).ok()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            port: 0,
            clock: Clock::Real(NORMAL_TICK),
            ping_interval: Duration::from_secs(25),
            ping_timeout: Duration::from_secs(20),
            chat_limit: 2,
            name_delays: 0,
            map_blocks: 3,
            rules: Rules::generals_io(),
            map: None,
            seed: 0,
        }
    }
}
