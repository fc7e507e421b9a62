//! Where an enemy stack is likely to go, and what that costs.

use generals_map::{Army, Board, Budget, Distances, Path, Side, Terrain, Tile};

use crate::Rates;
use crate::march::{Ground, Origin};

const BEAM_WIDTH: usize = 6;
const UNITS_PER_WALK: u64 = 6;
/// What a raider gives, in tiles, to be a step nearer to the viewer's general.
const PULL_OF_HOME: f64 = 0.3;
/// What it gives to be a step nearer to the viewer's land.
const PULL_OF_LAND: f64 = 1.5;

/// A stack's walk so far.
#[derive(Clone, Debug)]
pub(crate) struct Raid {
    pub(crate) path: Path,
    stack: Origin,
    army: Army,
    /// The lead that the viewer has lost.
    pub(crate) damage: f64,
}

/// What draws a raider.
#[derive(Debug)]
pub(crate) struct Lures {
    pub(crate) land: Distances,
    pub(crate) home: Distances,
}

impl Raid {
    fn new(stack: Origin) -> Self {
        Self { path: Path::new(stack.tile), stack, army: stack.army, damage: 0.0 }
    }

    /// The walk of up to `turns` that does most damage while closing in, by beam search. Takes O(turns²).
    pub(crate) fn predict(
        board: &Board,
        stack: Origin,
        turns: u32,
        lures: &Lures,
        rates: &Rates,
        budget: &mut Budget,
    ) -> Self {
        let promise = |raid: &Self| {
            let steps = |lure: &Distances| f64::from(lure.to(raid.path.end()).unwrap_or(0));
            let pull = PULL_OF_LAND * steps(&lures.land) + PULL_OF_HOME * steps(&lures.home);
            raid.damage + rates.army * raid.army as f64 - rates.tile * pull
        };
        let mut best = Self::new(stack);
        let mut beam = vec![best.clone()];
        for _ in 0..turns {
            let onward = beam.iter().flat_map(|raid| {
                let fresh = board.exits(raid.path.end()).filter(|tile| !raid.path.tiles().contains(tile));
                fresh.filter_map(|tile| raid.entering(board, tile, rates))
            });
            let mut ranked: Vec<(f64, Self)> = onward.map(|raid| (promise(&raid), raid)).collect();
            budget.spend(ranked.len() as u64 * UNITS_PER_WALK);
            ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
            beam = ranked.into_iter().take(BEAM_WIDTH).map(|(_, raid)| raid).collect();
            if let Some(leader) = beam.first().filter(|leader| leader.damage > best.damage) {
                best.clone_from(leader);
            }
        }
        best
    }

    /// The damage of the same walk if the stack is hit by `hit` army once it has made `step` moves.
    pub(crate) fn damage_if_hit(&self, board: &Board, step: u32, hit: Army, rates: &Rates) -> f64 {
        let mut raid = Self::new(self.stack);
        for (moves_made, &tile) in (0..).zip(&self.path.tiles()[1..]) {
            raid.army -= if moves_made == step { hit } else { 0 };
            let Some(longer) = raid.entering(board, tile, rates) else { break };
            raid = longer;
        }
        raid.damage
    }

    /// The walk one tile longer, if the stack takes that tile. Generals are the business of kills and defence.
    fn entering(&self, board: &Board, tile: Tile, rates: &Rates) -> Option<Self> {
        let army = self.army - 1 + board.gain(self.stack.seat, tile, self.path.turns() + 1);
        if self.army < 2 || army < 1 || board[tile].terrain() == Terrain::General {
            return None;
        }
        let swing = match board.side(tile) {
            Side::Mine | Side::Ally => 2.0,
            Side::Neutral => 1.0,
            Side::Enemy => 0.0,
        };
        let mut path = self.path.clone();
        path.push(tile);
        Some(Self { path, army, damage: self.damage + swing * rates.of_ground(board, tile), stack: self.stack })
    }
}
