//! A likely picture of the army in fog: a garrison, one stack on the move, and a histogram of the other tiles.

use generals_map::{Army, Cell, Terrain, growth};

use super::OpponentTurn;
use crate::Activity;

/// The share of the garrison that joins the stack with each gathering move.
const GATHER_DRAW: f32 = 0.07;
/// The same with each capture that the stack makes.
const EXPAND_DRAW: f32 = 0.04;

/// All three parts count spare army, and together they make up the hidden spare army.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reserve {
    garrison: f32,
    stack: f32,
    /// The tiles with something to spare, poorest first.
    field: Vec<Army>,
}

impl Reserve {
    /// The spare army on the general, while that is out of sight.
    pub(crate) fn garrison(&self) -> Army {
        self.garrison.round() as Army
    }

    /// The spare army of the stack on the move.
    pub(crate) fn stack(&self) -> Army {
        self.stack.round() as Army
    }

    /// The spare army of the richest hidden tile.
    pub(crate) fn largest(&self) -> Army {
        self.stack().max(self.garrison()).max(self.field.last().copied().unwrap_or(0))
    }

    pub(crate) fn update(&mut self, opponent_turn: &OpponentTurn<'_>) {
        let step = opponent_turn.step;
        for tile in &opponent_turn.vanished {
            self.admit(step.played[tile]);
        }
        if let Some((_, army)) = opponent_turn.departed() {
            self.admit(Cell::new(Terrain::Plain, None, army + 1));
        } else if opponent_turn.ledger.activity == Activity::Gathered {
            self.gather();
        } else if opponent_turn.ledger.activity == Activity::Expanded {
            self.expand();
        }
        if step.elapsed.is_some() {
            self.grow(opponent_turn);
        } else {
            self.start(opponent_turn);
        }
        for tile in &opponent_turn.revealed {
            self.release(step.observed[tile]);
        }
        self.reconcile(opponent_turn);
    }

    /// With no history, the general holds a part and the rest lies evenly.
    fn start(&mut self, opponent_turn: &OpponentTurn<'_>) {
        let (spare, land) = (opponent_turn.hidden.spare(), Army::from(opponent_turn.hidden.land));
        let each = spare * 2 / 3 / land.max(1);
        let tiles = if each > 0 { land - 1 } else { 0 };
        self.field = vec![each; tiles.max(0) as usize];
        self.garrison = (spare - each * tiles) as f32;
    }

    /// A gather must take the tiles on its way, so it picks up a middling one rather than the richest.
    fn gather(&mut self) {
        if !self.field.is_empty() {
            self.draw(GATHER_DRAW);
            self.stack += self.field.remove(self.field.len() / 2) as f32;
        }
    }

    /// A capture is made by the stack, or else by a border tile, or else by army that sets out from the general.
    fn expand(&mut self) {
        if self.stack >= 1.0 {
            self.draw(EXPAND_DRAW);
        } else if self.field.is_empty() {
            self.draw(1.0);
        } else {
            self.stack += self.field.remove(0) as f32;
        }
    }

    fn draw(&mut self, share: f32) {
        self.stack += self.garrison * share;
        self.garrison -= self.garrison * share;
    }

    fn grow(&mut self, opponent_turn: &OpponentTurn<'_>) {
        let (from, to) = (opponent_turn.step.before.turn(), opponent_turn.step.turn());
        let (bonus, produced) = (growth::of_land(from, to), growth::of_structure(from, to));
        self.garrison += produced as f32;
        let tiles = opponent_turn.hidden.land.saturating_sub(1) as usize;
        let castles = (opponent_turn.hidden.castles as usize).min(tiles);
        let growing = if bonus > 0 {
            tiles
        } else if produced > 0 {
            castles
        } else {
            0
        };
        self.field.splice(..0, std::iter::repeat_n(0, growing.saturating_sub(self.field.len())));
        for (rank, spare) in self.field.iter_mut().rev().enumerate().take(growing) {
            *spare += if rank < castles { produced } else { bonus };
        }
    }

    fn admit(&mut self, cell: Cell) {
        let mut spare = cell.spare();
        if cell.terrain() == Terrain::General {
            self.garrison = spare as f32;
            return;
        }
        if spare > self.stack().max(self.field.last().copied().unwrap_or(0)) {
            spare = std::mem::replace(&mut self.stack, spare as f32).round() as Army;
        }
        if spare > 0 {
            self.field.insert(self.field.partition_point(|&other| other < spare), spare);
        }
    }

    /// Takes out the tile most like `cell`. One richer than any is the stack, which reconciling pays for.
    fn release(&mut self, cell: Cell) {
        let index = self.field.partition_point(|&spare| spare < cell.spare());
        if cell.terrain() != Terrain::General && cell.spare() > 0 && index < self.field.len() {
            self.field.remove(index);
        }
    }

    /// Makes the parts add up to the scoreboard. What was spent or came into sight is taken from the stack first.
    fn reconcile(&mut self, opponent_turn: &OpponentTurn<'_>) {
        if !opponent_turn.hidden.has_general {
            self.garrison = 0.0;
        }
        let excess_tiles = self.field.len().saturating_sub(opponent_turn.hidden.land as usize);
        self.field.drain(..excess_tiles);
        let spare = opponent_turn.hidden.spare();
        let mut in_field: Army = self.field.iter().sum();
        while in_field > spare {
            in_field -= self.field.pop().unwrap_or(in_field);
        }
        let mobile = (spare - in_field) as f32;
        self.garrison = self.garrison.min(mobile);
        self.stack = mobile - self.garrison;
    }
}
