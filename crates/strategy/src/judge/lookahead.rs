//! Plays the leading plans on for a few turns, and evaluates the boards that they reach.
//!
//! The other features see each plan at its own end. These see all on the same turn, so the evaluation can compare them.

use generals_map::{Board, Budget};
use generals_planning::Encounter;

use super::standing::Rater;
use crate::playout::{Playout, Reply};
use crate::{Plan, Situation};

/// The turns to the first board that is evaluated, and from there to the second. Later boards tell less, as the
/// enemy's true moves differ more and more from those of the playout.
const STRIDE: usize = 2;
/// The log odds that the fall of a general counts for, and the most that a difference between plans does.
const DECISIVE: f32 = 10.0;
const LARGEST_GAP: f32 = 0.2;
/// The units of budget left that buy one more world, and the most worlds.
const UNITS_PER_WORLD: u64 = 50_000;
const MOST_WORLDS: u64 = 12;

generals_eval::terms! {
    /// Each is from −1 to 1, against the median of the plans that are played on. It is 0 for the others.
    pub(super) struct Lookahead {
        /// How good the board is two turns on.
        two_turns_on,
        /// How good the board is four turns on.
        four_turns_on,
        /// How good the board is two turns on, if the enemy's stack goes for ours.
        if_chased,
    }
}

impl Lookahead {
    /// The features of each of `plans`. The first world is the likeliest, and a large budget adds random ones.
    pub(super) fn of(
        plans: &[&Plan],
        situation: &Situation<'_>,
        rater: &mut Rater<'_>,
        budget: &mut Budget,
    ) -> Vec<Self> {
        let mut sums = vec![[0.0; Self::COUNT]; plans.len()];
        let seed = super::seed_of_turn(situation);
        let (more, mut worlds) = ((budget.remaining() / UNITS_PER_WORLD).min(MOST_WORLDS - 1), 0.0);
        for number in 0..=more {
            let sample = (number > 0).then(|| situation.belief().sample(seed + number));
            let board = sample.as_ref().unwrap_or(situation.board());
            add_gaps(&mut sums, &log_odds_of_all(plans, board, situation, rater));
            worlds += 1.0;
            budget.spend((plans.len() * board.size().area()) as u64 / 2);
            if budget.is_spent() {
                break;
            }
        }
        let mean = |sums: [f32; Self::COUNT]| sums.map(|sum| sum / worlds);
        let features =
            |[two_turns_on, four_turns_on, if_chased]: [f32; 3]| Self { two_turns_on, four_turns_on, if_chased };
        sums.into_iter().map(mean).map(features).collect()
    }
}

/// Plans that begin alike are played once.
fn log_odds_of_all(
    plans: &[&Plan],
    board: &Board,
    situation: &Situation<'_>,
    rater: &mut Rater<'_>,
) -> Vec<[f32; Lookahead::COUNT]> {
    let mut all = Vec::with_capacity(plans.len());
    for (place, plan) in plans.iter().enumerate() {
        let begins_alike =
            |other: &&Plan| other.actions.iter().take(2 * STRIDE).eq(plan.actions.iter().take(2 * STRIDE));
        let known = plans[..place].iter().position(begins_alike).map(|earlier| all[earlier]);
        all.push(known.unwrap_or_else(|| log_odds(plan, board, situation, rater)));
    }
    all
}

fn log_odds(plan: &Plan, board: &Board, situation: &Situation<'_>, rater: &mut Rater<'_>) -> [f32; Lookahead::COUNT] {
    let mut go_on = |playout: &mut Playout<'_>| {
        playout.play(STRIDE);
        playout.is_won.map_or_else(|| rater.rate(&playout.board).whole, |won| if won { DECISIVE } else { -DECISIVE })
    };
    let mut quiet = Playout::new(board, plan, Reply::Captures, situation);
    let near = situation.assessment().encounter.filter(Encounter::is_close);
    let chased = near.map(|it| Playout::new(board, plan, Reply::Chase(it.theirs, it.ours), situation));
    [go_on(&mut quiet), go_on(&mut quiet), chased.map_or(0.0, |mut playout| go_on(&mut playout))]
}

/// Adds to `sums` how far each of `log_odds` is above the median of its column. A far one is often the evaluation's
/// own error, so it counts for little more than a near one.
fn add_gaps(sums: &mut [[f32; Lookahead::COUNT]], log_odds: &[[f32; Lookahead::COUNT]]) {
    for feature in 0..Lookahead::COUNT {
        let mut column: Vec<f32> = log_odds.iter().map(|row| row[feature]).collect();
        column.sort_by(f32::total_cmp);
        let median = f32::midpoint(column[(column.len() - 1) / 2], column[column.len() / 2]);
        for (sum, row) in sums.iter_mut().zip(log_odds) {
            let gap = row[feature] - median;
            sum[feature] += gap / (gap * gap + LARGEST_GAP * LARGEST_GAP).sqrt();
        }
    }
}
