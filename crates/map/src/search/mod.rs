mod cache;
mod costs;
mod distances;

pub use cache::DistanceCache;
pub use costs::Costs;
pub use distances::Distances;
