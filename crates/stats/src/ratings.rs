use std::collections::BTreeSet;

use crate::{Estimate, Z_95};

/// Maps are dealt into this many batches, so that memory does not grow with the games.
const BATCHES: usize = 32;
/// Maps are counted up to this many, past which one more would narrow an interval by less than a point.
const MOST_MAPS_COUNTED: usize = 1024;
/// Each player is given this much of a drawn game against each other, which keeps a perfect score's rating finite.
const PRIOR_GAMES: f64 = 0.2;
const MOST_ITERATIONS: usize = 10_000;
const TOLERANCE: f64 = 1e-7;

/// Elo ratings of several players, fitted to all their meetings at once.
///
/// ```
/// use generals_stats::Ratings;
///
/// let mut ratings = Ratings::new(2);
/// for map in 0..400 {
///     ratings.add(map, 0, 1, if map % 4 == 0 { 0.0 } else { 1.0 });
/// }
/// assert_eq!(ratings.estimates()[0].value.round(), 95.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ratings {
    player_count: usize,
    /// For each batch, the wins of each player over each other, row by row. A draw is half a win for both.
    batches: Vec<Vec<f64>>,
    maps: BTreeSet<u64>,
}

impl Ratings {
    /// No meetings yet between `player_count` players.
    pub fn new(player_count: usize) -> Self {
        Self { player_count, batches: vec![vec![0.0; player_count * player_count]; BATCHES], maps: BTreeSet::new() }
    }

    /// Adds a meeting on the map numbered `map`, in which `player` made `score` against `opponent`.
    ///
    /// # Panics
    ///
    /// If either is not among the players.
    pub fn add(&mut self, map: u64, player: usize, opponent: usize, score: f64) {
        let wins = &mut self.batches[(map % BATCHES as u64) as usize];
        wins[player * self.player_count + opponent] += score;
        wins[opponent * self.player_count + player] += 1.0 - score;
        if self.maps.len() < MOST_MAPS_COUNTED {
            self.maps.insert(map);
        }
    }

    /// The mean score of `player` against `opponent`, if they have met.
    pub fn score(&self, player: usize, opponent: usize) -> Option<f64> {
        if player.max(opponent) >= self.player_count {
            return None;
        }
        let wins = |one: usize, other: usize| -> f64 {
            self.batches.iter().map(|wins| wins[one * self.player_count + other]).sum()
        };
        let (won, lost) = (wins(player, opponent), wins(opponent, player));
        (won + lost > 0.0).then(|| won / (won + lost))
    }

    /// Each player's Bradley–Terry rating, with the mean at 0. Takes O(players²) for each iteration of each batch.
    ///
    /// The interval is a jackknife over batches of maps, so it allows for games on one map going alike. As in a
    /// match, it also allows for the maps on which a player would fare quite otherwise, and that are too rare to have come
    /// up. It is unbounded with fewer than three maps, and on the side where a perfect score leaves a gap unmeasured.
    pub fn estimates(&self) -> Vec<Estimate> {
        let used: Vec<&Vec<f64>> = self.batches.iter().filter(|wins| wins.iter().any(|&won| won > 0.0)).collect();
        let total: Vec<f64> = (0..self.player_count.pow(2)).map(|at| used.iter().map(|wins| wins[at]).sum()).collect();
        let without = |batch: &Vec<f64>| total.iter().zip(batch).map(|(all, part)| all - part).collect::<Vec<_>>();
        let refits: Vec<Vec<f64>> = used.iter().map(|batch| self.fit(&without(batch))).collect();

        let count = refits.len() as f64;
        let has_beaten = self.chains_of_wins(&total);
        let estimate = |(player, value): (usize, f64)| {
            let mean = refits.iter().map(|fit| fit[player]).sum::<f64>() / count;
            let variance = refits.iter().map(|fit| (fit[player] - mean).powi(2)).sum::<f64>() * (count - 1.0) / count;
            let margin = if refits.len() < 3 { f64::INFINITY } else { student_95(count - 1.0) * variance.sqrt() };
            let mut estimate = Estimate { value, low: f64::NEG_INFINITY, high: f64::INFINITY };
            if has_beaten[player].iter().all(|&has| has) {
                estimate.low = self.rating_with_upsets(&total, player, 0.0).min(value - margin);
            }
            if has_beaten.iter().all(|by_other| by_other[player]) {
                estimate.high = self.rating_with_upsets(&total, player, 1.0).max(value + margin);
            }
            estimate
        };
        self.fit(&total).into_iter().enumerate().map(estimate).collect()
    }

    /// Whether each player has taken a point from each other, or from one that has, and so on.
    fn chains_of_wins(&self, wins: &[f64]) -> Vec<Vec<bool>> {
        let players = || 0..self.player_count;
        let direct = |one| players().map(|other| one == other || wins[one * self.player_count + other] > 0.0).collect();
        let mut chains: Vec<Vec<bool>> = players().map(direct).collect();
        for between in players() {
            for (one, other) in players().flat_map(|one| players().map(move |other| (one, other))) {
                chains[one][other] |= chains[one][between] && chains[between][other];
            }
        }
        chains
    }

    /// The rating of `player` if it made `score` on the largest share of maps that could plausibly have gone unseen.
    fn rating_with_upsets(&self, wins: &[f64], player: usize, score: f64) -> f64 {
        let share = 1.0 - (-Z_95 * Z_95 / (2.0 * self.maps.len().max(1) as f64)).exp();
        let mut wins = wins.to_vec();
        for other in (0..self.player_count).filter(|&other| other != player) {
            let (won, lost) = (player * self.player_count + other, other * self.player_count + player);
            let gain = share * (score * wins[lost] - (1.0 - score) * wins[won]);
            wins[won] += gain;
            wins[lost] -= gain;
        }
        self.fit(&wins)[player]
    }

    /// The ratings under which `wins` are likeliest, by Newman's iteration.
    fn fit(&self, wins: &[f64]) -> Vec<f64> {
        let players = 0..self.player_count;
        let won = |one: usize, other: usize| wins[one * self.player_count + other] + PRIOR_GAMES / 2.0;
        let mut strengths = vec![1.0; self.player_count];
        for _ in 0..MOST_ITERATIONS {
            let mut change: f64 = 0.0;
            for player in players.clone() {
                let (mut upward, mut downward) = (0.0, 0.0);
                for other in players.clone().filter(|&other| other != player) {
                    let both = strengths[player] + strengths[other];
                    upward += won(player, other) * strengths[other] / both;
                    downward += won(other, player) / both;
                }
                let strength: f64 = if downward > 0.0 { upward / downward } else { 1.0 };
                change = change.max((strength / strengths[player] - 1.0).abs());
                strengths[player] = strength;
            }
            if change < TOLERANCE {
                break;
            }
        }
        let ratings: Vec<f64> = strengths.iter().map(|strength| 400.0 * strength.log10()).collect();
        let mean = ratings.iter().sum::<f64>() / self.player_count as f64;
        ratings.iter().map(|rating| rating - mean).collect()
    }
}

/// The half-width of a 95% interval of Student's distribution, by the Cornish–Fisher expansion.
fn student_95(freedom: f64) -> f64 {
    let z = Z_95;
    let first = (z.powi(3) + z) / 4.0;
    let second = (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / 96.0;
    let third = (3.0 * z.powi(7) + 19.0 * z.powi(5) + 17.0 * z.powi(3) - 15.0 * z) / 384.0;
    z + (first + (second + third / freedom) / freedom) / freedom
}
