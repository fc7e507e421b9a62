//! The stretches of a game in which a side's chance of winning fell, and stayed down.

/// The turns between the chances that [`falls`] takes.
pub const FALL_STRIDE: usize = 5;
/// The most strides that one fall takes.
const MOST_STRIDES: usize = 5;
/// What a stride must add to a fall, to count as part of it.
const LEAST_SLOPE: f32 = 0.01;

/// A fall of a side's chance of winning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fall {
    /// The places of its first and its last chance.
    pub places: [usize; 2],
    /// The chance there.
    pub chances: [f32; 2],
    /// Whether the chance never again rose above where the fall began.
    pub is_final: bool,
}

impl Fall {
    /// How much of the chance was lost, less a little for each stride that this took.
    pub fn steepness(&self) -> f32 {
        self.chances[0] - self.chances[1] - LEAST_SLOPE * (self.places[1] - self.places[0]) as f32
    }

    /// Whether the two share a stride.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.places[0] < other.places[1] && other.places[0] < self.places[1]
    }
}

/// The falls in `chances`, which are [`FALL_STRIDE`] turns apart, the steepest first. They may overlap.
///
/// The evaluation leaps when a stack steps in or out of reach. So each chance counts as the median of itself and its two
/// neighbours, and a spike is no fall.
///
/// ```
/// let falls = generals_arena::falls(&[0.5, 0.9, 0.5, 0.5, 0.2, 0.2]);
/// assert_eq!((falls[0].places, falls[0].chances), ([3, 4], [0.5, 0.2]));
/// ```
pub fn falls(chances: &[f32]) -> Vec<Fall> {
    let mut steady = chances.to_vec();
    for (place, around) in chances.windows(3).enumerate() {
        steady[place + 1] = around[1].clamp(around[0].min(around[2]), around[0].max(around[2]));
    }
    let (mut falls, mut best_since) = (Vec::new(), 0.0);
    for (first, &chance) in steady.iter().enumerate().rev() {
        let is_final = chance >= best_since;
        let until = |last: usize| Fall { places: [first, last], chances: [chance, steady[last]], is_final };
        let lasts = first + 1..steady.len().min(first + MOST_STRIDES + 1);
        falls.extend(lasts.map(until).max_by(|one, other| one.steepness().total_cmp(&other.steepness())));
        best_since = chance.max(best_since);
    }
    falls.sort_by(|one, other| other.steepness().total_cmp(&one.steepness()));
    falls
}
