//! The maps of release 0.7, draw for draw.

use generals_map::{Board, Cell, Size, Teams, Terrain, Tile};

use super::{SplitMix64, castles, general, tiles_of, walk};
use crate::starts::{FAIR_OPENNESS, least_gap, openness};

const PLACEMENT_TRIES: usize = 128;

pub(super) fn map(seats: usize, random: &mut SplitMix64) -> Board {
    let width = draw_side(seats, random);
    let size = Size::new(draw_side(seats, random), width).expect("a side is 18 to 33");
    let teams = Teams::solo(seats).expect("a variant has 2 to 8 seats");
    // The league gives up after 256 attempts, which no known seed needs.
    loop {
        if let Some(board) = attempt(Board::empty(size, teams), random) {
            return board;
        }
    }
}

fn draw_side(seats: usize, random: &mut SplitMix64) -> usize {
    let base = 32 + 2 * seats.min(8) + seats.saturating_sub(6);
    let unit = random.draw(65536) as f64 / 65536.0;
    f64::midpoint(base as f64 + (8 + seats) as f64 * unit * unit, 1.0) as usize
}

fn attempt(mut board: Board, random: &mut SplitMix64) -> Option<Board> {
    let (seats, area) = (board.teams().seat_count(), board.size().area());
    let wanted = 5 + 2 * seats + random.draw(seats + 1);
    for _ in 0..area * (20 + random.draw(9)) / 100 + wanted {
        board.cells_mut()[random.draw(area)] = Cell::MOUNTAIN;
    }
    let generals = place_generals(&mut board, random)?;
    match generals[..] {
        [first, second] => castles::place_mirrored(&mut board, [first, second], wanted, random)?,
        _ => castles::place_near_each(&mut board, &generals, wanted, random)?,
    }
    let castles = tiles_of(&board, Terrain::Castle);
    let has_castle = |general: &Tile| castles.iter().any(|castle| castle.manhattan(*general) <= castles::NEAR);
    (generals.iter().all(has_castle) && are_joined(&board, &generals)).then_some(board)
}

/// Puts a general for each seat on the board, and returns them in seat order.
fn place_generals(board: &mut Board, random: &mut SplitMix64) -> Option<Vec<Tile>> {
    let seats = board.teams().seat_count();
    let least_gap = least_gap(seats);
    let mut sites = tiles_of(board, Terrain::Plain);
    sites.retain(|&tile| board.exits(tile).next().is_some());
    for _ in 0..PLACEMENT_TRIES {
        random.shuffle(&mut sites);
        let mut generals: Vec<Tile> = Vec::new();
        for &site in &sites {
            if generals.len() < seats && generals.iter().all(|general| general.manhattan(site) >= least_gap) {
                generals.push(site);
            }
        }
        if generals.len() < seats || !is_fair(board, &generals) {
            continue;
        }
        random.shuffle(&mut generals);
        let mut placed = board.clone();
        for (seat, &tile) in board.teams().seats().zip(&generals) {
            placed[tile] = general(seat);
        }
        if are_joined(&placed, &generals) {
            *board = placed;
            return Some(generals);
        }
    }
    None
}

fn is_fair(board: &Board, generals: &[Tile]) -> bool {
    let &[first, second] = generals else { return true };
    let (first, second) = (openness(&walk(board, first)), openness(&walk(board, second)));
    first.min(second) >= FAIR_OPENNESS * first.max(second)
}

fn are_joined(board: &Board, generals: &[Tile]) -> bool {
    generals.iter().all(|&general| {
        let steps = walk(board, general);
        generals.iter().all(|&other| steps.to_enter(other).is_some())
    })
}
