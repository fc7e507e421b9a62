//! Whether our army stands between the general and the stacks that could come for it.
//!
//! Most games are lost by a stack that passes the enemy's on its way out. So the army that a defence would need stays
//! near enough to get home first, and only the rest is free.

use generals_fog::{Belief, Opponent};
use generals_map::growth::STRUCTURE_PERIOD;
use generals_map::{Army, Board, Distances, MapMatrix, Tile, TileSet};

use crate::Params;

/// Less army on a tile counts as scattered.
pub(crate) const LEAST_STACK: Army = 6;
/// A defence has the moves to bring this many stacks home.
const MOST_STACKS: usize = 2;
/// The most that an attacker is taken to pick up on a tile of its own. More would be a stack, which counts apart.
const MOST_PICKED_UP: Army = 3;

/// An attack that an opponent could make on our general.
#[derive(Clone, Copy, Debug)]
struct Assault {
    /// The turns that it takes.
    steps: u32,
    /// The army with which it arrives, less what we scrape together without our stacks.
    force: f32,
    /// The scale of the error in `force`.
    doubt: f32,
    /// What its success would cost, times the chance that it is made.
    stake: f32,
}

impl Assault {
    /// The expected loss if our stacks bring `army` against it.
    fn risk(&self, army: f32) -> f32 {
        self.stake / (1.0 + ((army - self.force) / self.doubt).exp())
    }
}

/// Army of ours on one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stack {
    pub(crate) tile: Tile,
    pub(crate) steps: u32,
    pub(crate) army: f32,
}

/// The assaults that we should be ready for, and the stacks that would meet them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cover {
    assaults: Vec<Assault>,
    /// Largest first.
    stacks: Vec<Stack>,
}

/// A stack that a defence needs, and how far from the general it may go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leash {
    pub(crate) stack: Stack,
    pub(crate) steps: u32,
    /// The expected loss from letting it go.
    pub(crate) worth: f32,
}

impl Cover {
    /// `caution` scales every stake.
    pub(crate) fn new(belief: &Belief, land: &TileSet, home: &Distances, caution: f32, params: &Params) -> Self {
        let board = belief.likely_board();
        let stack = |tile| Some(Stack { tile, steps: home.to(tile)?, army: board[tile].spare() as f32 });
        let (mut stacks, scattered): (Vec<Stack>, Vec<Stack>) =
            land.iter().filter_map(stack).partition(|stack| stack.steps == 0 || stack.army >= LEAST_STACK as f32);
        stacks.sort_by(|one, other| other.army.total_cmp(&one.army));
        let per_tile = scattered.iter().map(|stack| stack.army).sum::<f32>() / scattered.len().max(1) as f32;
        let (tolls, mut assaults) = (tolls(board, home), Vec::new());
        for opponent in belief.opponents() {
            for (places, army) in forces(opponent, belief, params) {
                let ways = places.iter().filter_map(|tile| Some((home.to(tile)?, tolls[tile])));
                let Some((steps, toll)) = ways.min() else { continue };
                let (credence, depth) =
                    if places.is_disjoint(belief.visible()) { (params.lurking, params.lair_depth) } else { (1.0, 0.0) };
                let scraped = steps as f32 * (1.0 / STRUCTURE_PERIOD as f32 + params.cover_gather * per_tile);
                assaults.push(Assault {
                    steps: steps + depth as u32,
                    force: army - toll as f32 - scraped,
                    doubt: 1.0 + params.cover_doubt * army,
                    stake: caution * params.death * credence,
                });
            }
        }
        Self { assaults, stacks }
    }

    /// The expected loss as things stand.
    pub(crate) fn risk(&self) -> f32 {
        self.risk_after(&TileSet::new(), None)
    }

    /// The expected loss if the stacks on `spent` were gone, and `added` stood in their place.
    pub(crate) fn risk_after(&self, spent: &TileSet, added: Option<Stack>) -> f32 {
        self.assaults.iter().map(|assault| assault.risk(self.defenders(assault, spent, added))).fold(0.0, f32::max)
    }

    /// For each assault, the leash of the largest stack that would meet it.
    pub(crate) fn leashes(&self) -> impl Iterator<Item = Leash> {
        self.assaults.iter().filter_map(|assault| {
            let steps = assault.steps;
            let stack = *self.stacks.iter().find(|stack| stack.steps <= steps)?;
            let army = self.defenders(assault, &TileSet::new(), None);
            Some(Leash { stack, steps, worth: assault.risk(army - stack.army) - assault.risk(army) })
        })
    }

    /// The leash on which our largest stack belongs, if it is too far away to meet the worst assault.
    pub(crate) fn slipped(&self) -> Option<Leash> {
        let stack = *self.stacks.first()?;
        let risk = |assault: &Assault| assault.risk(self.defenders(assault, &TileSet::new(), None));
        let worst = self.assaults.iter().max_by(|one, other| risk(one).total_cmp(&risk(other)))?;
        let steps = worst.steps;
        let worth = risk(worst) - self.risk_after(&TileSet::from_iter([stack.tile]), Some(Stack { steps, ..stack }));
        (stack.steps > steps).then_some(Leash { stack, steps, worth })
    }

    /// The army of the garrison and of the stacks that get home before `assault`.
    fn defenders(&self, assault: &Assault, spent: &TileSet, added: Option<Stack>) -> f32 {
        let is_in_range = |stack: &&Stack| stack.steps <= assault.steps;
        let left = self.stacks.iter().filter(|stack| !spent.contains(stack.tile)).filter(is_in_range);
        let (garrison, afield) = (left.clone().filter(|stack| stack.steps == 0), left.filter(|stack| stack.steps > 0));
        garrison.chain(afield.take(MOST_STACKS)).chain(added.iter().filter(is_in_range)).map(|stack| stack.army).sum()
    }
}

/// Each stack that `opponent` has or likely has: where it may be, and its army.
fn forces(opponent: Opponent<'_>, belief: &Belief, params: &Params) -> Vec<(TileSet, f32)> {
    let age = |stack: &generals_fog::Stack| (belief.board().turn() - stack.last_turn()) as f32;
    let known = opponent.stacks().filter(|stack| age(stack) <= params.stack_memory);
    let (stack, garrison) = (opponent.likely_stack() as f32, opponent.garrison() as f32);
    let to_come = (opponent.hidden_spare() as f32 - stack).clamp(0.0, garrison + params.hidden_gather);
    let hidden = (lairs(opponent, belief, params), params.hidden_stack * stack + params.hidden_more * to_come);
    known.map(|stack| (*stack.places(), stack.army() as f32)).chain([hidden]).collect()
}

/// The fog that a stack of `opponent`'s can reach from its general unseen, without taking much land.
fn lairs(opponent: Opponent<'_>, belief: &Belief, params: &Params) -> TileSet {
    let (board, land) = (belief.likely_board(), belief.likely_board().land(opponent.seat()));
    let fog = board.passable() - *belief.visible();
    let near = (0..params.lair_reach.round() as u32).fold(land, |near, _| near.spread(board.size()));
    Distances::new(board.size(), opponent.guess(), &(near & fog)).reached().iter().copied().collect()
}

/// The army that an attacker loses between each tile and our general, on the cheapest of the shortest ways.
fn tolls(board: &Board, home: &Distances) -> MapMatrix<Army> {
    let mut tolls = MapMatrix::filled(board.size(), 0);
    let toll = |tile: Tile| match board.army(tile) {
        army if board.is_enemy(tile) => 1 - army.min(MOST_PICKED_UP),
        army if board.is_mine(tile) && (army > LEAST_STACK || home.to(tile) == Some(0)) => 2,
        army => army + 1,
    };
    for &tile in home.reached() {
        tolls[tile] = home.nearer(tile).map(|next| tolls[next] + toll(next)).min().unwrap_or(0);
    }
    tolls
}
