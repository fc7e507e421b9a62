use generals_map::{Army, Move};

use crate::GatherTree;
use crate::curve::{Curve, Point};
use crate::region::Region;

/// A solved gather: the best tree found for the turns allowed, and one for every smaller number of turns.
///
/// A smaller tree is the best found for its turns, and need not be a part of the largest. Taking one out costs
/// O(tiles in reach + turns × log turns).
#[derive(Clone, Debug)]
pub struct GatherPlan {
    region: Region,
    curve: Curve,
    tree: GatherTree,
}

impl GatherPlan {
    pub(crate) fn new(region: Region, curve: Curve) -> Self {
        let tree = GatherTree::new(&region, curve.forest(curve.at(region.turns)));
        Self { region, curve, tree }
    }

    /// The best tree for all the turns allowed.
    pub fn tree(&self) -> &GatherTree {
        &self.tree
    }

    /// The [army](GatherTree::army) of the best tree.
    pub fn army(&self) -> Army {
        self.tree.army()
    }

    /// The [value](GatherTree::value) of the best tree.
    pub fn value(&self) -> Army {
        self.tree.value()
    }

    /// The turns that the best tree takes, which may be fewer than were allowed.
    pub fn turns(&self) -> u32 {
        self.tree.turns()
    }

    /// The [moves](GatherTree::moves) of the best tree.
    pub fn moves(&self) -> &[Move] {
        self.tree.moves()
    }

    /// The value of the best tree of at most `turns` moves. Takes O(1).
    pub fn value_in(&self, turns: u32) -> Army {
        self.curve.at(turns as usize).value
    }

    /// The army of the best tree of at most `turns` moves. Takes O(1).
    pub fn army_in(&self, turns: u32) -> Army {
        self.curve.at(turns as usize).army
    }

    /// The fewest turns whose best tree delivers at least `army`, if any does. Takes O(turns).
    pub fn turns_for(&self, army: Army) -> Option<u32> {
        self.curve.points.iter().position(|point| point.army >= army).map(|turns| turns as u32)
    }

    /// The best tree of at most `turns` moves.
    pub fn within(&self, turns: u32) -> GatherTree {
        self.tree_of(self.curve.at(turns as usize))
    }

    /// The tree of [`turns_for(army)`](Self::turns_for).
    pub fn delivering(&self, army: Army) -> Option<GatherTree> {
        self.turns_for(army).map(|turns| self.within(turns))
    }

    /// The tree with the most value per turn, and of those the longest.
    pub fn most_per_turn(&self) -> GatherTree {
        let crossed = |one: &Point, other: &Point| one.value * other.turns.max(1) as Army;
        let best = self.curve.points.iter().max_by(|one, other| crossed(one, other).cmp(&crossed(other, one)));
        self.tree_of(best.copied().unwrap_or_default())
    }

    fn tree_of(&self, point: Point) -> GatherTree {
        GatherTree::new(&self.region, self.curve.forest(point))
    }
}
