//! The league's map generators.

mod castles;
mod current;
mod older;
mod pairs;
mod split_mix;

use generals_map::{Army, Board, Cell, Distances, Seat, Terrain, Tile};

pub(crate) use self::pairs::pair_nearest;
use self::split_mix::SplitMix64;
use crate::{Release, Variant};

pub(crate) fn map(variant: Variant, release: Release, seed: u64) -> Board {
    let mut random = SplitMix64::new(seed);
    let mut board = match release {
        Release::V0_3 => older::map(variant.seat_count(), &mut random),
        Release::V0_7 => current::map(variant.seat_count(), &mut random),
    };
    if variant == Variant::Castles {
        for cell in board.cells_mut().iter_mut().filter(|cell| cell.terrain() == Terrain::Castle) {
            *cell = Cell::EMPTY;
        }
    }
    board
}

fn general(seat: Seat) -> Cell {
    Cell::new(Terrain::General, Some(seat), 1)
}

/// A neutral castle with 40 to 50 army.
fn draw_castle(random: &mut SplitMix64) -> Cell {
    Cell::new(Terrain::Castle, None, 40 + random.draw(11) as Army)
}

fn tiles_of(board: &Board, terrain: Terrain) -> Vec<Tile> {
    board.tiles_where(|cell| cell.terrain() == terrain).iter().collect()
}

/// The walk from `start` through plain tiles alone.
fn walk(board: &Board, start: Tile) -> Distances {
    Distances::new(board.size(), [start], &board.tiles_where(|cell| cell.terrain() == Terrain::Plain))
}
