//! Taking a general.

mod line;
mod race;

use generals_game::Action;
use generals_map::{Board, Budget, Move, Seat, Tile};

pub use race::{Race, RaceResult};

use crate::Combat;
use crate::bound::may_kill;
use crate::proof::{Aim, Choice, DEEP_PROOF_TURNS, PROOF_TURNS, Prover};

/// A way to take a general.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kill {
    pub(crate) line: Vec<Choice>,
    turns: u32,
}

impl Kill {
    /// What to do now. It is a pass only if the kill has to wait for growth.
    pub fn action(&self) -> Action {
        self.line.first().copied().flatten().into()
    }

    /// The moves against a defender who stands still. Against one who does not, ask again each turn.
    ///
    /// Turns spent waiting for growth are left out, and the list stops short if the budget ran out after the proof.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        self.line.iter().copied().flatten()
    }

    /// The most turns that it takes.
    pub fn turns(&self) -> u32 {
        self.turns
    }
}

impl Combat<'_> {
    /// The fastest kill found of the enemy general on `general` that no defence or counter-attack can stop.
    ///
    /// Up to four turns the search is exact. A longer kill is a fixed line, from one stack or several, that beats
    /// an upper bound on what the defender can bring to it, and takes O(tiles × horizon) to find.
    /// Where only that bound stands in the way, the exact search goes two turns deeper and may use the whole budget.
    ///
    /// ```
    /// # use generals_combat::Combat;
    /// # use generals_map::{Board, Budget, Tile};
    /// let board: Board = "aG1 a20 . bG5 b9".parse()?;
    /// let kill = Combat::new(&board, &Default::default()).forced_kill(Tile::new(0, 3), &mut Budget::unlimited());
    /// assert_eq!(kill.map(|kill| kill.turns()), Some(2));
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn forced_kill(&self, general: Tile, budget: &mut Budget) -> Option<Kill> {
        let foe = self.enemy_general_on(general)?;
        let board = self.worst_case(self.home().into_iter().chain([general]));
        self.kill(board, foe, general, Aim::ForcedKill, budget)
    }

    /// The fastest kill found of the enemy general on `general`, if the defender stands still.
    ///
    /// It is searched as [`forced_kill`](Self::forced_kill) is, and ignores hidden stacks.
    ///
    /// ```
    /// # use generals_combat::Combat;
    /// # use generals_map::{Board, Budget, Tile};
    /// let board: Board = "aG1 a20 . bG5 b30".parse()?;
    /// let (combat, general) = (Combat::new(&board, &Default::default()), Tile::new(0, 3));
    /// assert_eq!(combat.fastest_kill(general, &mut Budget::new(100_000)).map(|kill| kill.turns()), Some(2));
    /// assert_eq!(combat.forced_kill(general, &mut Budget::new(100_000)), None, "the 30 get home in time");
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn fastest_kill(&self, general: Tile, budget: &mut Budget) -> Option<Kill> {
        let foe = self.enemy_general_on(general)?;
        self.kill(self.board.clone(), foe, general, Aim::UnopposedKill, budget)
    }

    fn kill(&self, board: Board, foe: Seat, general: Tile, aim: Aim, budget: &mut Budget) -> Option<Kill> {
        let viewer = board.viewer();
        let hunt = line::Hunt { board: &board, foe, general, opposed: aim == Aim::ForcedKill };
        let line = hunt.fastest(self.horizon, budget);
        let line = line.map(|moves| Kill { turns: moves.len() as u32, line: moves.into_iter().map(Some).collect() });
        let mut deepest = line.as_ref().map_or(self.horizon, |kill| kill.turns - 1).min(PROOF_TURNS);
        let deep = self.horizon.min(DEEP_PROOF_TURNS);
        if hunt.opposed && line.is_none() && (line::Hunt { opposed: false, ..hunt }).fastest(deep, budget).is_some() {
            deepest = deep;
        }
        if !may_kill(&board, viewer, general, deepest, budget) {
            return line;
        }
        let mut prover = Prover::new(board, self.rules, foe, aim, budget);
        let proof = (1..=deepest).find_map(|turns| Some((prover.solve(turns, budget).ok()??, turns)));
        proof.map(|(first, turns)| Kill { line: prover.line(first, turns, budget), turns }).or(line)
    }
}
