//! What turns and spots are worth to a schedule, and so what a new route should pay for them.

use super::schedule::{Part, Schedule};
use super::stakes::Stakes;
use crate::field::{Field, Layout, Spot};

/// The last turns of a schedule, over which the price of a turn is averaged.
const MARGINAL_TURNS: usize = 4;
/// The share of a capture's profit that is lost with its tile. The army can often take another.
const TARGET_SHARE: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
struct Toll {
    amount: f32,
    /// The route that it is paid to, if it is not paid to a leaf.
    route: Option<u16>,
}

#[derive(Debug)]
pub(super) struct Tolls {
    by_spot: Vec<Toll>,
    charged: Vec<Spot>,
    pub turn_price: f32,
}

impl Tolls {
    pub(super) fn new(layout: Layout) -> Self {
        Self { by_spot: layout.filled(Toll::default()), charged: Vec::new(), turn_price: 0.0 }
    }

    /// Spreads the profit of each part of `schedule` over its spots.
    pub(super) fn update(&mut self, schedule: &Schedule, field: &Field, stakes: &Stakes) {
        for spot in self.charged.drain(..) {
            self.by_spot[spot] = Toll::default();
        }
        let (values, turns) = (schedule.values(), stakes.turns as usize);
        let span = MARGINAL_TURNS.min(turns).max(1);
        let turn_price = (values[turns] - values[turns.saturating_sub(span)]) / span as f32;
        self.turn_price = turn_price;
        let profit = |value: f32, turns: usize| (value - turn_price * turns as f32).max(0.0);
        for part in schedule.parts(stakes.turns) {
            match part {
                Part::Leaf(leaf) => {
                    self.charge(leaf.hop.from, profit(leaf.value, 1), None);
                    self.charge(leaf.hop.to, profit(leaf.value, 1) * TARGET_SHARE, None);
                }
                Part::Route { index, moves } => {
                    let route = &schedule.pool.routes[index];
                    let steps = &route.steps()[..moves];
                    let profit = profit(steps[moves - 1].value, moves);
                    let spare = |spot| if field.is_mine(spot) { (field.army(spot, route.start) - 1).max(0) } else { 0 };
                    let army = steps.iter().map(|step| spare(step.hop.from)).sum::<i64>().max(1) as f32;
                    let captures = steps.iter().filter(|step| step.captures).count() as f32;
                    for step in steps {
                        if spare(step.hop.from) > 0 {
                            self.charge(step.hop.from, profit * spare(step.hop.from) as f32 / army, Some(index));
                        }
                        if step.captures {
                            self.charge(step.hop.to, profit * TARGET_SHARE / captures, Some(index));
                        }
                    }
                }
            }
        }
    }

    fn charge(&mut self, spot: Spot, amount: f32, route: Option<usize>) {
        self.by_spot[spot] = Toll { amount, route: route.map(|index| index as u16) };
        self.charged.push(spot);
    }

    /// The toll on `spot` for a route that replaces the one at `exempt`.
    #[inline]
    pub(super) fn on(&self, spot: Spot, exempt: Option<usize>) -> f32 {
        let toll = self.by_spot[spot];
        if exempt.is_some() && toll.route.map(usize::from) == exempt { 0.0 } else { toll.amount }
    }

    /// The toll on `spot` once no route stands in the way.
    #[inline]
    pub(super) fn beside_routes(&self, spot: Spot) -> f32 {
        let toll = self.by_spot[spot];
        if toll.route.is_some() { 0.0 } else { toll.amount }
    }
}
