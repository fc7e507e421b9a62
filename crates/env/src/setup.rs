use std::num::NonZeroUsize;
use std::thread;

use generals_arena::{Conditions, Player};
use generals_game::{Release, Variant};
use generals_map::Seat;

use crate::{EnvError, Layout, VecEnv};

/// The most games in one [`VecEnv`].
pub const MAX_GAMES: usize = 65_536;
const MAX_THREADS: usize = 1024;

/// What a [`VecEnv`] plays. The default is one game under today's rules, in which the caller has every seat.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    pub(crate) conditions: Conditions,
    pub(crate) games: usize,
    pub(crate) seats: Vec<Option<Player>>,
    pub(crate) threads: usize,
    pub(crate) records: bool,
}

impl Setup {
    /// Games of `variant`.
    pub fn new(variant: Variant) -> Self {
        let mut conditions = Conditions::default();
        conditions.variant = variant;
        let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_THREADS);
        Self { conditions, games: 1, seats: vec![None; variant.seat_count()], threads, records: false }
    }

    /// Takes the rules and maps of `release`.
    pub fn release(mut self, release: Release) -> Self {
        self.conditions.release = release;
        self
    }

    /// Caps games at `turns`, in place of the league's cap.
    pub fn max_turns(mut self, turns: impl Into<Option<u32>>) -> Self {
        self.conditions.max_turns = turns.into();
        self
    }

    /// Plays `games` at once.
    pub fn games(self, games: usize) -> Self {
        Self { games, ..self }
    }

    /// Says who has each seat, in order: a built-in player, or `None` for the caller.
    pub fn seats(self, seats: impl IntoIterator<Item = Option<Player>>) -> Self {
        Self { seats: seats.into_iter().collect(), ..self }
    }

    /// Uses at most `threads`. The default is one for each core.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into().unwrap_or(self.threads), ..self }
    }

    /// Sets whether each game is kept for [`VecEnv::replay`] until the next begins.
    pub fn record(self, records: bool) -> Self {
        Self { records, ..self }
    }

    /// The environment, which needs a [`reset`](VecEnv::reset).
    ///
    /// # Errors
    ///
    /// If the release lacks the variant, a number is past its limit, the seats are not the variant's, none is the
    /// caller's, or a player is an outside bot.
    pub fn build(self) -> Result<VecEnv, EnvError> {
        self.conditions.check()?;
        self.check().map_err(EnvError::Setup)?;
        VecEnv::new(self)
    }

    fn check(&self) -> Result<(), String> {
        for (count, name, most) in [(self.games, "games", MAX_GAMES), (self.threads, "threads", MAX_THREADS)] {
            if !(1..=most).contains(&count) {
                return Err(format!("{count} {name} are outside the limits of 1 to {most}"));
            }
        }
        let variant = self.conditions.variant;
        if self.seats.len() != variant.seat_count() {
            return Err(format!("{variant} has {} seats, not {}", variant.seat_count(), self.seats.len()));
        }
        if let Some((_, player)) = self.opponents().find(|(_, player)| player.is_outside()) {
            return Err(format!("{player} is a program, and an environment seats only built-in players"));
        }
        self.callers().next().map(drop).ok_or_else(|| "no seat is left for the caller".to_owned())
    }

    pub(crate) fn layout(&self) -> Layout {
        Layout::of(self.conditions.variant, self.conditions.release)
    }

    pub(crate) fn callers(&self) -> impl Iterator<Item = Seat> {
        self.occupants().filter_map(|(seat, player)| player.is_none().then_some(seat))
    }

    pub(crate) fn opponents(&self) -> impl Iterator<Item = (Seat, &Player)> {
        self.occupants().filter_map(|(seat, player)| Some((seat, player?)))
    }

    fn occupants(&self) -> impl Iterator<Item = (Seat, Option<&Player>)> {
        (0..).map_while(Seat::new).zip(self.seats.iter().map(Option::as_ref))
    }
}
