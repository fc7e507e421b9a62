//! Whether our army stands between the general and the stacks that could come for it.
//!
//! Most games are lost by a stack that passes the enemy's on its way out.

use generals_fog::Belief;
use generals_map::growth::STRUCTURE_PERIOD;
use generals_map::{Army, Board, Distances, MapMatrix, Tile, TileSet};

use super::possible_stacks::PossibleStack;
use crate::Params;

/// Less army on a tile counts as scattered.
pub const LEAST_STACK: Army = 6;
/// A defence has the moves to bring this many stacks home.
const MOST_STACKS: usize = 2;
/// The most that an attacker is taken to pick up on a tile of its own. More would be a stack, which counts apart.
const MOST_PICKED_UP: Army = 3;

/// An attack that an opponent could make on our general.
#[derive(Clone, Copy, Debug)]
struct Assault {
    from: Tile,
    /// The turns that it takes.
    steps: u32,
    /// The army with which it arrives, less what we scrape together without our stacks.
    force: f32,
    /// The turns that are left once it is in sight, and its force if the garrison has joined it.
    warning: u32,
    full_force: f32,
    /// The scale of the error in `force`.
    doubt: f32,
    /// The chance that the stack is where it would have to be.
    credence: f32,
}

impl Assault {
    /// The chance that it is made and succeeds, against the garrison and those of `stacks` that get home before it.
    fn risk(&self, stacks: &[OwnStack]) -> f32 {
        self.chance(self.force, stacks, self.steps)
    }

    /// How much of that chance, at its full force, is owed to where `stacks` stand.
    fn opening(&self, stacks: &[OwnStack]) -> f32 {
        self.chance(self.full_force, stacks, self.warning) - self.chance(self.full_force, stacks, u32::MAX)
    }

    fn chance(&self, force: f32, stacks: &[OwnStack], turns: u32) -> f32 {
        let garrison = stacks.iter().filter(|stack| stack.steps == 0);
        let afield = stacks.iter().filter(|stack| (1..=turns).contains(&stack.steps));
        let army: f32 = garrison.chain(afield.take(MOST_STACKS)).map(|stack| stack.army).sum();
        self.credence / (1.0 + ((army - force) / self.doubt).exp())
    }
}

/// Army of ours on one tile.
#[derive(Clone, Copy, Debug)]
pub struct OwnStack {
    /// Where it stands.
    pub tile: Tile,
    /// From our general.
    pub steps: u32,
    /// The army that it can move.
    pub army: f32,
}

impl OwnStack {
    /// The garrison and every stack of ours among `tiles`, largest first.
    pub fn all(board: &Board, tiles: &TileSet, home: &Distances) -> Vec<Self> {
        let stack = |tile| Some(Self { tile, steps: home.to_enter(tile)?, army: board[tile].spare() as f32 });
        let counts = |&tile: &Tile| board[tile].spare() >= LEAST_STACK || tile == home.reached()[0];
        let mut stacks: Vec<Self> =
            tiles.iter().filter(counts).filter(|&tile| board.is_mine(tile)).filter_map(stack).collect();
        stacks.sort_by(|one, other| other.army.total_cmp(&one.army));
        stacks
    }
}

/// The assaults that we should be ready for, and the stacks that would meet them.
#[derive(Clone, Debug)]
pub struct Cover {
    assaults: Vec<Assault>,
    /// Largest first.
    pub stacks: Vec<OwnStack>,
}

impl Cover {
    pub(super) fn new(belief: &Belief, land: &TileSet, home: &Distances, params: &Params) -> Self {
        let board = belief.likely_board();
        let stacks = OwnStack::all(board, land, home);
        let spare = land.iter().map(|tile| board[tile].spare()).sum::<Army>() as f32;
        let per_tile = (spare - stacks.iter().map(|stack| stack.army).sum::<f32>()) / land.len() as f32;
        let tolls = tolls(board, home);
        let assault = |PossibleStack { tile, army, more, credence }| {
            let steps = home.to(tile)?;
            let scraped = steps as f32 * (1.0 / STRUCTURE_PERIOD as f32 + params.gather_response * per_tile);
            let force = army - tolls[tile] as f32 - scraped;
            Some(Assault {
                from: tile,
                steps,
                force,
                warning: steps.saturating_sub(u32::from(!belief.visible().contains(tile))),
                full_force: force + more,
                doubt: 1.0 + params.cover_doubt * army,
                credence,
            })
        };
        let possible =
            belief.opponents().flat_map(|opponent| PossibleStack::all(opponent, belief, home, &tolls, params));
        let assaults = possible.filter_map(assault).collect();
        Self { assaults, stacks }
    }

    /// The chance of losing the general to the worst assault, as things stand.
    pub fn risk(&self) -> f32 {
        self.risk_with(&self.stacks, u32::MAX)
    }

    /// The same with other `stacks`, among the assaults that take fewer than `turns`.
    pub fn risk_with(&self, stacks: &[OwnStack], turns: u32) -> f32 {
        let in_time = self.assaults.iter().filter(|assault| assault.steps < turns);
        in_time.map(|assault| assault.risk(stacks)).fold(0.0, f32::max)
    }

    /// The chance of losing the general only because `stacks` stand too far from it.
    pub fn opening(&self, stacks: &[OwnStack]) -> f32 {
        self.assaults.iter().map(|assault| assault.opening(stacks)).fold(0.0, f32::max)
    }

    /// How many steps from the general a stack may stand and still meet the worst assault.
    pub fn leash(&self) -> Option<u32> {
        self.worst(&self.stacks).map(|assault| assault.steps)
    }

    /// Where the assault would come from that is worst while all our stacks are away.
    pub fn gate(&self) -> Option<Tile> {
        self.worst(&[]).map(|assault| assault.from)
    }

    fn worst(&self, stacks: &[OwnStack]) -> Option<&Assault> {
        let weight = |assault: &Assault| assault.risk(stacks) / (1 + assault.steps) as f32;
        self.assaults.iter().max_by(|one, other| weight(one).total_cmp(&weight(other)))
    }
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
