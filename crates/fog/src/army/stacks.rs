//! Follows the stacks that we have seen into fog and out again.

use std::cmp::Reverse;

use generals_map::{Army, Board, Terrain, Tile, TileSet};

use super::OpponentTurn;
use crate::Activity;

/// No smaller army is a stack, and neither is one under twice its owner's mean.
const LEAST_STACK: Army = 4;
/// Beyond this many, the two smallest hidden stacks are followed as one.
const MOST_STACKS: usize = 8;

/// An army that stands out, in sight or since gone into fog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    army: Army,
    last_tile: Tile,
    last_turn: u32,
    places: TileSet,
}

impl Stack {
    /// Its army when last seen, less what the scoreboard shows that it cannot still have.
    pub fn army(&self) -> Army {
        self.army
    }

    /// Where it was last seen.
    pub fn last_tile(&self) -> Tile {
        self.last_tile
    }

    /// When it was last seen.
    pub fn last_turn(&self) -> u32 {
        self.last_turn
    }

    /// The tiles where it may be now: one alone if it is in sight.
    pub fn places(&self) -> &TileSet {
        &self.places
    }

    fn at(tile: Tile, army: Army, turn: u32) -> Self {
        Self { army, last_tile: tile, last_turn: turn, places: TileSet::from_iter([tile]) }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stacks {
    pub(crate) in_sight: Vec<Stack>,
    /// Largest first.
    pub(crate) hidden: Vec<Stack>,
}

impl Stacks {
    pub(crate) fn update(&mut self, opponent_turn: &OpponentTurn<'_>, board: &Board) {
        let step = opponent_turn.step;
        let score = opponent_turn.ledger.score;
        let least = LEAST_STACK.max(2 * score.army / Army::from(score.land.max(1)));
        // A general's garrison is no stack until it sets out.
        let is_stack =
            |board: &Board, tile: Tile| board.army(tile) >= least && board[tile].terrain() != Terrain::General;

        let vanished = opponent_turn.vanished.iter().filter(|&tile| is_stack(&step.played, tile));
        self.hidden.extend(vanished.map(|tile| Stack::at(tile, step.played.army(tile), step.before.turn())));
        self.wander(opponent_turn, board);
        if let Some((from, army)) = opponent_turn.departed().filter(|&(_, army)| army + 1 >= least) {
            let to = opponent_turn.seen_move.and_then(|seen| seen.to);
            let places = board.exits(from).filter(|&tile| to.is_none_or(|to| to == tile)).collect();
            self.hidden.push(Stack { places, ..Stack::at(from, army + 1, step.before.turn()) });
        }
        let revealed = opponent_turn.revealed.iter().map(|tile| (tile, board.army(tile)));
        for (tile, army) in opponent_turn.emerged().into_iter().chain(revealed).filter(|&(_, army)| army >= LEAST_STACK)
        {
            self.recognise(tile, army, board);
        }
        self.prune(opponent_turn);

        self.in_sight.clear();
        let standing = opponent_turn.in_sight.iter().filter(|&tile| is_stack(board, tile));
        self.in_sight.extend(standing.map(|tile| Stack::at(tile, board.army(tile), step.turn())));
        self.in_sight.sort_by_key(|stack| Reverse(stack.army));
    }

    /// Widens the places of each hidden stack by the moves that it may have made.
    fn wander(&mut self, opponent_turn: &OpponentTurn<'_>, board: &Board) {
        let was_busy = opponent_turn.seen_move.is_some() || opponent_turn.ledger.activity == Activity::Built;
        if self.hidden.is_empty() || was_busy && !opponent_turn.ledger.is_merged {
            return;
        }
        let size = board.size();
        let mut open = board.passable();
        if opponent_turn.ledger.castles > 0 || opponent_turn.ledger.activity == Activity::Unknown {
            open |= board.tiles_where(|cell| cell.terrain() == Terrain::Obstacle);
        }
        for stack in &mut self.hidden {
            for _ in 0..opponent_turn.step.elapsed.unwrap_or(0).min(size.area() as u32) {
                stack.places = stack.places.spread(size) & open;
            }
        }
    }

    /// Takes the `army` that appeared on `tile` out of the hidden stacks that can have got there, the nearest in size
    /// first. Several may have merged into it, or it may be half of one.
    fn recognise(&mut self, tile: Tile, mut army: Army, board: &Board) {
        let approaches = TileSet::from_iter([tile]).spread(board.size());
        while let Some(index) = (0..self.hidden.len())
            .filter(|&index| !self.hidden[index].places.is_disjoint(&approaches))
            .filter(|&index| 2 * army + 1 >= self.hidden[index].army)
            .min_by_key(|&index| self.hidden[index].army.abs_diff(army))
        {
            let stack = &mut self.hidden[index];
            if 3 * army < 2 * stack.army {
                stack.army -= army;
                return;
            }
            army -= self.hidden.remove(index).army;
        }
    }

    /// Cuts the hidden stacks down to the places and the army that are still possible.
    fn prune(&mut self, opponent_turn: &OpponentTurn<'_>) {
        self.hidden.sort_by_key(|stack| Reverse(stack.army));
        let mut spare = opponent_turn.hidden.spare();
        self.hidden.retain_mut(|stack| {
            stack.places -= opponent_turn.step.visible;
            stack.army = stack.army.min(spare + 1);
            let remains = stack.army > 1 && !stack.places.is_empty();
            spare -= if remains { stack.army - 1 } else { 0 };
            remains
        });
        while self.hidden.len() > MOST_STACKS
            && let Some(smallest) = self.hidden.pop()
            && let Some(next) = self.hidden.last_mut()
        {
            next.places |= smallest.places;
        }
    }
}
