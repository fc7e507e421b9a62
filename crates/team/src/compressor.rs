use generals_map::{Size, Tile, TileSet};

use crate::digits::{BITS, Digits, push_digit, push_number, push_pair};
use crate::{DecodeError, EncodeError};

/// The first digit of a set says which form follows.
const RUNS: u32 = 0;
const BITMAP: u32 = 1;

/// Writes tiles of one board in a few characters, and reads them back.
///
/// A tile takes two. A set takes the shorter of two forms: about two characters for each unbroken stretch of a row, or
/// one for every six tiles from its first to its last.
///
/// ```
/// use generals_map::{Size, Tile, TileSet};
/// use generals_team::TileCompressor;
///
/// let compressor = TileCompressor::new(Size::new(25, 25)?);
/// let block: TileSet = (0..25).map(|index| Tile::new(10 + index / 5, 10 + index % 5)).collect();
/// let text = compressor.compress_set(&block)?;
/// assert_eq!((text.len(), compressor.decompress_set(&text)?), (12, block));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileCompressor {
    size: Size,
}

impl TileCompressor {
    /// A compressor for boards of `size`.
    pub fn new(size: Size) -> Self {
        Self { size }
    }

    /// The two characters of `tile`.
    ///
    /// # Errors
    ///
    /// If it is off the board.
    pub fn compress(self, tile: Tile) -> Result<String, EncodeError> {
        let mut text = String::new();
        push_pair(&mut text, self.index(tile)?);
        Ok(text)
    }

    /// The tile that [`compress`](Self::compress) wrote as `text`.
    ///
    /// # Errors
    ///
    /// If the text is not that of a tile on the board.
    pub fn decompress(self, text: &str) -> Result<Tile, DecodeError> {
        let mut digits = Digits::new(text);
        let tile = self.read(&mut digits)?;
        digits.finish(tile)
    }

    /// The text of `tiles`. Takes O(tiles on the board).
    ///
    /// # Errors
    ///
    /// If one is off the board.
    pub fn compress_set(self, tiles: &TileSet) -> Result<String, EncodeError> {
        let indices = tiles.iter().map(|tile| self.index(tile)).collect::<Result<Vec<u32>, _>>()?;
        let runs = as_runs(&indices);
        Ok(as_bitmap(&indices).filter(|bitmap| bitmap.len() < runs.len()).unwrap_or(runs))
    }

    /// The set that [`compress_set`](Self::compress_set) wrote as `text`.
    ///
    /// # Errors
    ///
    /// If the text is not that of a set on the board.
    pub fn decompress_set(self, text: &str) -> Result<TileSet, DecodeError> {
        self.read_set(&mut Digits::new(text))
    }

    pub(crate) fn read(self, digits: &mut Digits<'_>) -> Result<Tile, DecodeError> {
        self.tile_at(digits.pair()?.into())
    }

    /// Takes all the digits that are left.
    pub(crate) fn read_set(self, digits: &mut Digits<'_>) -> Result<TileSet, DecodeError> {
        let mut tiles = TileSet::new();
        let mut add = |index: u64| self.tile_at(index).map(|tile| tiles.extend([tile]));
        match digits.digit()? {
            RUNS => {
                let mut end = 0;
                while !digits.is_empty() {
                    let start = end + u64::from(digits.number()?);
                    end = start + 1 + u64::from(digits.number()?);
                    (start..end).try_for_each(&mut add)?;
                }
            }
            BITMAP => {
                let mut start = u64::from(digits.pair()?);
                while !digits.is_empty() {
                    let digit = digits.digit()?;
                    (0..BITS as u64).filter(|bit| digit >> bit & 1 == 1).try_for_each(|bit| add(start + bit))?;
                    start += BITS as u64;
                }
            }
            _ => return Err(DecodeError::Malformed),
        }
        Ok(tiles)
    }

    fn index(self, tile: Tile) -> Result<u32, EncodeError> {
        if self.size.contains(tile) { Ok(self.size.index(tile) as u32) } else { Err(EncodeError::OffBoard(tile)) }
    }

    fn tile_at(self, index: u64) -> Result<Tile, DecodeError> {
        (index < self.size.area() as u64).then(|| self.size.tile_at(index as usize)).ok_or(DecodeError::OffBoard)
    }
}

/// For each run of the rising `indices`, the gap before it and its length less one.
fn as_runs(indices: &[u32]) -> String {
    let (mut text, mut end) = (String::new(), 0);
    push_digit(&mut text, RUNS);
    for run in indices.chunk_by(|&index, &next| index + 1 == next) {
        push_number(&mut text, run[0] - end);
        push_number(&mut text, run.len() as u32 - 1);
        end = run[0] + run.len() as u32;
    }
    text
}

/// The first of the rising `indices`, then a bit for every tile from there to the last.
fn as_bitmap(indices: &[u32]) -> Option<String> {
    let (&first, &last) = indices.first().zip(indices.last())?;
    let mut bitmap = vec![0; (last - first) as usize / BITS + 1];
    for offset in indices.iter().map(|index| (index - first) as usize) {
        bitmap[offset / BITS] |= 1 << (offset % BITS);
    }
    let mut text = String::new();
    push_digit(&mut text, BITMAP);
    push_pair(&mut text, first);
    for digit in bitmap {
        push_digit(&mut text, digit);
    }
    Some(text)
}
