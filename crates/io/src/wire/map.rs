//! The map array: the width, the height, then blocks with a number for every tile. The first three hold armies, codes
//! and the limits of tunnels. Older servers send only two, and the site may add more.

use generals_map::{Cell, MapMatrix, Seat, Size, SizeError, Terrain, Tile};

const NEUTRAL: i64 = -1;
const MOUNTAIN: i64 = -2;
const FOG: i64 = -3;
const OBSTACLE: i64 = -4;
const LOOKOUT: i64 = -5;
const OBSERVATORY: i64 = -6;
const NO_TUNNEL: i64 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MapError {
    #[error("the map's length does not match its sides")]
    Length,
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("the map has lookouts or observatories")]
    Towers,
    #[error("the map has tunnels")]
    Tunnels,
    #[error("the map has the unknown code {0}")]
    Code(i64),
}

/// Every block after the second is zeros.
#[cfg(feature = "server")]
pub(crate) fn write(board: &generals_map::Board, blocks: u8) -> Vec<i64> {
    let code = |cell: &Cell| match cell.terrain() {
        Terrain::Mountain => MOUNTAIN,
        Terrain::Fog => FOG,
        Terrain::Obstacle => OBSTACLE,
        _ => cell.owner().map_or(NEUTRAL, |seat| seat.index() as i64),
    };
    let (size, cells) = (board.size(), board.cells().as_slice());
    let sides = [size.width() as i64, size.height() as i64];
    let (armies, codes) = (cells.iter().map(|cell| cell.army()), cells.iter().map(code));
    let further = std::iter::repeat_n(0, usize::from(blocks.saturating_sub(2)) * size.area());
    sides.into_iter().chain(armies).chain(codes).chain(further).collect()
}

/// The array does not tell castles and generals from plain land, so neither do the cells.
pub(crate) fn read(array: &[i64]) -> Result<MapMatrix<Cell>, MapError> {
    let &[width @ (1..), height @ (1..), ref tiles @ ..] = array else { return Err(MapError::Length) };
    let area = width.checked_mul(height).and_then(|area| usize::try_from(area).ok());
    let mut blocks = tiles.chunks_exact(area.ok_or(MapError::Length)?);
    let (Some(armies), Some(codes), []) = (blocks.next(), blocks.next(), blocks.remainder()) else {
        return Err(MapError::Length);
    };
    let size = Size::new(height as usize, width as usize)?;
    if blocks.next().is_some_and(|limits| limits.iter().any(|&limit| limit != NO_TUNNEL)) {
        return Err(MapError::Tunnels);
    }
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
    size.tile_numbered(index.try_into().ok()?)
}
