//! Maps distributed like those of release 0.3, whose own seeds need JAX.

use generals_map::{Board, Cell, Distances, MapMatrix, Size, Teams, Terrain, Tile};

use super::{SplitMix64, draw_castle, general, tiles_of};

/// The first general's tile is the best of this many.
const CANDIDATES: usize = 8;
/// The first general stands within this many steps of a castle.
const NEAR_CASTLE: u32 = 6;
/// A start's room is the number of tiles within this many steps.
const ROOM_RADIUS: u32 = 7;
/// The most by which a start's room should differ from the first general's.
const FAIR_ROOM: usize = 5;

pub(super) fn map(seats: usize, random: &mut SplitMix64) -> Board {
    // The league had no game of more than four seats. Larger ones get longer sides, so that the generals fit.
    let mut draw_side = || 18 + 2 * seats.saturating_sub(4) + random.draw(4);
    let size = Size::new(draw_side(), draw_side()).expect("a side is 18 to 29");
    let teams = Teams::solo(seats).expect("a variant has 2 to 8 seats");
    loop {
        let mut board = Board::empty(size, teams);
        place_obstacles(&mut board, random);
        if let Some(mut homes) = choose_homes(&board, random) {
            random.shuffle(&mut homes);
            for (seat, home) in teams.seats().zip(homes) {
                board[home] = general(seat);
            }
            return board;
        }
    }
}

fn place_obstacles(board: &mut Board, random: &mut SplitMix64) {
    let area = board.size().area();
    // The league draws 24 to 26% and then caps it at 25%, so about half of its maps have exactly the cap.
    let (least, most) = (area * 24 / 100, area * 26 / 100);
    let obstacles = (least + random.draw(most - least + 1)).min(area / 4);
    let castles = 9 + random.draw(3);
    let mut tiles = tiles_of(board, Terrain::Plain);
    random.shuffle(&mut tiles);
    for (placed, &tile) in tiles[..obstacles].iter().enumerate() {
        board[tile] = if placed < castles { draw_castle(random) } else { Cell::MOUNTAIN };
    }
}

/// A tile for each general. Distances are walked through castles.
fn choose_homes(board: &Board, random: &mut SplitMix64) -> Option<Vec<Tile>> {
    let (size, seats, open) = (board.size(), board.teams().seat_count(), board.passable());
    let around = |tiles: &[Tile], radius: u32| Distances::within(size, tiles.iter().copied(), &open, radius);
    let room = MapMatrix::from_fn(size, |tile| around(&[tile], ROOM_RADIUS).reached().len());
    let least_gap = if seats == 2 { 17 } else { 10 };
    let mut sites = tiles_of(board, Terrain::Plain);
    random.shuffle(&mut sites);

    // The league favours a start whose room some far tile matches closely, and then one with a long way to go.
    let drawback = |(drawn, &start): (usize, &Tile)| {
        let steps = around(&[start], u32::MAX);
        let far = sites.iter().filter(|&&tile| steps.to(tile) >= Some(least_gap));
        let unfairness = far.map(|&tile| room[tile].abs_diff(room[start])).min()?;
        let span = steps.to(*steps.reached().last()?)?;
        Some((unfairness, drawn as i64 - i64::from(span), start))
    };
    let from_castles = around(&tiles_of(board, Terrain::Castle), NEAR_CASTLE);
    let candidates = sites.iter().filter(|&&tile| from_castles.to(tile).is_some()).take(CANDIDATES);
    let (.., first) = candidates.enumerate().filter_map(drawback).min()?;

    let joined = around(&[first], u32::MAX);
    let mut homes = vec![first];
    while homes.len() < seats {
        let too_near = around(&homes, least_gap - 1);
        sites.retain(|&tile| joined.to(tile).is_some() && too_near.to(tile).is_none());
        random.shuffle(&mut sites);
        homes.push(*sites.iter().min_by_key(|&&tile| room[tile].abs_diff(room[first]).max(FAIR_ROOM))?);
    }
    Some(homes)
}
