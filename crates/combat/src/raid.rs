//! Where an enemy stack is likely to go, and what that costs.

use generals_map::{Army, Board, Budget, Distances, Path, Seat, Side, Terrain, Tile};

use crate::Rates;
use crate::march::{Ground, Origin};

const BEAM_WIDTH: usize = 4;
const UNITS_PER_WALK: u64 = 6;
/// What a raider gives, in tiles, to be a step nearer to the viewer's general.
const PULL_OF_HOME: f64 = 0.3;
/// What it gives to be a step nearer to the viewer's land.
const PULL_OF_LAND: f64 = 1.5;

/// A stack's likely walk.
#[derive(Clone, Debug)]
pub(crate) struct Raid {
    pub(crate) path: Path,
    stack: Origin,
    /// The lead that the viewer loses.
    pub(crate) damage: f64,
}

/// What draws a raider.
#[derive(Debug)]
pub(crate) struct RaidTargets {
    pub(crate) land: Distances,
    pub(crate) home: Distances,
}

impl Raid {
    /// The walk of up to `turns` that does most damage while closing in, by beam search. Takes O(turns²).
    pub(crate) fn predict(
        board: &Board,
        stack: Origin,
        turns: u32,
        targets: &RaidTargets,
        rates: &Rates,
        budget: &mut Budget,
    ) -> Self {
        let promise = |tile: Tile, state: RaidState| {
            let steps = |target: &Distances| f64::from(target.to(tile).unwrap_or(0));
            let pull = PULL_OF_LAND * steps(&targets.land) + PULL_OF_HOME * steps(&targets.home);
            state.damage + rates.army * state.army as f64 - rates.tile * pull
        };
        let mut best = Self { path: Path::new(stack.tile), stack, damage: 0.0 };
        let mut beam = vec![(best.path.clone(), RaidState::of(stack))];
        for turn in 1..=turns {
            let mut onward = Vec::with_capacity(3 * BEAM_WIDTH);
            for (path, state) in &beam {
                for tile in board.exits(path.end()).filter(|tile| !path.tiles().contains(tile)) {
                    let state = state.entering(board, tile, turn, rates);
                    onward.extend(state.map(|state| (promise(tile, state), path, tile, state)));
                }
            }
            budget.spend(onward.len() as u64 * UNITS_PER_WALK);
            onward.sort_by(|one, other| other.0.total_cmp(&one.0));
            let lengthen = |&(_, path, tile, state): &(f64, &Path, Tile, RaidState)| {
                let mut path = path.clone();
                path.push(tile);
                (path, state)
            };
            beam = onward.iter().take(BEAM_WIDTH).map(lengthen).collect();
            if let Some((path, state)) = beam.first().filter(|(_, state)| state.damage > best.damage) {
                best = Self { path: path.clone(), stack, damage: state.damage };
            }
        }
        best
    }

    /// The damage of the same walk if the stack is hit by `hit` army once it has made `step` moves.
    pub(crate) fn damage_if_hit(&self, board: &Board, step: u32, hit: Army, rates: &Rates) -> f64 {
        let mut state = RaidState::of(self.stack);
        for (turn, &tile) in (1..).zip(&self.path.tiles()[1..]) {
            state.army -= if turn == step + 1 { hit } else { 0 };
            let Some(next) = state.entering(board, tile, turn, rates) else { break };
            state = next;
        }
        state.damage
    }
}

/// A raider on its way.
#[derive(Clone, Copy, Debug)]
struct RaidState {
    seat: Seat,
    army: Army,
    damage: f64,
}

impl RaidState {
    fn of(stack: Origin) -> Self {
        Self { seat: stack.seat, army: stack.army, damage: 0.0 }
    }

    /// The raider after move number `turn`, if that takes `tile`. Generals are the business of kills and defence.
    fn entering(self, board: &Board, tile: Tile, turn: u32, rates: &Rates) -> Option<Self> {
        let army = self.army - 1 + board.gain(self.seat, tile, turn);
        let swing = match board.side(tile) {
            Side::Mine | Side::Ally => 2.0,
            Side::Neutral => 1.0,
            Side::Enemy => 0.0,
        };
        let taken = self.army > 1 && army > 0 && board[tile].terrain() != Terrain::General;
        taken.then(|| Self { army, damage: self.damage + swing * rates.of_ground(board, tile), ..self })
    }
}
