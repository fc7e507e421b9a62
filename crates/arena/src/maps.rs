use std::path::{Path, PathBuf};
use std::sync::Arc;

use generals_game::Variant;
use generals_map::{Board, Grids, PositionError, Seat, Teams};

use crate::files::{self, Line, Lines};
use crate::{FileError, replay};

/// Starting boards from a file. They are played in order, and again from the first when they run out.
#[derive(Clone, Debug)]
pub struct Maps {
    path: PathBuf,
    /// At least one, all with the same teams.
    boards: Arc<[Board]>,
}

impl Maps {
    /// Reads the league's maps, a JSON object on each line, or one text position.
    ///
    /// # Errors
    ///
    /// At the first line that is not a map without fog, with a general for each seat, and as many seats as the first.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let mut lines = Lines::open(path)?;
        let first = lines.next().ok_or_else(|| FileError::new(path, "the file holds no map"))??;
        if !first.bytes().starts_with(b"{") {
            return Ok(Self { path: path.to_owned(), boards: [read_position(path)?].into() });
        }
        let mut boards = vec![read_map(&first)?];
        let expected = boards[0].teams().seat_count();
        for line in lines {
            let line = line?;
            let board = read_map(&line)?;
            let found = board.teams().seat_count();
            if found != expected {
                return Err(line.error(format!("this map has {found} seats, but the first has {expected}")));
            }
            boards.push(board);
        }
        Ok(Self { path: path.to_owned(), boards: boards.into() })
    }

    /// The boards, in the order of the file.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub(crate) fn get(&self, index: u64) -> &Board {
        &self.boards[(index % self.boards.len() as u64) as usize]
    }

    /// The same for the same maps, however their file is named or saved.
    pub(crate) fn checksum(&self) -> u32 {
        let words = self.boards.iter().flat_map(|board| [replay::checksum(board), board.turn()]);
        replay::checksum_of_words(words)
    }

    pub(crate) fn check(&self, variant: Variant, max_turns: u32) -> Result<(), FileError> {
        let first = self.get(0);
        let (found, expected) = (first.teams().seat_count(), variant.seat_count());
        let fault = if found != expected {
            format!("the maps have {found} seats, but the variant {variant} has {expected}")
        } else if first.turn() >= max_turns {
            format!("the position is at turn {}, but the game stops at turn {max_turns}", first.turn())
        } else {
            return Ok(());
        };
        Err(FileError::new(&self.path, fault))
    }
}

fn read_map(line: &Line<'_>) -> Result<Board, FileError> {
    let grids: Grids = line.json()?;
    let teams = Teams::solo(grids.seat_count()).map_err(|error| line.error(error))?;
    let board = grids.to_board(teams, Seat::A).map_err(|error| line.error(error))?;
    playable(board).map_err(|fault| line.error(fault))
}

fn read_position(path: &Path) -> Result<Board, FileError> {
    let on_line = |error: PositionError| FileError::new(path, error.fault).on_line(error.line);
    playable(files::read_text(path)?.parse().map_err(on_line)?).map_err(|fault| FileError::new(path, fault))
}

fn playable(mut board: Board) -> Result<Board, String> {
    if let Some(tile) = board.tiles_where(|cell| !cell.terrain().is_visible()).iter().next() {
        return Err(format!("a game cannot start from a board with fog, as at {tile}"));
    }
    if let Some(seat) = board.teams().seats().find(|&seat| board.general(seat).is_none()) {
        return Err(format!("seat {seat} has no general"));
    }
    if board.teams().seats().all(|seat| board.teams().together(seat, Seat::A)) {
        return Err("every seat is on one team".to_owned());
    }
    board.set_viewer(Seat::A);
    Ok(board)
}
