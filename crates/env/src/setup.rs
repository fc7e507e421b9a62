//! What an environment plays, as it is asked for and as it is used.

use std::num::NonZeroUsize;
use std::thread;

use generals_arena::{Conditions, Maps, Player};
use generals_game::{Position, Release, Variant};
use generals_map::Seat;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{EnvError, FeatureSet, Layout, VecEnv};

/// The most games in one [`VecEnv`].
pub const MAX_GAMES: usize = 65_536;
const MAX_THREADS: usize = 1024;

/// Who has a seat.
#[derive(Clone, Debug)]
pub enum Occupant {
    /// The caller, who has a row for it in each step.
    Caller,
    /// A built-in player.
    BuiltIn(Player),
    /// An opponent that the caller plays apart from its own rows, such as a past policy. See [`VecEnv::write_guests`].
    Guest,
}

impl Occupant {
    /// Its name in a replay.
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Caller => "agent",
            Self::BuiltIn(player) => player.name(),
            Self::Guest => "guest",
        }
    }
}

/// What a [`VecEnv`] plays. The default is one game under today's rules, in which the caller has every seat.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    conditions: Conditions,
    games: usize,
    pool: Vec<(Vec<Occupant>, f64)>,
    starts: Vec<Position>,
    features: Option<FeatureSet>,
    teacher: Option<Player>,
    shaping: Option<f64>,
    threads: usize,
    records: bool,
    restarts: bool,
}

/// A [`Setup`] that holds together.
#[derive(Clone, Debug)]
pub(crate) struct Prepared {
    pub(crate) layout: Layout,
    pub(crate) games: usize,
    pub(crate) callers: Vec<Seat>,
    pub(crate) line_ups: Vec<Vec<Occupant>>,
    pub(crate) features: Option<FeatureSet>,
    pub(crate) teacher: Option<Player>,
    pub(crate) shaping: Option<f64>,
    pub(crate) threads: usize,
    pub(crate) records: bool,
    pub(crate) restarts: bool,
    conditions: Conditions,
    starts: Vec<Maps>,
    weights: WeightedIndex<f64>,
}

impl Setup {
    /// Games of `variant`.
    pub fn new(variant: Variant) -> Self {
        let mut conditions = Conditions::default();
        conditions.variant = variant;
        let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_THREADS);
        Self {
            conditions,
            games: 1,
            pool: vec![(vec![Occupant::Caller; variant.seat_count()], 1.0)],
            starts: Vec::new(),
            features: None,
            teacher: None,
            shaping: None,
            threads,
            records: false,
            restarts: true,
        }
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
        self.pool([(seats.into_iter().map(|seat| seat.map_or(Occupant::Caller, Occupant::BuiltIn)).collect(), 1.0)])
    }

    /// Draws who has each seat of a game from these line-ups, by their weights. The caller has the same seats in all.
    pub fn pool(self, line_ups: impl IntoIterator<Item = (Vec<Occupant>, f64)>) -> Self {
        Self { pool: line_ups.into_iter().collect(), ..self }
    }

    /// Begins each game from one of `positions`, drawn at random, under the environment's rules. With none, maps are generated.
    pub fn starts(self, positions: impl IntoIterator<Item = Position>) -> Self {
        Self { starts: positions.into_iter().collect(), ..self }
    }

    /// Keeps the features of `set`, so that steps can write them.
    pub fn features(self, set: impl Into<Option<FeatureSet>>) -> Self {
        Self { features: set.into(), ..self }
    }

    /// Has `player` watch each of the caller's seats, and [say](crate::Transition::teacher) what it would do.
    pub fn teacher(self, player: impl Into<Option<Player>>) -> Self {
        Self { teacher: player.into(), ..self }
    }

    /// Adds to each reward `weight` times the change in 2p − 1, where p is the seat's chance of winning on the true board.
    ///
    /// The last step takes all of it back, so a game's rewards add up to its score, less a share of the first chance.
    pub fn shaping(self, weight: impl Into<Option<f64>>) -> Self {
        Self { shaping: weight.into(), ..self }
    }

    /// Sets whether the step after a game's end begins another, as it does by default. Otherwise the game waits for a reset.
    pub fn autoreset(self, restarts: bool) -> Self {
        Self { restarts, ..self }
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
    /// caller's, a player is an outside bot, the weights are no weights, or no game can begin from one of the starts.
    pub fn build(self) -> Result<VecEnv, EnvError> {
        self.conditions.check()?;
        VecEnv::new(self.prepare().map_err(EnvError::Setup)?)
    }

    fn prepare(self) -> Result<Prepared, String> {
        for (count, name, most) in [(self.games, "games", MAX_GAMES), (self.threads, "threads", MAX_THREADS)] {
            if !(1..=most).contains(&count) {
                return Err(format!("{count} {name} are outside the limits of 1 to {most}"));
            }
        }
        if let Some(weight) = self.shaping.filter(|weight| !weight.is_finite()) {
            return Err(format!("the shaping must be a finite number, not {weight}"));
        }
        let weights: Vec<f64> = self.pool.iter().map(|&(_, weight)| weight).collect();
        let weights = (weights.iter().sum::<f64>().is_finite().then(|| WeightedIndex::new(&weights).ok()).flatten())
            .ok_or_else(|| {
                format!("the pool's weights must be finite, from 0 up and not all 0, but are {weights:?}")
            })?;
        let (callers, starts) = (self.callers()?, self.checked_starts()?);
        let layout = Layout::of(self.conditions.variant, self.conditions.release);
        let layout = self.starts.iter().fold(layout, |layout, start| layout.holding(start.board.size()));
        let line_ups = self.pool.into_iter().map(|(seats, _)| seats).collect();
        let Self { conditions, games, features, teacher, shaping, threads, records, restarts, .. } = self;
        Ok(Prepared {
            layout,
            games,
            callers,
            line_ups,
            features,
            teacher,
            shaping,
            threads,
            records,
            restarts,
            conditions,
            starts,
            weights,
        })
    }

    /// The caller's seats, if every line-up is sound. There is at least one line-up.
    fn callers(&self) -> Result<Vec<Seat>, String> {
        let callers_in = |seats: &[Occupant]| -> Vec<Seat> {
            (0..seats.len()).filter(|&seat| matches!(seats[seat], Occupant::Caller)).filter_map(Seat::new).collect()
        };
        let (variant, callers) = (self.conditions.variant, callers_in(&self.pool[0].0));
        for (seats, _) in &self.pool {
            if seats.len() != variant.seat_count() {
                return Err(format!("{variant} has {} seats, not {}", variant.seat_count(), seats.len()));
            }
            if callers_in(seats) != callers {
                return Err("the caller must have the same seats in every line-up".to_owned());
            }
        }
        let occupants = self.pool.iter().flat_map(|(seats, _)| seats);
        let opponents = occupants.filter_map(|it| if let Occupant::BuiltIn(player) = it { Some(player) } else { None });
        if let Some(player) = opponents.chain(&self.teacher).find(|player| player.is_outside()) {
            return Err(format!("{player} is a program, and an environment seats only built-in players"));
        }
        if callers.is_empty() { Err("no seat is left for the caller".to_owned()) } else { Ok(callers) }
    }

    fn checked_starts(&self) -> Result<Vec<Maps>, String> {
        let (variant, cap) = (self.conditions.variant, self.conditions.rules().max_turns);
        if self.starts.is_empty() {
            return Ok(Vec::new());
        }
        let usual_teams = *self.conditions.game().board().teams();
        let check = |(index, start): (usize, &Position)| {
            let (teams, turn) = (start.board.teams(), start.board.turn());
            if teams.seat_count() != variant.seat_count() || teams.has_allies() && *teams != usual_teams {
                return Err(format!("start {index} has other seats or teams than {variant}"));
            }
            if turn >= cap {
                return Err(format!("start {index} is at turn {turn}, but games stop at turn {cap}"));
            }
            let mut start = start.clone();
            start.rules = None;
            start.board.set_viewer(Seat::A);
            Maps::of_position(&format!("start {index}"), start).map_err(|error| error.to_string())
        };
        self.starts.iter().enumerate().map(check).collect()
    }
}

impl Prepared {
    /// The conditions of the game of `seed`, and the place of its line-up.
    pub(crate) fn draw(&self, seed: u64) -> (Conditions, usize) {
        let (mut conditions, mut random) = (self.conditions.clone(), Pcg32::seed_from_u64(!seed));
        conditions.seed = seed;
        conditions.maps = self.starts.choose(&mut random).cloned();
        (conditions, random.sample(&self.weights))
    }
}
