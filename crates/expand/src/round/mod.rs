//! Plans for the turns left before the land bonus.
//!
//! A *route* is a sequence of moves that can be played whatever the other routes do. The search keeps a *pool* of
//! routes that share no army and no capture. Leaf moves fill the gaps between them, and a knapsack cuts each route to
//! the length that pays, which makes a *schedule*.

mod beam;
mod changes;
mod draft;
mod leaves;
mod plan;
mod pool;
mod prospects;
mod raids;
mod resume;
mod route;
mod schedule;
mod search;
mod stakes;
mod tolls;

use generals_map::{Board, Budget, MapMatrix, Size, TileSet, growth};

pub use self::plan::{PlanOption, RoundPlan};
use self::search::Search;

/// Why a round cannot be planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// A matrix is for another board.
    #[error("the {name} are for a board of {found}, but this one is {expected}")]
    #[non_exhaustive]
    Size {
        /// Which matrix.
        name: &'static str,
        /// Its size.
        found: Size,
        /// The size of the board.
        expected: Size,
    },
}

/// Finds the moves that gain the most before the land bonus, if the opponents stand still.
///
/// It builds paths for large stacks, then for small tiles in the gaps, then leaf moves, and a grouped knapsack shares
/// out the turns. What is left of the budget goes on changing that plan: other paths, gathers ahead of a capture, half
/// moves and second waves. Paths count the army that they pick up and the growth of castles and generals.
///
/// The result is not always optimal. Beyond its budget it takes O(tiles). It ends early once it has long found nothing better.
///
/// ```
/// use generals_expand::RoundPlanner;
/// use generals_map::{Board, Budget, MapMatrix, Tile};
///
/// let board: Board = ". . aG3 . .".parse()?;
/// let eastward = MapMatrix::from_fn(board.size(), |tile| tile.col() as f32);
/// let plan = RoundPlanner::new(&board).turns(2).values(&eastward).solve(&mut Budget::new(20_000))?;
/// assert_eq!(plan.options()[0].captures(), [Tile::new(0, 3), Tile::new(0, 4)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RoundPlanner<'a> {
    board: &'a Board,
    turns: u32,
    values: Option<&'a MapMatrix<f32>>,
    step_costs: Option<&'a MapMatrix<f32>>,
    held: Option<&'a TileSet>,
    previous: Option<&'a RoundPlan>,
}

impl<'a> RoundPlanner<'a> {
    /// Plans for the viewer of `board` until the land bonus, with a neutral tile worth 1 and an enemy tile 2.
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            turns: growth::turns_to_bonus(board.turn()),
            values: None,
            step_costs: None,
            held: None,
            previous: None,
        }
    }

    /// Plans for `turns`, or until the land bonus if that comes first.
    pub fn turns(self, turns: u32) -> Self {
        Self { turns: turns.min(growth::turns_to_bonus(self.board.turn())), ..self }
    }

    /// Sets what taking each tile is worth. A tile whose value is not finite is never taken.
    pub fn values(self, values: &'a MapMatrix<f32>) -> Self {
        Self { values: Some(values), ..self }
    }

    /// Sets the cost of each move onto a tile. A tile whose cost is not finite is never entered or left.
    pub fn step_costs(self, costs: &'a MapMatrix<f32>) -> Self {
        Self { step_costs: Some(costs), ..self }
    }

    /// Keeps every move off `tiles`, so that their army stays where it is.
    pub fn hold(self, tiles: &'a TileSet) -> Self {
        Self { held: Some(tiles), ..self }
    }

    /// Starts from what still works of a plan made on this turn or an earlier one, less the moves that the board shows
    /// to have been played. The option under way stays first.
    pub fn after(self, previous: impl Into<Option<&'a RoundPlan>>) -> Self {
        Self { previous: previous.into(), ..self }
    }

    /// Makes the plan. With no budget it still has the previous plan's options and leaf moves.
    ///
    /// # Errors
    ///
    /// If a matrix has another size than the board.
    pub fn solve(&self, budget: &mut Budget) -> Result<RoundPlan, PlanError> {
        let expected = self.board.size();
        for (name, matrix) in [("values", self.values), ("step costs", self.step_costs)] {
            if let Some(found) = matrix.map(MapMatrix::size).filter(|&size| size != expected) {
                return Err(PlanError::Size { name, found, expected });
            }
        }
        Ok(Search::new(self, budget).run())
    }
}
