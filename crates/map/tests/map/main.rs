//! Boards, searches and text positions, from outside.

mod board;
mod budget;
mod geometry;
mod json;
mod positions;
mod search;

use generals_map::{MAX_SIDE, Size, Tile, TileSet};
use proptest::collection::vec;
use proptest::prelude::*;

/// Mostly small sizes, and some that reach the edge of a [`TileSet`].
fn size() -> impl Strategy<Value = Size> {
    let side = || prop_oneof![6 => 1..=11_usize, 1 => MAX_SIDE - 1..=MAX_SIDE];
    (side(), side()).prop_map(|(height, width)| Size::new(height, width).unwrap())
}

/// About `share` of the tiles of a board.
fn tiles(size: Size, share: f64) -> impl Strategy<Value = TileSet> {
    vec(proptest::bool::weighted(share), size.area())
        .prop_map(move |flags| size.tiles().filter(|&tile| flags[size.index(tile)]).collect())
}

fn tile(size: Size) -> impl Strategy<Value = Tile> {
    (0..size.area()).prop_map(move |index| size.tile_at(index))
}
