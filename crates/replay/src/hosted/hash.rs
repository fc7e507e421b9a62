//! The league's hash of a game's state: 64-bit FNV-1a over numbers of eight little-endian bytes.

use generals_game::Game;
use generals_map::{Seat, SeatMap, Terrain, Tile};

use super::file::NOMINAL_CAP;

const OFFSET: u64 = 0xCBF2_9CE4_8422_2325;
const PRIME: u64 = 0x0100_0000_01B3;

/// Hashes the states of one game in order.
pub(super) struct Hasher {
    seed: u64,
    /// Where each seat's general stands, or last stood.
    generals: SeatMap<Tile>,
}

impl Hasher {
    pub(super) fn new(start: &Game, seed: u64) -> Self {
        Self { seed, generals: SeatMap::filled(start.board().teams(), Tile::new(0, 0)) }
    }

    /// The hash of `game`, in which so many seats went `out_after_step`.
    pub(super) fn hash(&mut self, game: &Game, out_after_step: usize) -> u64 {
        let (board, size) = (game.board(), game.board().size());
        let living: Vec<Seat> = board.teams().seats().filter(|&seat| game.is_alive(seat)).collect();
        let winner = if let [only] = living[..] { Some(only) } else { None };
        let finished = living.len() + out_after_step == 1;
        let [width, height, seats] = [size.width(), size.height(), board.teams().seat_count()].map(|it| it as u64);

        let header = [width, height, seats, NOMINAL_CAP, board.turn().into(), code(winner), self.seed, finished.into()];
        let mut hash = header.into_iter().fold(OFFSET, feed);
        for (index, cell) in board.cells().as_slice().iter().enumerate() {
            if let (Terrain::General, Some(owner)) = (cell.terrain(), cell.owner()) {
                self.generals[owner] = size.tile_at(index);
            }
            let kind = cell.terrain() as u64 - Terrain::Plain as u64;
            hash = [kind, code(cell.owner()), cell.army() as u64].into_iter().fold(hash, feed);
        }
        let generals = self.generals.values().iter().map(|&tile| size.index(tile) as u64);
        generals.chain(board.teams().seats().map(|seat| game.is_alive(seat).into())).fold(hash, feed)
    }
}

/// Nobody is −1.
fn code(seat: Option<Seat>) -> u64 {
    seat.map_or(u64::MAX, |seat| seat.index() as u64)
}

fn feed(hash: u64, number: u64) -> u64 {
    // Nearly every number is one byte and seven zeros, each of which only multiplies.
    if number <= 0xFF {
        return (hash ^ number).wrapping_mul(const { PRIME.wrapping_pow(8) });
    }
    number.to_le_bytes().into_iter().fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}
