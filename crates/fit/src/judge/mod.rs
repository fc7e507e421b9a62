//! Fits the judge: play, record, fit, and round again.

mod lesson;
mod step;

use generals_arena::{Player, Replay};
use generals_eval::Weights;
use generals_game::{Effort, Variant};
use generals_strategy::Judge;
use rayon::prelude::*;

use crate::games::{Table, seeds};
use crate::{Batch, FitError, Starts};

/// How the judge is fitted. In each round it plays with some of its choices drawn at random, and its weights move
/// towards what those choices gained.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Training {
    /// The games of one round.
    pub batches: Vec<Batch>,
    /// The opponents of half of its games. The rest, or all if there are none, are against itself.
    pub pool: Vec<Player>,
    /// The stored positions that they start from.
    pub starts: Starts,
    /// Its effort.
    pub effort: Effort,
    /// How freely it [explores](Judge::exploring).
    pub temperature: f32,
    /// The share of the way to a round's best fit that the weights go.
    pub pace: f64,
    /// Decides the games.
    pub seed: u64,
}

impl Training {
    /// Rounds of `batches` in self-play.
    pub fn new(batches: &[Batch]) -> Self {
        Self {
            batches: batches.to_vec(),
            pool: Vec::new(),
            starts: Starts::default(),
            effort: Effort::FAST,
            temperature: 0.006,
            pace: 0.04,
            seed: 0,
        }
    }

    /// The weights of `judge` after round `number`, which is played on rayon's threads. `watch` is shown each game.
    ///
    /// # Errors
    ///
    /// If a player of the pool cannot be started, or a stored position is of no batch.
    pub fn round(
        &self,
        judge: &Judge,
        number: u64,
        watch: impl Fn(Variant, &Replay) + Sync,
    ) -> Result<Weights, FitError> {
        self.starts.check(&self.batches)?;
        let games = |&Batch { variant, games }: &Batch| {
            let numbered = (0..).zip(seeds(self.seed, variant)).skip((number * games) as usize);
            numbered.take(games as usize).map(move |(game, seed)| (variant, game, seed))
        };
        let explorer = judge.clone().exploring(self.temperature);
        let play = |(variant, game, seed)| {
            let table = Table::new(variant, seed, self.starts.of(variant, game));
            let (replay, choices) = lesson::play(&explorer, self.effort, &self.pool, table)?;
            watch(variant, &replay);
            Ok(choices)
        };
        let games: Vec<(Variant, u64, u64)> = self.batches.iter().flat_map(games).collect();
        let choices = games.into_par_iter().with_max_len(1).map(play).collect::<Result<Vec<_>, FitError>>()?;
        let mut weights = judge.weights().clone();
        step::take(&mut weights, &choices.into_iter().flatten().collect::<Vec<_>>(), self.pace);
        Ok(weights)
    }
}
