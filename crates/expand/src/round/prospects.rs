//! A quick guess at what a stack can still gain, which steers the search for paths.

use generals_map::Army;

use super::stakes::Stakes;
use crate::field::{Field, Ground, Spot};

/// A path goes round larger stacks, so they count as this many defenders in the mean.
const USUAL_DEFENDERS: Army = 4;
const FAR: f32 = 1000.0;

/// The way from a spot to the nearest tile of a kind, that tile left out.
#[derive(Clone, Copy, Debug)]
struct Approach {
    moves: f32,
    gain: f32,
    army: f32,
}

/// One kind of tile to take.
#[derive(Debug)]
struct Targets {
    approaches: Vec<Approach>,
    count: f32,
    mean_gain: f32,
    captures_per_army: f32,
}

impl Targets {
    fn new(field: &Field, stakes: &Stakes, mut queue: Vec<Spot>) -> Self {
        let defenders = |spot| field.army(spot, 0).min(USUAL_DEFENDERS);
        let (mut total_gain, mut total_army) = (0.0, 0);
        queue.retain(|&spot| {
            let gain = stakes.gain(spot);
            if gain > 0.0 {
                total_gain += gain;
                total_army += defenders(spot) + 1;
            }
            gain > 0.0
        });
        let targets = queue.len();
        let count = targets as f32;
        let (mean_gain, captures_per_army) = (total_gain / count.max(1.0), count / total_army.max(1) as f32);

        let mut approaches = field.layout.filled(Approach { moves: FAR, gain: 0.0, army: 0.0 });
        let mut next = 0;
        while let Some(&spot) = queue.get(next) {
            let mut through = Approach { moves: 0.0, gain: 0.0, army: 0.0 };
            if next >= targets {
                through = approaches[spot];
                through.moves += 1.0;
                if field.is_foreign(spot) {
                    through.gain += stakes.gain(spot);
                    through.army += (field.army(spot, 0) + 1) as f32;
                }
            }
            next += 1;
            for from in field.layout.neighbours(spot) {
                // One test in place of two, as the outcome is hard to predict.
                if (approaches[from].moves >= FAR) & (field.ground(from) != Ground::Closed) {
                    approaches[from] = through;
                    queue.push(from);
                }
            }
        }
        Self { approaches, count, mean_gain, captures_per_army }
    }

    #[inline]
    fn gain(&self, spot: Spot, spare: f32, turns: f32, turn_price: f32) -> f32 {
        let approach = self.approaches[spot];
        let affordable = (spare - approach.army) * self.captures_per_army;
        let captures = least(least(affordable, turns - approach.moves), self.count);
        let on_the_way = if captures > 0.0 { approach.gain } else { 0.0 };
        on_the_way - turn_price * approach.moves + captures * most(self.mean_gain - turn_price, 0.0)
    }
}

/// The ways to neutral land and to enemy land.
#[derive(Debug)]
pub(super) struct Prospects {
    by_kind: [Targets; 2],
}

impl Prospects {
    pub(super) fn new(field: &Field, stakes: &Stakes) -> Self {
        let (mut neutral, mut enemy) = (Vec::with_capacity(stakes.on.len()), Vec::with_capacity(stakes.on.len()));
        for spot in field.open_spots() {
            match field.ground(spot) {
                Ground::Neutral if field.army(spot, 0) <= USUAL_DEFENDERS => neutral.push(spot),
                Ground::Enemy => enemy.push(spot),
                _ => {}
            }
        }
        Self { by_kind: [neutral, enemy].map(|targets| Targets::new(field, stakes, targets)) }
    }

    /// What `spare` army on `spot` may gain in `turns`, less `turn_price` for each turn that it takes.
    #[inline]
    pub(super) fn gain(&self, spot: Spot, spare: f32, turns: f32, turn_price: f32) -> f32 {
        let [neutral, enemy] = &self.by_kind;
        most(neutral.gain(spot, spare, turns, turn_price), enemy.gain(spot, spare, turns, turn_price))
    }

    /// The moves from `spot` before a first capture can be made.
    pub(super) fn walk(&self, spot: Spot) -> u32 {
        self.by_kind.iter().map(|targets| targets.approaches[spot].moves as u32).min().unwrap_or(0)
    }

    /// What a capture usually gains, which sets the scale of every other number in the search.
    pub(super) fn usual_gain(&self) -> f32 {
        self.by_kind.iter().map(|targets| targets.mean_gain).find(|&gain| gain > 0.0).unwrap_or(1.0)
    }
}

#[inline]
fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Unlike `f32::min`, this is one instruction.
#[inline]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
