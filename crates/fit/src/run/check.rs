//! The match that a new version must win.

use generals_arena::{Conditions, Contest, Player};
use generals_game::Variant;
use generals_strategy::Judge;
use serde::{Deserialize, Serialize};

use super::{Progress, Training};
use crate::games::MOST_TURNS;
use crate::{Batch, FitError};

/// A match of a new version against the best one, in which neither explores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Check {
    /// What was played.
    pub variant: Variant,
    /// How many games.
    pub games: u64,
    /// The new version's score. Equal players make 0.5 with any number of seats.
    pub score: f64,
    /// The ends of its 95% interval.
    pub interval: (f64, f64),
}

/// A match in each variant of `training`, on the maps of `seed`.
pub(super) fn play(
    training: &Training,
    new: &Judge,
    old: &Judge,
    seed: u64,
    watch: &(impl Fn(Progress) + Sync),
) -> Result<Vec<Check>, FitError> {
    let player = |name: &str, judge: &Judge| {
        let (bot, judge) = (training.bot.clone(), judge.clone());
        Player::new(name, move |seed| bot().judge(judge.clone()).seed(seed).build())
    };
    let check = |&Batch { variant, games }: &Batch| {
        let mut conditions = Conditions::default();
        (conditions.variant, conditions.seed) = (variant, seed >> 12);
        conditions.max_turns = Some(conditions.rules().max_turns.min(2 * MOST_TURNS));
        let contest = Contest::between(player("new", new), player("best", old)).under(conditions);
        let games = ((games as f64 * training.check_share) as u64).max(1);
        let contest = contest.games(games).whole_sets().jobs(rayon::current_num_threads());
        let games = contest.game_count();
        let score = contest.run_watched(|_, progress| watch(Progress::Checking(progress.played, games)))?.score();
        Ok(Check { variant, games, score: score.value, interval: (score.low, score.high) })
    };
    training.games.iter().map(check).collect()
}

/// Whether the new version is surely better in some variant, and surely worse in none.
pub(super) fn is_won(checks: &[Check]) -> bool {
    checks.iter().any(|check| check.interval.0 > 0.5) && checks.iter().all(|check| check.interval.1 >= 0.5)
}
