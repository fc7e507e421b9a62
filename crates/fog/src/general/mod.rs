//! The hunt for a general: a prior from the map, hard limits, and the clues weighed by a model or a heat map.

mod castle_sites;
mod clues;
mod glimpse;
mod heat;
mod hunt;
mod hunter;
mod known_terrain;
mod map_kinds;
mod model;
mod pace;
mod posterior;
mod spawn;

pub(crate) use self::glimpse::Glimpse;
pub(crate) use self::hunt::Hunt;
pub(crate) use self::hunter::Hunter;
pub(crate) use self::known_terrain::KnownTerrain;
pub use self::model::Model;
pub use self::posterior::Posterior;

/// How the clues to a general are weighed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// A prior over kinds of map, the league's among them, times a fitted likelihood. The default, with the default [`Model`].
    Posterior(Model),
    /// Heat that spreads into fog from wherever army comes out of it. Its guess is the hottest tile.
    HeatMap,
}

impl Default for Method {
    fn default() -> Self {
        Self::Posterior(Model::default())
    }
}
