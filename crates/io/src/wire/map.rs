//! The map array: the width, the height, every tile's army, then every tile's code.

use generals_map::{Board, Cell, MapMatrix, Seat, Size, SizeError, Terrain, Tile};

const NEUTRAL: i64 = -1;
const MOUNTAIN: i64 = -2;
const FOG: i64 = -3;
const OBSTACLE: i64 = -4;
const LOOKOUT: i64 = -5;
const OBSERVATORY: i64 = -6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MapError {
    #[error("the map's length does not match its sides")]
    Length,
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("the map has lookouts or observatories")]
    Towers,
    #[error("the map has the unknown code {0}")]
    Code(i64),
}

pub(crate) fn write(board: &Board) -> Vec<i64> {
    let code = |cell: &Cell| match cell.terrain() {
        Terrain::Mountain => MOUNTAIN,
        Terrain::Fog => FOG,
        Terrain::Obstacle => OBSTACLE,
        _ => cell.owner().map_or(NEUTRAL, |seat| seat.index() as i64),
    };
    let (size, cells) = (board.size(), board.cells().as_slice());
    let sides = [size.width() as i64, size.height() as i64];
    sides.into_iter().chain(cells.iter().map(|cell| cell.army())).chain(cells.iter().map(code)).collect()
}

/// The array does not tell castles and generals from plain land, so neither do the cells.
pub(crate) fn read(array: &[i64]) -> Result<MapMatrix<Cell>, MapError> {
    let &[width @ (1..), height @ (1..), ref tiles @ ..] = array else { return Err(MapError::Length) };
    if width.checked_mul(height).and_then(|area| area.checked_mul(2)) != Some(tiles.len() as i64) {
        return Err(MapError::Length);
    }
    let size = Size::new(height as usize, width as usize)?;
    let (armies, codes) = tiles.split_at(size.area());
    let cells = armies.iter().zip(codes).map(|(&army, &code)| {
        Ok(match code {
            NEUTRAL => Cell::new(Terrain::Plain, None, army),
            MOUNTAIN => Cell::MOUNTAIN,
            FOG => Cell::EMPTY.fogged(),
            OBSTACLE => Cell::MOUNTAIN.fogged(),
            LOOKOUT | OBSERVATORY => return Err(MapError::Towers),
            _ => Cell::new(Terrain::Plain, Some(seat(code).ok_or(MapError::Code(code))?), army),
        })
    });
    MapMatrix::from_vec(size, cells.collect::<Result<_, _>>()?).ok_or(MapError::Length)
}

pub(crate) fn seat(number: i64) -> Option<Seat> {
    Seat::new(number.try_into().ok()?)
}

/// The tile that the protocol numbers `index`, if it is on the board.
pub(crate) fn tile(size: Size, index: i64) -> Option<Tile> {
    usize::try_from(index).ok().filter(|&index| index < size.area()).map(|index| size.tile_at(index))
}
