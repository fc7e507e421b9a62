//! Games in lockstep.

use generals_arena::Seated;
use generals_game::{Action, Game};
use generals_map::Seat;
use generals_replay::Replay;

use crate::episode::Episode;
use crate::worker_pool::WorkerPool;
use crate::{ArraysMut, EnvError, Layout, Restart, Setup, Transition};

/// How far a game that the caller is out of is played before the caller may interrupt.
const TURNS_PER_ROUND: usize = 16;

/// Games that are stepped together. Each has a row for each of the caller's seats, in seat order.
///
/// After a [`reset`](Self::reset) with the seed `s`, game `i` has the seed `s + i`. The seeds of the games that follow
/// it are drawn from that one alone, so environments with different seeds share no games.
#[derive(Debug)]
pub struct VecEnv {
    setup: Setup,
    workers: WorkerPool,
    games_per_thread: usize,
    episodes: Vec<Option<Episode>>,
}

impl VecEnv {
    pub(crate) fn new(setup: Setup) -> Result<Self, EnvError> {
        let games_per_thread = setup.games.div_ceil(setup.threads);
        let workers = WorkerPool::new(setup.games.div_ceil(games_per_thread))?;
        Ok(Self { workers, games_per_thread, episodes: (0..setup.games).map(|_| None).collect(), setup })
    }

    /// The shape of a row.
    pub fn layout(&self) -> Layout {
        self.setup.layout()
    }

    /// The caller's seats.
    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.setup.callers()
    }

    /// The number of games times the number of the caller's seats.
    pub fn rows(&self) -> usize {
        self.episodes.len() * self.seats().count()
    }

    /// The game at `index`, with nothing hidden, once there is one.
    pub fn game(&self, index: usize) -> Option<&Game> {
        Some(&self.episodes.get(index)?.as_ref()?.game)
    }

    /// The game at `index` so far, if games are [recorded](Setup::record).
    pub fn replay(&self, index: usize) -> Option<&Replay> {
        self.episodes.get(index)?.as_ref()?.replay.as_ref().filter(|_| self.setup.records)
    }

    /// Begins new games, and writes their first observations. Without a seed, each takes its next; the first is 0.
    ///
    /// # Errors
    ///
    /// If the arrays are not for [`rows`](Self::rows) rows of the [`layout`](Self::layout).
    pub fn reset(&mut self, seed: Option<u64>, arrays: ArraysMut<'_>) -> Result<Vec<Transition>, EnvError> {
        let restart = |index: usize| seed.map_or(Restart::Next, |seed| Restart::Seed(seed.wrapping_add(index as u64)));
        self.reset_each(&(0..self.episodes.len()).map(restart).collect::<Vec<_>>(), arrays)
    }

    /// As [`reset`](Self::reset), with a choice for each game. The rows of those that are kept are written too.
    ///
    /// # Errors
    ///
    /// Also if there is not one restart for each game, or a game is to be kept before it has begun.
    pub fn reset_each(&mut self, restarts: &[Restart], arrays: ArraysMut<'_>) -> Result<Vec<Transition>, EnvError> {
        if restarts.len() != self.episodes.len() {
            return Err(EnvError::RestartCount { expected: self.episodes.len(), found: restarts.len() });
        }
        if restarts.iter().zip(&self.episodes).any(|(&restart, episode)| restart == Restart::Keep && episode.is_none())
        {
            return Err(EnvError::NotReset);
        }
        self.each_game(arrays, |setup, index, episode, opponents| {
            let (opened, seated) = match (restarts[index], &episode) {
                (Restart::Keep, _) => return Ok(()),
                (Restart::Next, Some(last)) => last.open_next(setup)?,
                (Restart::Next, None) => Episode::open(setup, index as u64)?,
                (Restart::Seed(seed), _) => Episode::open(setup, seed)?,
            };
            (*episode, *opponents) = (Some(opened), seated);
            Ok(())
        })
    }

    /// Plays one turn of every game with an action for each row, and writes the observations that follow.
    ///
    /// An impossible action is a pass. A game that ended on the step before ignores its actions, and gives way to a
    /// new one. A game in which all of the caller's seats are out is played to its end, as their scores depend on it.
    ///
    /// # Errors
    ///
    /// If there was no [`reset`](Self::reset), or the actions or the arrays are for another number of rows.
    pub fn step(&mut self, actions: &[Action], arrays: ArraysMut<'_>) -> Result<Vec<Transition>, EnvError> {
        self.step_while(actions, arrays, || true)
    }

    /// As [`step`](Self::step), but asks `go_on` now and then while it plays games to their end.
    ///
    /// # Errors
    ///
    /// Also if `go_on` says no. The step's results are then lost, and the next step carries on.
    pub fn step_while(
        &mut self,
        actions: &[Action],
        mut arrays: ArraysMut<'_>,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Vec<Transition>, EnvError> {
        if actions.len() != self.rows() {
            return Err(EnvError::ActionCount { expected: self.rows(), found: actions.len() });
        }
        let seat_count = self.seats().count();
        let transitions = self.each_game(arrays.reborrow(), |setup, index, episode, opponents| {
            let episode = episode.as_mut().ok_or(EnvError::NotReset)?;
            if episode.game.outcome().is_some() {
                (*episode, *opponents) = episode.open_next(setup)?;
            } else {
                episode.step(setup, &actions[index * seat_count..], opponents);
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

    fn has_abandoned_games(&self) -> bool {
        self.episodes.iter().flatten().any(|episode| episode.is_left_to_opponents(&self.setup))
    }

    fn play_abandoned_games(&mut self) -> Result<(), EnvError> {
        let setup = &self.setup;
        self.workers.run(self.episodes.chunks_mut(self.games_per_thread), |episodes, opponents| {
            for (episode, opponents) in episodes.iter_mut().flatten().zip(opponents) {
                for _ in 0..TURNS_PER_ROUND {
                    if episode.is_left_to_opponents(setup) {
                        episode.step(setup, &[], opponents);
                    }
                }
            }
            Ok(())
        })
    }

    /// Makes `change` to each game on its own thread, and writes its rows while it is in that core's cache.
    fn each_game(
        &mut self,
        mut arrays: ArraysMut<'_>,
        change: impl Fn(&Setup, usize, &mut Option<Episode>, &mut Vec<Seated>) -> Result<(), EnvError> + Sync,
    ) -> Result<Vec<Transition>, EnvError> {
        let (layout, seat_count, share) = (self.layout(), self.seats().count(), self.games_per_thread);
        arrays.check(layout, self.rows())?;
        let mut transitions = vec![Transition::default(); self.rows()];
        let shares = self.episodes.chunks_mut(share).zip(transitions.chunks_mut(share * seat_count)).enumerate().map(
            |(thread, (episodes, results))| (thread * share.., episodes, arrays.take(layout, results.len()), results),
        );
        let setup = &self.setup;
        self.workers.run(shares, |(indices, episodes, mut rows, results), opponents| {
            opponents.resize_with(episodes.len(), Vec::new);
            let mut results = results.iter_mut();
            for ((index, episode), opponents) in indices.zip(episodes).zip(opponents) {
                change(setup, index, episode, opponents)?;
                let episode = episode.as_ref().ok_or(EnvError::NotReset)?;
                for (seat, result) in setup.callers().zip(&mut results) {
                    layout.write_game(&episode.game, &episode.fog, seat, rows.take(layout, 1))?;
                    *result = episode.transition(seat);
                }
            }
            Ok(())
        })?;
        Ok(transitions)
    }
}
