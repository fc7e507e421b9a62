use crate::{Estimate, Z_95};

/// Halving this often finds a score or a multiplier to twelve digits.
const BISECTIONS: usize = 48;
/// A gain in log-likelihood that is not worth another step.
const TOLERANCE: f64 = 1e-10;

/// How many sets ended with each number of points. With two seats this is the pentanomial of chess testing.
///
/// ```
/// use generals_stats::SetScores;
///
/// // Pairs of games in which the player made 0, ½, 1, 1½ and 2 wins.
/// let elo = SetScores::from_counts(&[200, 10, 500, 10, 280]).score().to_elo();
/// assert_eq!(format!("{:.0} ± {:.0}", elo.value, elo.margin()), "28 ± 15");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetScores {
    /// By points. There are at least two.
    counts: Vec<u64>,
}

impl SetScores {
    /// No sets yet, each of which will be worth up to `most` points.
    pub fn new(most: usize) -> Self {
        Self { counts: vec![0; most.max(1) + 1] }
    }

    /// Sets of which `counts[points]` ended with that many points.
    pub fn from_counts(counts: &[u64]) -> Self {
        let mut scores = Self::new(counts.len().saturating_sub(1));
        scores.counts[..counts.len()].copy_from_slice(counts);
        scores
    }

    /// Adds a set. More points than a set is worth count as all of them.
    pub fn add(&mut self, points: usize) {
        let most = self.counts.len() - 1;
        self.counts[points.min(most)] += 1;
    }

    /// How many sets ended with each number of points, from 0 up.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The number of sets.
    pub fn sets(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The mean score, from 0 to 1, with the scores that a likelihood-ratio test does not reject at 5%.
    ///
    /// Unlike an interval from the variance, this one stays honest when every set ends alike.
    pub fn score(&self) -> Estimate {
        if self.sets() == 0 {
            return Estimate { value: 0.5, low: 0.0, high: 1.0 };
        }
        let value = self.outcomes().map(|(score, count)| score * count).sum::<f64>() / self.sets() as f64;
        let plausible = |score: f64| 2.0 * self.misfit(score) < Z_95 * Z_95;
        let edge = |end: f64| if (end - value).abs() < f64::EPSILON { end } else { bisect(value, end, plausible) };
        Estimate { value, low: edge(0.0), high: edge(1.0) }
    }

    /// How much log-likelihood is lost by holding the mean to `mean`, with the distribution otherwise free.
    ///
    /// The best such distribution gives a score x the weight count / (1 + λ(x − mean)), for the λ that maximises the
    /// sum below. The bounds on λ leave the scores 0 and 1 possible even if no set has had them.
    pub(crate) fn misfit(&self, mean: f64) -> f64 {
        let gaps = || self.outcomes().map(|(score, count)| (score - mean, count));
        let (mut low, mut lambda, mut high) = (-1.0 / (1.0 - mean), 0.0, 1.0 / mean);
        // Newton's method, with a bisection in place of any step that would leave the bounds.
        for _ in 0..BISECTIONS {
            let (slope, bend) = gaps().fold((0.0, 0.0), |(slope, bend), (gap, count)| {
                let pull = gap / (1.0 + lambda * gap);
                (slope + count * pull, bend + count * pull * pull)
            });
            if slope * slope <= TOLERANCE * bend {
                break;
            }
            *(if slope > 0.0 { &mut low } else { &mut high }) = lambda;
            lambda =
                Some(lambda + slope / bend).filter(|&next| low < next && next < high).unwrap_or(low.midpoint(high));
        }
        gaps().map(|(gap, count)| count * (lambda * gap).ln_1p()).sum()
    }

    /// Each score that occurred, with how often.
    fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        let most = (self.counts.len() - 1) as f64;
        let occurred = self.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        occurred.map(move |(points, &count)| (points as f64 / most, count as f64))
    }
}

/// Where `holds` stops holding, on the way from `inside` to `outside`.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..BISECTIONS {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}
