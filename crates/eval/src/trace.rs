use std::fmt;

use generals_map::Seat;
use smallvec::SmallVec;

use crate::terms::Terms;
use crate::{Chances, Features, Regime};

/// A number for each standard term, then for each that was added, and then for the network.
pub(crate) type Row = SmallVec<[f32; Terms::COUNT + 1]>;

/// An evaluation with its workings. It prints as a table of what each term adds to each side.
///
/// A side's strength is the sum of its terms times their weights, and its chance goes with the exponential of that.
/// The network's output is the last term.
#[derive(Clone, Debug)]
pub struct Trace {
    pub(crate) chances: Chances,
    pub(crate) table_chances: Chances,
    pub(crate) regime: Regime,
    pub(crate) features: Features,
    pub(crate) weights: Row,
    pub(crate) added: Vec<&'static str>,
    pub(crate) sides: SmallVec<[SideTrace; 2]>,
}

/// The terms of one side that is still playing.
#[derive(Clone, Debug)]
pub struct SideTrace {
    seat: Seat,
    values: Row,
    strength: f32,
    pub(crate) table_strength: f32,
}

impl Trace {
    /// The result.
    pub fn chances(&self) -> &Chances {
        &self.chances
    }

    /// The result without the network.
    pub fn table_chances(&self) -> &Chances {
        &self.table_chances
    }

    /// The section of the weights that applied.
    pub fn regime(&self) -> Regime {
        self.regime
    }

    /// What the network read, with a row for each side.
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// The sides that are still playing, in seat order.
    pub fn sides(&self) -> &[SideTrace] {
        &self.sides
    }

    /// Each term's name and weight on this turn.
    pub fn weights(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let names = Terms::NAMES.iter().map(crate::Name::name).chain(self.added.iter().copied()).chain(["network"]);
        names.zip(self.weights.iter().copied())
    }

    /// What each term adds to the log odds of `side`, against the mean of the sides.
    pub fn contributions(&self, side: &SideTrace) -> impl Iterator<Item = (&'static str, f32)> {
        self.weights().zip(&side.values).enumerate().map(|(term, ((name, weight), value))| {
            let mean = self.sides.iter().map(|side| side.values[term]).sum::<f32>() / self.sides.len() as f32;
            (name, weight * (value - mean))
        })
    }
}

impl SideTrace {
    /// `weights` has one more than `values`, which is for the output of the `network`.
    pub(crate) fn new(seat: Seat, mut values: Row, network: f32, weights: &[f32]) -> Self {
        let table_strength: f32 = values.iter().zip(weights).map(|(value, weight)| value * weight).sum();
        let strength = table_strength + network * weights[values.len()];
        values.push(network);
        Self { seat, values, strength, table_strength }
    }

    /// The first seat of the side.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Its terms, in the order of the [layout](crate::Layout::terms), then any that were added, and the network's output.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The sum of its terms times their weights.
    pub fn strength(&self) -> f32 {
        self.strength
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<16}{:>7}", "Term", "Weight")?;
        for side in &self.sides {
            write!(f, "{:>9}{:>7}", side.seat.to_string(), "adds")?;
        }
        let columns: Vec<Vec<_>> = self.sides.iter().map(|side| self.contributions(side).collect()).collect();
        for (term, (name, weight)) in self.weights().enumerate() {
            write!(f, "\n{name:<16}{weight:>7.2}")?;
            for (side, added) in self.sides.iter().zip(&columns) {
                write!(f, "{:>9.2}{:>+7.2}", side.values[term], added[term].1)?;
            }
        }
        write!(f, "\n{:<23}", "Chance of winning")?;
        self.sides.iter().try_for_each(|side| write!(f, "{:>15.1}%", 100.0 * self.chances.win(side.seat)))
    }
}
