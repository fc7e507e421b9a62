//! Games in lockstep.

use generals_game::{Action, Game};
use generals_map::Seat;
use generals_replay::Replay;

use crate::episode::{Episode, Players};
use crate::seeds::Sequence;
use crate::setup::Prepared;
use crate::worker_pool::WorkerPool;
use crate::{EnvError, FeatureSet, Layout, PlanesMut, Restart, Rows, Snapshot, Transition, true_planes};

/// How far a game that the caller is out of is played before the caller may interrupt.
const TURNS_PER_ROUND: usize = 16;

/// Games that are stepped together. Each has a row for each of the caller's seats, in seat order.
///
/// After a [`reset`](Self::reset) with the seed `s`, game `i` has the seed `s + i`. The seeds of the games that follow
/// it are drawn from that one alone, so environments with different seeds share no games.
#[derive(Debug)]
pub struct VecEnv {
    setup: Prepared,
    workers: WorkerPool,
    games_per_thread: usize,
    episodes: Vec<Option<Episode>>,
}

impl VecEnv {
    pub(crate) fn new(setup: Prepared) -> Result<Self, EnvError> {
        let games_per_thread = setup.games.div_ceil(setup.threads);
        let workers = WorkerPool::new(setup.games.div_ceil(games_per_thread))?;
        Ok(Self { workers, games_per_thread, episodes: (0..setup.games).map(|_| None).collect(), setup })
    }

    /// The shape of a row.
    pub fn layout(&self) -> Layout {
        self.setup.layout
    }

    /// The caller's seats.
    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.setup.callers.iter().copied()
    }

    /// The number of games times the number of the caller's seats.
    pub fn rows(&self) -> usize {
        self.episodes.len() * self.setup.callers.len()
    }

    /// The game at `index`, with nothing hidden, once there is one.
    pub fn game(&self, index: usize) -> Option<&Game> {
        Some(&self.episodes.get(index)?.as_ref()?.game)
    }

    /// The game at `index` so far, if games are [recorded](crate::Setup::record).
    pub fn replay(&self, index: usize) -> Option<&Replay> {
        self.episodes.get(index)?.as_ref()?.replay.as_ref().filter(|_| self.setup.records)
    }

    /// Begins new games, and writes their first observations. Without a seed, each takes its next; the first is 0.
    ///
    /// # Errors
    ///
    /// If the arrays are not for [`rows`](Self::rows) rows of the [`layout`](Self::layout).
    pub fn reset<'a>(&mut self, seed: Option<u64>, arrays: impl Into<Rows<'a>>) -> Result<Vec<Transition>, EnvError> {
        let restart = |index: usize| seed.map_or(Restart::Next, |seed| Restart::Seed(seed.wrapping_add(index as u64)));
        self.reset_each(&(0..self.episodes.len()).map(restart).collect::<Vec<_>>(), arrays)
    }

    /// As [`reset`](Self::reset), with a choice for each game. The rows of those that are kept are written too.
    ///
    /// # Errors
    ///
    /// Also if there is not one restart for each game, or a game is to be kept before it has begun.
    pub fn reset_each<'a>(
        &mut self,
        restarts: &[Restart],
        arrays: impl Into<Rows<'a>>,
    ) -> Result<Vec<Transition>, EnvError> {
        if restarts.len() != self.episodes.len() {
            return Err(EnvError::RestartCount { expected: self.episodes.len(), found: restarts.len() });
        }
        if restarts.iter().zip(&self.episodes).any(|(&restart, episode)| restart == Restart::Keep && episode.is_none())
        {
            return Err(EnvError::NotReset);
        }
        self.each_game(arrays.into(), |setup, index, episode, players| {
            let sequence = match (restarts[index], &episode) {
                (Restart::Keep, _) => return Ok(()),
                (Restart::Next, Some(last)) => last.progress.sequence.next(),
                (Restart::Next, None) => Sequence::from_seed(index as u64),
                (Restart::Seed(seed), _) => Sequence::from_seed(seed),
            };
            let (opened, seated) = Episode::open(setup, sequence)?;
            (*episode, *players) = (Some(opened), seated);
            Ok(())
        })
    }

    /// Plays one turn of every game with an action for each row, and writes the observations that follow.
    ///
    /// An impossible action is a pass. A game that ended on the step before ignores its actions, and gives way to a
    /// new one. A game in which only built-in players are left is played to its end, as the caller's scores depend on it.
    ///
    /// # Errors
    ///
    /// If there was no [`reset`](Self::reset), or the actions or the arrays are for another number of rows.
    pub fn step<'a>(&mut self, actions: &[Action], arrays: impl Into<Rows<'a>>) -> Result<Vec<Transition>, EnvError> {
        self.step_while(actions, arrays, || true)
    }

    /// As [`step`](Self::step), but asks `go_on` now and then while it plays games to their end.
    ///
    /// # Errors
    ///
    /// Also if `go_on` says no. The step's results are then lost, and the next step carries on.
    pub fn step_while<'a>(
        &mut self,
        actions: &[Action],
        arrays: impl Into<Rows<'a>>,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Vec<Transition>, EnvError> {
        if actions.len() != self.rows() {
            return Err(EnvError::ActionCount { expected: self.rows(), found: actions.len() });
        }
        let mut arrays = arrays.into();
        let transitions = self.each_game(arrays.reborrow(), |setup, index, episode, players| {
            let episode = episode.as_mut().ok_or(EnvError::NotReset)?;
            match episode.game.outcome() {
                None => episode.step(setup, &actions[index * setup.callers.len()..], players)?,
                Some(_) if setup.restarts => {
                    (*episode, *players) = Episode::open(setup, episode.progress.sequence.next())?;
                }
                Some(_) => episode.forget_rewards(),
            }
            Ok(())
        })?;
        if !self.has_abandoned_games() {
            return Ok(transitions);
        }
        while self.has_abandoned_games() {
            if !go_on() {
                return Err(EnvError::Interrupted);
            }
            self.play_abandoned_games()?;
        }
        self.each_game(arrays, |_, _, _, _| Ok(()))
    }

    /// Writes the [true planes](true_planes) of each row's game, for a critic.
    ///
    /// # Errors
    ///
    /// If there was no [`reset`](Self::reset), or `planes` is for another number of rows.
    pub fn write_true_planes(&self, mut planes: PlanesMut<'_>) -> Result<(), EnvError> {
        let size = self.layout().size;
        let length = FeatureSet::TRUE_PLANES.len() * size.area();
        if planes.len() != self.rows() * length {
            return Err(EnvError::Arrays(self.rows()));
        }
        self.episodes.iter().try_for_each(|episode| {
            let board = episode.as_ref().ok_or(EnvError::NotReset)?.game.board();
            self.seats().try_for_each(|seat| true_planes(board, seat, size, planes.take(length)))
        })
    }

    /// The number of [guests](crate::Occupant::Guest) that are to move in the games of the pool's `line_up`.
    pub fn guest_count(&self, line_up: usize) -> usize {
        self.waiting_guests(line_up).len()
    }

    /// Writes a row for each of those guests.
    ///
    /// # Errors
    ///
    /// If the arrays are for another number of rows.
    pub fn write_guests<'a>(&self, line_up: usize, arrays: impl Into<Rows<'a>>) -> Result<(), EnvError> {
        let (Prepared { layout, features, .. }, mut arrays) = (&self.setup, arrays.into());
        let guests = self.waiting_guests(line_up);
        arrays.check(*layout, *features, guests.len())?;
        guests.into_iter().try_for_each(|(game, guest)| {
            let episode = self.episodes[game].as_ref().ok_or(EnvError::NotReset)?;
            episode.write(&self.setup, episode.guests[guest].0, arrays.take(*layout, *features, 1))
        })
    }

    /// Gives those guests their actions for the next step. A guest without one passes.
    ///
    /// # Errors
    ///
    /// If there is not one action for each.
    pub fn move_guests(&mut self, line_up: usize, actions: &[Action]) -> Result<(), EnvError> {
        let guests = self.waiting_guests(line_up);
        if actions.len() != guests.len() {
            return Err(EnvError::ActionCount { expected: guests.len(), found: actions.len() });
        }
        for ((game, guest), &action) in guests.into_iter().zip(actions) {
            self.episodes[game].as_mut().ok_or(EnvError::NotReset)?.guests[guest].1 = action;
        }
        Ok(())
    }

    /// Where the games stand, for [`restore`](Self::restore).
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::new(self.episodes.iter().map(|episode| Some(episode.as_ref()?.progress.clone())).collect())
    }

    /// Goes on from a `snapshot` of an environment with the same setup. It takes as long as its games took to play.
    ///
    /// # Errors
    ///
    /// If the snapshot has another number of games, or is of a later version.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), EnvError> {
        let (setup, share) = (&self.setup, self.games_per_thread);
        let shares = self.episodes.chunks_mut(share).zip(snapshot.games(setup.games)?.chunks(share));
        self.workers.run(shares, |(episodes, saved), players| {
            players.resize_with(episodes.len(), Players::default);
            for ((episode, players), progress) in episodes.iter_mut().zip(players).zip(saved) {
                let (restored, seated) = progress.as_ref().map(|it| Episode::restore(setup, it)).transpose()?.unzip();
                (*episode, *players) = (restored, seated.unwrap_or_default());
            }
            Ok(())
        })
    }

    /// A copy with threads of its own, by [`restore`](Self::restore).
    ///
    /// # Errors
    ///
    /// If the threads cannot be started.
    pub fn try_clone(&self) -> Result<Self, EnvError> {
        let mut copy = Self::new(self.setup.clone())?;
        copy.restore(&self.snapshot())?;
        Ok(copy)
    }

    /// The index of the game of each, and its place among that game's guests.
    fn waiting_guests(&self, line_up: usize) -> Vec<(usize, usize)> {
        let mut waiting = Vec::new();
        for (index, episode) in self.episodes.iter().enumerate() {
            if let Some(it) = episode.as_ref().filter(|it| it.line_up == line_up && it.game.outcome().is_none()) {
                let living = (0..it.guests.len()).filter(|&guest| it.game.is_alive(it.guests[guest].0));
                waiting.extend(living.map(|guest| (index, guest)));
            }
        }
        waiting
    }

    fn has_abandoned_games(&self) -> bool {
        self.episodes.iter().flatten().any(|episode| episode.is_left_to_opponents(&self.setup))
    }

    fn play_abandoned_games(&mut self) -> Result<(), EnvError> {
        let setup = &self.setup;
        self.workers.run(self.episodes.chunks_mut(self.games_per_thread), |episodes, players| {
            for (episode, players) in episodes.iter_mut().flatten().zip(players) {
                for _ in 0..TURNS_PER_ROUND {
                    if episode.is_left_to_opponents(setup) {
                        episode.step(setup, &[], players)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Makes `change` to each game on its own thread, and writes its rows while it is in that core's cache.
    fn each_game(
        &mut self,
        mut arrays: Rows<'_>,
        change: impl Fn(&Prepared, usize, &mut Option<Episode>, &mut Players) -> Result<(), EnvError> + Sync,
    ) -> Result<Vec<Transition>, EnvError> {
        let (setup, share) = (&self.setup, self.games_per_thread);
        let (layout, set, seat_count) = (setup.layout, setup.features, setup.callers.len());
        arrays.check(layout, set, self.rows())?;
        let mut transitions = vec![Transition::default(); self.rows()];
        let shares = self.episodes.chunks_mut(share).zip(transitions.chunks_mut(share * seat_count)).enumerate().map(
            |(thread, (episodes, results))| {
                (thread * share.., episodes, arrays.take(layout, set, results.len()), results)
            },
        );
        self.workers.run(shares, |(indices, episodes, mut rows, results), players| {
            players.resize_with(episodes.len(), Players::default);
            for (((index, episode), players), results) in
                indices.zip(episodes).zip(players).zip(results.chunks_mut(seat_count))
            {
                change(setup, index, episode, players)?;
                let episode = episode.as_ref().ok_or(EnvError::NotReset)?;
                setup.callers.iter().try_for_each(|&seat| episode.write(setup, seat, rows.take(layout, set, 1)))?;
                results.copy_from_slice(&episode.transitions);
            }
            Ok(())
        })?;
        Ok(transitions)
    }
}
