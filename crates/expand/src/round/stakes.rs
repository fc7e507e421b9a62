//! What moves gain and cost.

use generals_map::{MapMatrix, TileSet};

use super::RoundPlanner;
use crate::field::{Field, Ground, Spot};

const NEUTRAL_VALUE: f32 = 1.0;
const ENEMY_VALUE: f32 = 2.0;

/// What is at stake on one spot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stake {
    pub value: f32,
    pub step_cost: f32,
    /// Whether any number of routes can cross it: it is the viewer's, and holds one army that never grows.
    pub shared: bool,
}

/// The caller's values and costs, by spot.
#[derive(Debug)]
pub(super) struct Stakes {
    pub on: Vec<Stake>,
    pub turns: u32,
}

impl Stakes {
    /// Reads the stakes, and closes the spots of `field` that the caller rules out.
    pub(super) fn new(planner: &RoundPlanner<'_>, field: &mut Field) -> Self {
        let (layout, size) = (field.layout, planner.board.size());
        let mut on = layout.filled(Stake::default());
        let [values, step_costs] = [planner.values, planner.step_costs].map(|matrix| matrix.map(MapMatrix::as_slice));
        size.tiles().enumerate().for_each(|(index, tile)| {
            let spot = layout.spot(tile);
            let read = |matrix: Option<&[f32]>, default: f32| matrix.map_or(default, |matrix| matrix[index]);
            let mut stake = Stake { step_cost: read(step_costs, 0.0), ..Stake::default() };
            match field.ground(spot) {
                Ground::Closed => return,
                Ground::Neutral => stake.value = read(values, NEUTRAL_VALUE),
                Ground::Enemy => stake.value = read(values, ENEMY_VALUE),
                Ground::Mine => stake.shared = field.army(spot, 0) == 1 && !field.grows(spot),
            }
            if (stake.value + stake.step_cost).is_finite() {
                on[spot] = stake;
            } else {
                field.close(spot);
            }
        });
        for tile in planner.held.into_iter().flat_map(TileSet::iter).filter(|&tile| size.contains(tile)) {
            field.close(layout.spot(tile));
        }
        Self { on, turns: planner.turns }
    }

    /// What it gains to take `spot`, less the cost of the step.
    #[inline]
    pub(super) fn gain(&self, spot: Spot) -> f32 {
        self.on[spot].value - self.on[spot].step_cost
    }
}
