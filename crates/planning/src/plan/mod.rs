//! What planners propose.

mod goal;
mod proposals;
pub mod walk;

use generals_game::{Action, can_pay_for_castle};
use generals_map::{Army, Board, Move, TileSet};

pub use self::goal::Goal;
pub use self::proposals::Proposals;

/// Whether a plan goes before the judge or wins outright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Priority {
    /// The judge weighs it against the others.
    #[default]
    Ordinary,
    /// It needs no judging, as the opening does not. It gives way only to a defence or a kill.
    Settled,
    /// The game is lost without it.
    Defence,
    /// It wins the game by force.
    Kill,
}

impl Priority {
    /// Whether such a plan may take any army, even that which is held for a defence.
    pub fn is_urgent(self) -> bool {
        self >= Self::Defence
    }
}

/// A course of action that a [`Planner`](crate::Planner) proposes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// What explanations call it.
    pub name: &'static str,
    /// What it is for.
    pub goal: Goal,
    /// One action for each turn, starting now.
    pub actions: Vec<Action>,
    /// The last turn on which it can start, if it cannot wait for the end of the round.
    pub deadline: Option<u32>,
    /// What its planner takes it to gain, in tiles of lead at the next land bonus: 1 for a neutral tile, about 2 for
    /// an enemy's. The judge looks at the most valuable plans first.
    pub value: f32,
    /// Whether it goes before the judge.
    pub priority: Priority,
    /// The name of the planner that proposed it, once that has finished.
    pub planner: &'static str,
    /// The turns that it takes, after the last action, to collect the value.
    pub sequel: u32,
    /// The army that this needs, on the tile of its goal.
    pub sequel_army: Army,
}

impl Plan {
    /// An ordinary plan of no known kind.
    pub fn new(name: &'static str, actions: impl IntoIterator<Item = impl Into<Action>>, value: f32) -> Self {
        Self {
            name,
            goal: Goal::Other,
            actions: actions.into_iter().map(Into::into).collect(),
            deadline: None,
            value,
            priority: Priority::Ordinary,
            planner: "",
            sequel: 0,
            sequel_army: 0,
        }
    }

    /// The same plan with a goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The same plan with another priority.
    #[must_use]
    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// The same plan, to be started on `turn` at the latest.
    #[must_use]
    pub fn starting_by(self, turn: u32) -> Self {
        Self { deadline: Some(turn), ..self }
    }

    /// The turns that it takes.
    pub fn turns(&self) -> u32 {
        self.actions.len() as u32
    }

    /// The first action.
    pub fn action(&self) -> Action {
        self.actions.first().copied().unwrap_or_default()
    }

    /// What is left after the first action, if anything is.
    pub fn rest(&self) -> Option<Self> {
        let rest = self.actions.get(1..).filter(|rest| !rest.is_empty())?;
        Some(Self { actions: rest.to_vec(), ..*self })
    }

    /// The tiles whose army it spends, and those that it takes.
    pub fn tiles(&self) -> TileSet {
        let mut tiles = TileSet::new();
        for action in &self.actions {
            match *action {
                Action::Move(mv) => tiles.extend([mv.from, mv.to()]),
                Action::Build(tile) => tiles.extend([tile]),
                Action::Pass => {}
            }
        }
        tiles
    }

    /// Its moves, without its builds and passes.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.actions.iter().filter_map(|action| action.as_move())
    }

    /// Whether there is a first action, and `board` allows it.
    pub fn can_start(&self, board: &Board) -> bool {
        match self.actions.first() {
            Some(&Action::Move(mv)) => board.allows(board.viewer(), mv),
            Some(&Action::Build(tile)) => can_pay_for_castle(board, board.viewer(), tile),
            Some(Action::Pass) => true,
            None => false,
        }
    }
}
