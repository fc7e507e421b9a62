//! The enemy stack in sight that matters most, and the stack of ours that faces it.

use generals_fog::{Belief, Opponent};
use generals_map::Tile;

use super::{LEAST_STACK, OwnStack};

/// Two stacks that are farther apart have time for whole plans.
const CLOSE_GAP: u32 = 4;

/// Two stacks that face each other.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    /// Where ours stands.
    pub ours: Tile,
    /// Where the enemy's stands.
    pub theirs: Tile,
    /// Where theirs was a turn ago, if it has just moved in sight.
    pub came_from: Option<Tile>,
}

impl Encounter {
    /// Of our `stacks` and theirs, the pair with the most army for the steps between them.
    pub(super) fn find(belief: &Belief, stacks: &[OwnStack]) -> Option<Self> {
        let board = belief.board();
        let tiles = belief.opponents().flat_map(Opponent::stacks).map(generals_fog::Stack::last_tile);
        let is_in_sight = |&tile: &Tile| belief.visible().contains(tile) && board.is_enemy(tile);
        let theirs = tiles.filter(is_in_sight).filter(|&tile| board[tile].spare() >= LEAST_STACK);
        let weight = |&(ours, theirs): &(Tile, Tile)| {
            (board.army(ours) as f32 * board.army(theirs) as f32).sqrt() / (2 + ours.manhattan(theirs)) as f32
        };
        let pairs = theirs.flat_map(|theirs| stacks.iter().map(move |ours| (ours.tile, theirs)));
        let (ours, theirs) = pairs.max_by(|one, other| weight(one).total_cmp(&weight(other)))?;
        let mut moves = belief.opponents().filter_map(Opponent::last_move);
        let came_from = moves.find(|seen| seen.turn == board.turn() && seen.to == Some(theirs)).and_then(|it| it.from);
        Some(Self { ours, theirs, came_from })
    }

    /// Whether either may well attack the other within a few moves.
    pub fn is_close(&self) -> bool {
        self.gap() <= CLOSE_GAP
    }

    /// The steps between the two, if nothing is in the way.
    pub fn gap(self) -> u32 {
        self.ours.manhattan(self.theirs)
    }
}
