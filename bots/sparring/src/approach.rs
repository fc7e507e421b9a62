use generals_map::{Army, Distances, MapMatrix, Move, Tile};

use crate::chart::Chart;

/// The shortest ways to a target, and what the cheapest of them costs a stack.
pub(crate) struct Approach<'a> {
    chart: &'a Chart,
    steps: Distances,
    /// The tolls from each tile up to the target, with the tile's own and without the target's.
    tolls: MapMatrix<Army>,
}

impl<'a> Approach<'a> {
    pub(crate) fn to(chart: &'a Chart, target: Tile, radius: u32) -> Self {
        let steps = Distances::within(chart.board.size(), [target], &chart.open, radius);
        let mut tolls = MapMatrix::filled(chart.board.size(), 0);
        for &tile in steps.reached().iter().skip(1) {
            tolls[tile] = chart.board.toll(tile) + steps.nearer(tile).map(|next| tolls[next]).min().unwrap_or(0);
        }
        Self { chart, steps, tolls }
    }

    /// Our stacks, nearest first, each with its distance and the army with which it would strike the target.
    pub(crate) fn stacks(&self) -> impl Iterator<Item = (Tile, u32, Army)> {
        let tiles = self.steps.reached().iter().skip(1).copied();
        let stacks = tiles.filter(|&tile| self.chart.mine.contains(tile) && self.chart.board[tile].spare() > 0);
        stacks.filter_map(|tile| Some((tile, self.steps.to(tile)?, -self.tolls[tile])))
    }

    /// The first move of the cheapest way from `tile`.
    pub(crate) fn step_from(&self, tile: Tile) -> Option<Move> {
        Move::between(tile, self.steps.nearer(tile).min_by_key(|&next| self.tolls[next])?)
    }
}
