//! The engine's step for two seats, with undo, for searches.

use generals_game::Rules;
use generals_map::{Board, Cell, Move, Seat, Terrain, Tile, growth};

use crate::combat::sides_with;

/// How a step ends the fight, for the seat that views the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    Lost,
    Traded,
}

/// A point that a fight can return to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    changes: usize,
    turn: u32,
}

/// The viewer of a board against one foe. A general's fall ends it, and the board is then left unsettled.
#[derive(Clone, Debug)]
pub(crate) struct Fight {
    board: Board,
    rules: Rules,
    foe: Seat,
    structures: Vec<Tile>,
    changes: Vec<(Tile, Cell)>,
}

impl Fight {
    pub(crate) fn new(board: Board, rules: Rules, foe: Seat) -> Self {
        let structures = board.tiles_where(|cell| cell.terrain().is_structure()).iter().collect();
        Self { board, rules, foe, structures, changes: Vec::new() }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn foe(&self) -> Seat {
        self.foe
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { changes: self.changes.len(), turn: self.board.turn() }
    }

    pub(crate) fn undo(&mut self, mark: Mark) {
        for (tile, cell) in self.changes.drain(mark.changes..).rev() {
            self.board[tile] = cell;
        }
        self.board.set_turn(mark.turn);
    }

    /// Plays one turn. Both moves must stay on the board.
    pub(crate) fn step(&mut self, ours: Option<Move>, theirs: Option<Move>) -> Option<Ending> {
        let ending = self.make_moves(ours, theirs);
        if ending.is_none() {
            self.grow();
        }
        ending
    }

    /// The first part of a [`step`](Self::step).
    pub(crate) fn make_moves(&mut self, ours: Option<Move>, theirs: Option<Move>) -> Option<Ending> {
        let viewer = self.board.viewer();
        let mut orders = [(viewer, ours), (self.foe, theirs)];
        if let (Some(ours), Some(theirs)) = (ours, theirs) {
            let mutual = self.attacks_general(viewer, ours) && self.attacks_general(self.foe, theirs);
            if mutual && self.rules.general_trade && self.overcomes(ours, theirs) && self.overcomes(theirs, ours) {
                return Some(Ending::Traded);
            }
            let touch = [ours.from, ours.to()].iter().any(|&tile| tile == theirs.from || tile == theirs.to());
            if (mutual || touch) && !self.rules.move_order.is_before(&self.board, (viewer, ours), (self.foe, theirs)) {
                orders.swap(0, 1);
            }
        }
        for (seat, mv) in orders {
            if mv.is_some_and(|mv| self.play(seat, mv)) {
                return Some(if seat == viewer { Ending::Won } else { Ending::Lost });
            }
        }
        None
    }

    /// Makes the move, and says whether it took the other seat's general.
    fn play(&mut self, seat: Seat, mv: Move) -> bool {
        let on_general = self.attacks_general(seat, mv);
        self.changes.extend([mv.from, mv.to()].map(|tile| (tile, self.board[tile])));
        self.board.play(seat, mv);
        on_general && sides_with(&self.board, self.board[mv.to()], seat)
    }

    fn attacks_general(&self, seat: Seat, mv: Move) -> bool {
        let other = if seat == self.foe { self.board.viewer() } else { self.foe };
        let target = self.board[mv.to()];
        target.terrain() == Terrain::General && target.owner() == Some(other) && self.board.allows(seat, mv)
    }

    /// Whether `attack` beats the garrison that `counter` leaves behind.
    fn overcomes(&self, attack: Move, counter: Move) -> bool {
        let sent = |mv: Move| mv.sends(self.board.army(mv.from));
        let departed = if counter.from == attack.to() { sent(counter) } else { 0 };
        sent(attack) > self.board.army(attack.to()) - departed
    }

    /// The rest of a [`step`](Self::step).
    pub(crate) fn grow(&mut self) {
        let Self { board, structures, changes, .. } = self;
        let (from, size) = (board.turn(), board.size());
        let to = from.saturating_add(1);
        board.set_turn(to);
        let pay = |tile: Tile| {
            let cell = board[tile];
            if cell.owner().is_some() {
                changes.push((tile, cell));
                board[tile] = cell.with_army(cell.army() + growth::of_cell(cell, from, to));
            }
        };
        if growth::of_land(from, to) > 0 {
            size.tiles().for_each(pay);
        } else if growth::of_structure(from, to) > 0 {
            structures.iter().copied().for_each(pay);
        }
    }
}

/// The moves of the stack on `from`, whole before half, leaving out a half that sends the same.
pub(crate) fn moves_from(board: &Board, from: Tile) -> impl Iterator<Item = Move> {
    let whole = board.exits(from).filter_map(move |to| Move::between(from, to));
    whole.clone().chain(whole.filter(move |_| board.army(from) > 2).map(Move::halved))
}
