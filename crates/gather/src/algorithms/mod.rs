//! The ways of finding a gather. Each proposes forests to a [`BestGathers`].

mod auto;
mod exact;
mod max_iterative;
mod max_set;
mod mst_prune;
mod regrow;
mod steiner_fit;

use std::fmt;
use std::str::FromStr;

use generals_map::Budget;

use crate::GatherError;
use crate::curve::{BestGathers, Curve};
use crate::region::Region;

/// A way of finding a gather. It parses from its [name](Self::name), and prints as that.
///
/// Whichever is chosen, each tree that it finds is cut to every number of turns, and to the deadlines, by a knapsack
/// that is exact for that tree and takes O(tiles × turns). Tiles are those within the turns' reach of a root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// [`Exact`](Self::Exact) if the budget is likely to cover it, and otherwise [`Regrow`](Self::Regrow).
    #[default]
    Auto,
    /// Solves a spanning tree, grows another around the best gather so far, and repeats until the budget is spent or
    /// nothing improves. A repeat takes O(tiles × (turns + log tiles)).
    Regrow,
    /// The optimum for every number of turns, by dynamic programming over a frontier that sweeps the territory.
    ///
    /// Takes O(tiles × turns) times a factor that is exponential in the frontier's width. It declines with
    /// [`TooWide`](GatherError::TooWide), [`OutOfBudget`](GatherError::OutOfBudget) or
    /// [`Unproven`](GatherError::Unproven), and never returns less than the optimum.
    Exact,
    /// Grows one spanning tree, and cuts off the branch with the least value per turn until the rest fits.
    /// Takes O(tiles × turns).
    MstPrune,
    /// Extends the tree by the paths that a multiple-choice knapsack picks, at most one to each of its tiles, prunes
    /// it, and repeats a few times. Takes O(tiles × turns).
    MaxIterative,
    /// Grows a connected set well past the turns, always by the path with the most value per turn, and sheds the
    /// poorest tiles that hold nothing together. Takes O(tiles × turns).
    MaxSet,
    /// Finds [prize-collecting Steiner trees](crate::steiner), bisecting on the cost of a move until one fits the
    /// turns. Takes O(tiles × (turns + log² tiles)).
    Steiner,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Regrow, Self::Exact, Self::MstPrune, Self::MaxIterative, Self::MaxSet, Self::Steiner];

    /// The name, such as `mst-prune`. Parsing also takes `_` for `-`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Regrow => "regrow",
            Self::Exact => "exact",
            Self::MstPrune => "mst-prune",
            Self::MaxIterative => "max-iterative",
            Self::MaxSet => "max-set",
            Self::Steiner => "steiner",
        }
    }

    /// The budget for a caller who gives none. Only two algorithms would go on for long.
    pub(crate) fn usual_budget(self, region: &Region) -> Budget {
        const UNITS_PER_PRIZE: u64 = 3000;
        match self {
            Self::Auto | Self::Regrow => Budget::new(UNITS_PER_PRIZE * region.prize_count as u64),
            _ => Budget::unlimited(),
        }
    }

    pub(crate) fn run(self, region: &Region, budget: &mut Budget) -> Result<Curve, GatherError> {
        let mut found = BestGathers::new(region);
        match self {
            Self::Auto => auto::search(region, &mut found, budget),
            Self::Regrow => regrow::search(region, &mut found, budget),
            Self::Exact => exact::search(region, &mut found, budget)?,
            Self::MstPrune => mst_prune::search(region, &mut found, budget),
            Self::MaxIterative => max_iterative::search(region, &mut found, budget),
            Self::MaxSet => max_set::search(region, &mut found, budget),
            Self::Steiner => steiner_fit::search(region, &mut found, budget),
        }
        Ok(found.curve)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = UnknownAlgorithm;

    fn from_str(text: &str) -> Result<Self, UnknownAlgorithm> {
        let name = text.replace('_', "-");
        Self::ALL.iter().copied().find(|known| known.name() == name).ok_or_else(|| UnknownAlgorithm(text.to_owned()))
    }
}

/// A text names no [`Algorithm`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown algorithm {0:?}; the algorithms are {names}", names = names())]
pub struct UnknownAlgorithm(String);

fn names() -> String {
    Algorithm::ALL.iter().map(|algorithm| algorithm.name()).collect::<Vec<_>>().join(", ")
}
