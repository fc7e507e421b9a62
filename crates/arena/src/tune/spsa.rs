use generals_game::{ParamError, ParamSpec, ParamTable};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use crate::seeds;

/// How far the first trial moves a parameter either way, as a share of its range.
const FIRST_REACH: f64 = 0.2;
/// The least that a trial moves a whole number either way, before it is rounded.
const WHOLE_REACH: f64 = 0.6;
/// The first step's length for a slope of one in score over a whole range.
const FIRST_GAIN: f64 = 0.03;
/// The steps over which the reach and the gain hold up before they decay.
const PATIENCE: f64 = 100.0;
/// Spall's exponents of decay.
const REACH_DECAY: f64 = 0.101;
const GAIN_DECAY: f64 = 0.602;

/// Simultaneous perturbation stochastic approximation: a search for the parameters with the highest noisy score.
///
/// Each step scores two tables that differ in every tuned parameter, so its cost does not grow with their number. No
/// step depends on how many will follow, so a search can always be carried further.
///
/// ```
/// use generals_arena::tune::Spsa;
///
/// generals_game::parameters! {
///     struct Params {
///         /// Best at 0.8.
///         greed = 0.2, 0.0..=1.0;
///     }
/// }
///
/// let mut search = Spsa::new(Params::table(), &["greed"], 1)?;
/// for _ in 0..500 {
///     let scores = search.trial().map(|table| 1.0 - f64::from(Params::from(&table).greed - 0.8).powi(2));
///     search.learn(scores);
/// }
/// assert!((Params::from(&search.best()).greed - 0.8).abs() < 0.02);
/// # Ok::<(), generals_game::ParamError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spsa {
    base: ParamTable,
    tuned: Vec<&'static ParamSpec>,
    /// The parameters that take only whole numbers.
    whole: Vec<String>,
    seed: u64,
    pub(super) progress: Progress,
}

/// Where a search stands. Each value is a share of its parameter's range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    steps: u64,
    point: Vec<f64>,
    /// The mean of the points so far, with later ones weighing more. It has far less noise than the last.
    mean: Vec<f64>,
}

impl Spsa {
    /// A search over the parameters called `names`, or all if there are none, that starts from `base`.
    ///
    /// # Errors
    ///
    /// If a name is not in the table.
    pub fn new(base: ParamTable, names: &[impl AsRef<str>], seed: u64) -> Result<Self, ParamError> {
        names.iter().try_for_each(|name| base.get(name.as_ref()).map(drop))?;
        let is_named = |spec: &ParamSpec| names.is_empty() || names.iter().any(|name| name.as_ref() == spec.name);
        let (tuned, point): (Vec<_>, Vec<f64>) = (base.entries())
            .filter(|&(spec, _)| is_named(spec) && spec.min < spec.max)
            .map(|(spec, value)| (spec, (value - spec.min) / (spec.max - spec.min)))
            .unzip();
        Ok(Self { base, tuned, whole: Vec::new(), seed, progress: Progress { steps: 0, mean: point.clone(), point } })
    }

    pub(super) fn with_whole(self, whole: Vec<String>) -> Self {
        Self { whole, ..self }
    }

    /// The parameters that are tuned, in the order of the table.
    pub fn tuned(&self) -> &[&'static ParamSpec] {
        &self.tuned
    }

    /// The steps taken.
    pub fn steps(&self) -> u64 {
        self.progress.steps
    }

    /// The two tables to score next, under equal conditions.
    pub fn trial(&self) -> [ParamTable; 2] {
        let reach = self.decayed(FIRST_REACH, REACH_DECAY);
        // A whole number has to reach its neighbour, or both tables would be alike.
        let reach_of =
            |spec: &ParamSpec| if self.is_whole(spec) { reach.max(WHOLE_REACH / (spec.max - spec.min)) } else { reach };
        let shifted = |way: f64| {
            let moves = self.tuned.iter().zip(self.signs()).map(move |(spec, sign)| way * sign * reach_of(spec));
            self.progress.point.iter().zip(moves).map(|(at, shift)| at + shift)
        };
        [1.0, -1.0].map(|way| self.table(shifted(way)))
    }

    /// Takes a step towards whichever table of the [trial](Self::trial) scored better. Scores are from 0 to 1.
    pub fn learn(&mut self, [first, second]: [f64; 2]) {
        let slope = (first - second) / (2.0 * self.decayed(FIRST_REACH, REACH_DECAY));
        let stride = self.decayed(FIRST_GAIN, GAIN_DECAY) * slope;
        let signs = self.signs();
        let Progress { steps, point, mean } = &mut self.progress;
        *steps += 1;
        let weight = 3.0 / (*steps as f64 + 2.0);
        for ((at, mean), sign) in point.iter_mut().zip(mean).zip(signs) {
            *at = (*at + sign * stride).clamp(0.0, 1.0);
            *mean += weight * (*at - *mean);
        }
    }

    /// The best estimate so far.
    pub fn best(&self) -> ParamTable {
        self.table(self.progress.mean.iter().copied())
    }

    /// Goes on from `saved`, if that has a value for each of `names`. A parameter that is not among them stays at its
    /// start, and one without a saved range is taken to have kept it.
    pub(super) fn resume(&mut self, saved: &Progress, names: &[String], ranges: &[[f64; 2]]) -> bool {
        if [saved.point.len(), saved.mean.len()] != [names.len(); 2] {
            return false;
        }
        self.progress.steps = saved.steps;
        for (here, spec) in self.tuned.iter().enumerate() {
            let Some(there) = names.iter().position(|name| name == spec.name) else { continue };
            let [min, max] = ranges.get(there).copied().unwrap_or([spec.min, spec.max]);
            // In this form a share of the same range stays the same to the last bit.
            let width = spec.max - spec.min;
            let convert = |share: f64| ((min - spec.min) / width + share * ((max - min) / width)).clamp(0.0, 1.0);
            self.progress.point[here] = convert(saved.point[there]);
            self.progress.mean[here] = convert(saved.mean[there]);
        }
        true
    }

    fn is_whole(&self, spec: &ParamSpec) -> bool {
        self.whole.iter().any(|name| name == spec.name)
    }

    fn decayed(&self, first: f64, exponent: f64) -> f64 {
        first / (1.0 + self.steps() as f64 / PATIENCE).powf(exponent)
    }

    /// The way that this step moves each parameter.
    fn signs(&self) -> impl Iterator<Item = f64> + use<> {
        let mut random = Pcg64Mcg::seed_from_u64(seeds::derive(self.seed, self.steps()));
        std::iter::repeat_with(move || if random.random() { 1.0 } else { -1.0 })
    }

    fn table(&self, shares: impl Iterator<Item = f64>) -> ParamTable {
        let mut table = self.base.clone();
        for (spec, share) in self.tuned.iter().zip(shares) {
            let value = spec.min + share * (spec.max - spec.min);
            // Adding zero turns a negative zero into one that prints without its sign.
            let value = if self.is_whole(spec) { value.round() + 0.0 } else { four_digits(value, spec.max - spec.min) };
            // Only a score that is not a number can be refused here, and then the base's value stands.
            _ = table.set(spec.name, value.clamp(spec.min, spec.max));
        }
        table
    }
}

/// Rounds to about a ten-thousandth of `range`, since people read these files.
fn four_digits(value: f64, range: f64) -> f64 {
    let scale = 10_f64.powf((4.0 - range.log10().floor()).max(0.0));
    (value * scale).round() / scale
}
