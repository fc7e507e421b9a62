//! Moves that come before any plan: killing a general, and saving our own.

use generals_map::{Army, Distances, Move, Tile, growth};

use crate::approach::Approach;
use crate::chart::Chart;
use crate::gather;

/// How far from a general a stack may start a killing run.
const KILL_RADIUS: u32 = 12;

/// The first move of the nearest stack that can take a known general, and the turns that it needs.
pub(crate) fn kill(chart: &Chart) -> Option<(Move, u32)> {
    let run_at = |general: Tile| {
        let approach = Approach::to(chart, general, KILL_RADIUS);
        let wins = |&(_, steps, army): &(Tile, u32, Army)| army > chart.board.army_in(general, steps - 1);
        let (stack, steps, _) = approach.stacks().find(wins)?;
        Some((approach.step_from(stack)?, steps))
    };
    chart.enemy_generals().iter().filter_map(run_at).min_by_key(|&(_, steps)| steps)
}

/// An enemy stack that would take our general if we did nothing.
pub(crate) struct Threat {
    stack: Tile,
    home: Tile,
    pub(crate) steps: u32,
}

impl Threat {
    /// The nearest threat within `radius` of the general.
    pub(crate) fn nearest(chart: &Chart, radius: u32) -> Option<Self> {
        let (board, home) = (&chart.board, chart.home()?);
        let around = Distances::within(board.size(), [home], &chart.open, radius);
        around.reached().iter().filter(|&&tile| board.is_enemy(tile)).find_map(|&stack| {
            let steps = around.to(stack)?;
            let garrison = board.army(home) + growth::of_structure(board.turn(), board.turn().saturating_add(steps));
            (board.army(stack) - Army::from(steps) > garrison).then_some(Self { stack, home, steps })
        })
    }

    /// Hits the stack if a neighbour can blunt it, and otherwise brings army home.
    pub(crate) fn answer(&self, chart: &Chart) -> Option<Move> {
        let board = &chart.board;
        let excess = board.army(self.stack) - Army::from(self.steps) - board.army(self.home);
        let guards = chart.mine.neighbours(self.stack).filter(|&tile| tile != self.home);
        match guards.max_by_key(|&tile| board.army(tile)) {
            Some(guard) if board[guard].spare() >= excess => Move::between(guard, self.stack),
            _ => gather::plan(chart, self.home, self.steps).moves.pop(),
        }
    }
}
