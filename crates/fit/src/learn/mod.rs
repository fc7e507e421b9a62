//! Turns recorded games into better weights.

mod average;
mod chance;
mod choice;
mod returns;
mod scores;
mod shorten;
mod valuation;
mod value;

use std::path::PathBuf;

use generals_eval::{Evaluator, Regime, Weights};
use generals_files::FileError;
use generals_net::Network;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

pub(crate) use self::average::average;
use self::returns::Forecasts;
use self::valuation::Valuation;
use crate::FitError;
use crate::record::{Boards, Choice, Names, Recording};

/// The boards or the choices that are in memory at once. Older games past this are left out.
const MOST_BYTES: usize = 5 << 29;
/// The games that are read between two looks at that limit.
const GAMES_READ_AT_ONCE: usize = 16;

/// The games that a round learns from.
#[derive(Debug)]
pub(crate) struct TrainingSet<'a> {
    pub(crate) names: &'a Names,
    /// The files of the games, newest first. The evaluation is fitted to all.
    pub(crate) games: Vec<PathBuf>,
    /// How many of them no weights have been fitted to yet.
    pub(crate) fresh: usize,
    /// How many of them the choice is fitted to.
    pub(crate) recent: usize,
    /// The sections to fit. Each has its own tables, and they share their networks.
    pub(crate) regimes: Vec<Regime>,
    /// Whether to fit the judge's table anew.
    pub(crate) shortens_table: bool,
    /// The preference that a plan gains for each point that it gained.
    pub(crate) step: f32,
}

/// A choice with what came of it, for the side that made it.
#[derive(Debug)]
struct Outcome {
    choice: Choice,
    /// The points by which the expected score rose over the next few turns. A win is 100 above the last place.
    gain: f32,
    /// The chance of winning, by the rest of the game.
    chance: f32,
}

impl Outcome {
    fn regime(&self) -> Regime {
        self.choice.example.regime()
    }
}

impl TrainingSet<'_> {
    /// The weights that follow from the `judge`'s, and the log loss of its evaluation on the fresh games.
    pub(crate) fn learn(&self, judge: &Weights, random: &mut Pcg64Mcg) -> Result<(Weights, Option<f64>), FitError> {
        let mut evaluation = judge.evaluation().expect("a judge carries its evaluation").clone();
        let size = |game: &Boards| game.snapshots.iter().map(|board| board.example.bytes()).sum();
        let games = load(&self.games, |path| Recording::load_boards(path, self.names), size)?;
        let fresh = games.iter().take(self.fresh).flatten();
        let log_loss = Valuation::new(&evaluation, &self.names.boards).log_loss(&fresh.collect::<Vec<_>>());

        let usable: Vec<&Boards> = games.iter().flatten().collect();
        value::fit(&mut evaluation, &self.regimes, &self.names.boards, &usable, random);
        let valuation = Valuation::new(&evaluation, &self.names.boards);
        let forecast = |game: &Boards| Forecasts::new(game, &valuation.chances(game));
        let forecasts: Vec<_> = games.par_iter().take(self.recent).map(|game| game.as_ref().map(forecast)).collect();
        drop(games);

        let evaluator = Evaluator::with_weights(evaluation).expect("they are an evaluation's weights");
        let (mut weights, mut outcomes) = (judge.clone().with_evaluation(&evaluator), self.outcomes(&forecasts)?);
        outcomes.retain(|outcome| self.regimes.contains(&outcome.regime()));
        outcomes.sort_by_key(Outcome::regime);
        if !outcomes.is_empty() {
            choice::fit(&mut weights, self, &mut outcomes, random);
            chance::fit(&mut weights, &self.regimes, &self.names.choices, &outcomes, random);
        }
        Ok((weights, log_loss))
    }

    fn outcomes(&self, forecasts: &[Option<Forecasts>]) -> Result<Vec<Outcome>, FileError> {
        let size = |choices: &Vec<Choice>| choices.iter().map(|choice| choice.example.bytes()).sum();
        let games = load(&self.games[..forecasts.len()], |path| Recording::load_choices(path, self.names), size)?;
        let whole = games.into_iter().zip(forecasts).filter_map(|(choices, forecasts)| choices.zip(forecasts.as_ref()));
        Ok(whole.flat_map(|(choices, forecasts)| choices.into_iter().filter_map(|it| forecasts.outcome(it))).collect())
    }
}

/// The network from which the one that `regimes` share goes on: the first that any of them has.
fn network_of<'a>(weights: &'a Weights, regimes: &[Regime], name: &'static str) -> Option<&'a Network> {
    regimes.iter().find_map(|&regime| weights.network(regime, name))
}

/// What `read` makes of the first of `paths`, as far as their `size` fits in memory.
fn load<T: Send>(
    paths: &[PathBuf],
    read: impl Fn(&PathBuf) -> Result<Option<T>, FileError> + Sync,
    size: impl Fn(&T) -> usize,
) -> Result<Vec<Option<T>>, FileError> {
    let (mut games, mut bytes) = (Vec::new(), 0);
    for chunk in paths.chunks(GAMES_READ_AT_ONCE) {
        let read: Vec<Option<T>> = chunk.par_iter().map(&read).collect::<Result<_, _>>()?;
        bytes += read.iter().flatten().map(&size).sum::<usize>();
        games.extend(read);
        if bytes > MOST_BYTES {
            break;
        }
    }
    Ok(games)
}
