use generals_map::{Army, Board, Budget, MapMatrix, Tile, TileSet, growth};
use smallvec::SmallVec;

use crate::region::Region;
use crate::{Algorithm, GatherError, GatherPlan};

/// Where army is wanted, and the number of moves after which it is too late.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub(crate) tile: Tile,
    pub(crate) deadline: u32,
}

/// A gather problem for the board's viewer: where army is wanted, by when, and what it may cross.
///
/// It maximises *value*: the army that reaches the roots, less any [penalties](Self::penalties). Army borrowed from an
/// ally's tile on the way arrives, but adds no value. Fog counts as empty land. Nothing grows and nobody else moves.
///
/// ```
/// use generals_gather::Gather;
/// use generals_map::{Board, Tile};
///
/// let board: Board = "
///     aG20  .   C40
///     a30   b4  .
/// ".parse()?;
/// let castle = Tile::new(0, 2);
/// let plan = Gather::to(&board, castle).turns(10).solve()?;
/// let attack = plan.delivering(board.army(castle) + 1).expect("there is enough army");
/// assert_eq!((attack.turns(), attack.army()), (3, 47));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Gather<'a> {
    pub(crate) board: &'a Board,
    pub(crate) roots: SmallVec<[Root; 2]>,
    pub(crate) turns: u32,
    pub(crate) own_tiles_only: bool,
    pub(crate) forbidden: TileSet,
    pub(crate) penalties: Option<&'a MapMatrix<Army>>,
    algorithm: Algorithm,
}

impl<'a> Gather<'a> {
    /// A gather to `root`, which need not be ours.
    pub fn to(board: &'a Board, root: Tile) -> Self {
        Self::to_any(board, [root])
    }

    /// A gather in which army may end on any of `roots`. They share the turns.
    pub fn to_any(board: &'a Board, roots: impl IntoIterator<Item = Tile>) -> Self {
        Self::to_deadlines(board, roots.into_iter().map(|root| (root, None)))
    }

    /// As [`to_any`](Self::to_any), but all army for a root with a deadline `n` arrives within the first `n` moves.
    ///
    /// A root that is listed twice keeps its earlier deadline.
    pub fn to_deadlines(board: &'a Board, roots: impl IntoIterator<Item = (Tile, Option<u32>)>) -> Self {
        let root = |(tile, deadline): (Tile, Option<u32>)| Root { tile, deadline: deadline.unwrap_or(u32::MAX) };
        Self {
            board,
            roots: roots.into_iter().map(root).collect(),
            turns: growth::ROUND,
            own_tiles_only: false,
            forbidden: TileSet::new(),
            penalties: None,
            algorithm: Algorithm::Auto,
        }
    }

    /// Allows at most `turns` moves. The default is a round of 50.
    pub fn turns(mut self, turns: u32) -> Self {
        self.turns = turns;
        self
    }

    /// Crosses no neutral, enemy or allied tile, though a root may be one. This is several times faster.
    pub fn own_tiles_only(mut self) -> Self {
        self.own_tiles_only = true;
        self
    }

    /// Neither takes army from `tiles` nor crosses them. A root among them is still a root.
    pub fn forbid(mut self, tiles: &TileSet) -> Self {
        self.forbidden |= *tiles;
        self
    }

    /// Subtracts a tile's penalty from the value of any gather that moves from it. A negative penalty is a reward.
    ///
    /// Penalties count up to [`MAX_ARMY`](generals_map::MAX_ARMY) either way.
    pub fn penalties(mut self, penalties: &'a MapMatrix<Army>) -> Self {
        self.penalties = Some(penalties);
        self
    }

    /// Solves with `algorithm` in place of [`Algorithm::Auto`].
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Finds the best gather that it can for every number of turns up to the limit.
    ///
    /// With the default algorithm it is exact when the territory has no cycle, and takes O(tiles × turns).
    /// [`Auto`](Algorithm::Auto) and [`Regrow`](Algorithm::Regrow) allow themselves 3,000 units of work for each tile
    /// worth gathering, and the others run to their end.
    ///
    /// # Errors
    ///
    /// If there is no root, a root is off the board or cannot be entered, or the penalties do not fit the board; or if
    /// [`Algorithm::Exact`] declines. Having nothing to gather is no error: the plan is then empty.
    pub fn solve(&self) -> Result<GatherPlan, GatherError> {
        let region = Region::of(self)?;
        let mut budget = self.algorithm.usual_budget(&region);
        self.solve_region(region, &mut budget)
    }

    /// As [`solve`](Self::solve), but returns the best so far once `budget` is spent.
    ///
    /// A first pass is always made, so even an empty budget gives a good plan. Only [`Algorithm::Exact`] gives none
    /// if the budget runs out.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_within(&self, budget: &mut Budget) -> Result<GatherPlan, GatherError> {
        self.solve_region(Region::of(self)?, budget)
    }

    fn solve_region(&self, region: Region, budget: &mut Budget) -> Result<GatherPlan, GatherError> {
        budget.spend(region.survey_units());
        let curve = self.algorithm.run(&region, budget)?;
        Ok(GatherPlan::new(region, curve))
    }
}
