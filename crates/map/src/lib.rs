#![doc = include_str!("../README.md")]

mod board;
mod budget;
mod cell;
mod graph;
mod grids;
pub mod growth;
mod matrix;
mod moves;
mod path;
mod position;
mod search;
mod seat;
mod seat_map;
#[cfg(feature = "serde")]
mod serde_impls;
mod size;
mod teams;
mod tile;
mod tile_set;

/// Arrays, in the version that this crate takes.
pub use ndarray;
/// Graphs, in the version that this crate takes.
pub use petgraph;

pub use board::{Board, BoardError, Side};
pub use budget::Budget;
pub use cell::{Army, Cell, MAX_ARMY, Terrain};
pub use graph::TileGraph;
pub use grids::{Grids, GridsError};
pub use matrix::MapMatrix;
pub use moves::Move;
pub use path::Path;
pub use position::{GameHeader, PositionError, PositionFault};
pub use search::{Costs, DistanceCache, Distances};
pub use seat::{MAX_SEATS, Seat};
pub use seat_map::SeatMap;
pub use size::{MAX_SIDE, Size, SizeError};
pub use teams::{SeatCountError, Teams};
pub use tile::{Direction, Tile};
pub use tile_set::{TileSet, Tiles};
