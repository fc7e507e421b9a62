//! Recorded frames, each kept as its difference from the one before.

use std::slice;

use generals_game::{MAX_TURNS, Score};
use generals_map::{Army, Board, Cell, Grids, MAX_SEATS, MapMatrix, Seat, SeatMap, Size, Teams, Terrain, Tile};
use serde::{Deserialize, Deserializer};

use crate::checksum;
use crate::list::{self, List, Seats, Tiles};
use crate::seat_status::SeatStatus;

/// Over twice what the longest game on the league's largest map has, and 128 MiB of memory.
const MAX_CHANGES: usize = 16 << 20;

/// The frames of a game. The first is kept as its difference from empty land.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RecordedFrames {
    pub(crate) diffs: Vec<FrameDiff>,
    size: Option<Size>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FrameDiff {
    pub(crate) turn: u32,
    pub(crate) checksum: u32,
    pub(crate) standings: Box<[SeatStatus]>,
    changes: Box<[Change]>,
}

/// A tile and its cell, in half the space that the two would take.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Change {
    tile: Tile,
    terrain: Terrain,
    owner: Option<Seat>,
    army: i32,
}

/// The board and scoreboard of each of the [`RecordedFrames`].
#[derive(Clone, Debug)]
pub(crate) struct RecordedBoards<'a> {
    board: Board,
    diffs: slice::Iter<'a, FrameDiff>,
}

impl RecordedFrames {
    /// The frames, on a board with the size and teams of `like`.
    pub(crate) fn boards(&self, like: &Board) -> RecordedBoards<'_> {
        RecordedBoards { board: Board::empty(like.size(), *like.teams()), diffs: self.diffs.iter() }
    }

    /// The first board, if every frame is one of a game of `teams`.
    pub(crate) fn start(&self, teams: Teams) -> Result<Board, String> {
        for FrameDiff { turn, changes, .. } in &self.diffs {
            if let Some(seat) = changes.iter().filter_map(|change| change.owner).find(|&seat| !teams.contains(seat)) {
                return Err(format!("turn {turn}: seat {seat} is not among the game's {} seats", teams.seat_count()));
            }
        }
        let first = self.size.and_then(|size| self.boards(&Board::empty(size, teams)).next());
        first.map(|(board, _)| board).ok_or_else(|| "there are 0 frames".to_owned())
    }
}

impl Iterator for RecordedBoards<'_> {
    type Item = (Board, SeatMap<Score>);

    fn next(&mut self) -> Option<Self::Item> {
        let diff = self.diffs.next()?;
        self.board.set_turn(diff.turn);
        for &Change { tile, terrain, owner, army } in &diff.changes {
            self.board[tile] = Cell::new(terrain, owner, army.into());
        }
        Some((self.board.clone(), SeatStatus::scores(&diff.standings, &self.board)))
    }
}

#[derive(Deserialize)]
struct RecordedFrame {
    turn: u32,
    type_grid: Option<MapMatrix<u8>>,
    owner_grid: Option<MapMatrix<u8>>,
    army_grid: Option<MapMatrix<Army>>,
    /// The index, type, owner and army of each tile that differs from the frame before.
    grid_delta: Option<List<(usize, u8, u8, Army), Tiles>>,
    #[serde(default)]
    eliminated: List<bool, Seats>,
    #[serde(default)]
    kills: List<u32, Seats>,
    #[serde(default)]
    neutralize_in: List<i64, Seats>,
}

impl<'de> Deserialize<'de> for RecordedFrames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut builder = FramesBuilder::default();
        list::for_each(deserializer, |frame: RecordedFrame| {
            let turn = frame.turn;
            builder.add(frame).map_err(|fault| format!("turn {turn}: {fault}"))
        })?;
        Ok(builder.frames)
    }
}

/// Collects frames as they are read.
#[derive(Default)]
struct FramesBuilder {
    frames: RecordedFrames,
    last: Option<(Grids, Board)>,
    change_count: usize,
}

impl FramesBuilder {
    fn add(&mut self, mut frame: RecordedFrame) -> Result<(), String> {
        if self.frames.diffs.len() > MAX_TURNS as usize {
            return Err(format!("the game is past the limit of {MAX_TURNS} turns"));
        }
        let (earlier_grids, before) = self.last.take().unzip();
        let grids = frame.take_grids(earlier_grids)?;
        // The players may come later in the file, so any seat is allowed for now.
        let teams = Teams::solo(MAX_SEATS).map_err(|error| error.to_string())?;
        let board = grids.to_board(teams, Seat::A).map_err(|error| error.to_string())?;
        let before = before.unwrap_or_else(|| Board::empty(board.size(), teams));
        if board.size() != before.size() {
            return Err(format!("the board changes from {} to {}", before.size(), board.size()));
        }
        let changes = changes(&before, &board);
        self.change_count += changes.len();
        if self.change_count > MAX_CHANGES {
            return Err(format!("the frames are past the limit of {MAX_CHANGES} changes of a tile"));
        }
        self.frames.size = Some(board.size());
        self.frames.diffs.push(FrameDiff {
            turn: frame.turn,
            checksum: checksum(&board),
            standings: frame.standings(),
            changes,
        });
        self.last = Some((grids, board));
        Ok(())
    }
}

fn changes(before: &Board, after: &Board) -> Box<[Change]> {
    let cells = after.cells().as_slice().iter().zip(before.cells().as_slice()).enumerate();
    let change = |(index, (cell, _)): (usize, (&Cell, &Cell))| Change {
        tile: after.size().tile_at(index),
        terrain: cell.terrain(),
        owner: cell.owner(),
        army: cell.army() as i32,
    };
    cells.filter(|(_, (is, was))| is != was).map(change).collect()
}

impl RecordedFrame {
    fn take_grids(&mut self, earlier: Option<Grids>) -> Result<Grids, String> {
        if let (Some(type_grid), Some(owner_grid), Some(army_grid)) =
            (self.type_grid.take(), self.owner_grid.take(), self.army_grid.take())
        {
            return Ok(Grids { type_grid, owner_grid, army_grid });
        }
        let delta = self.grid_delta.as_deref().ok_or("the frame has neither its three grids nor a `grid_delta`")?;
        let mut grids = earlier.ok_or("the first frame has no grids")?;
        let size = grids.type_grid.size();
        for &(index, terrain, owner, army) in delta {
            let tile = size.tile_numbered(index).ok_or_else(|| format!("tile {index} is off the board of {size}"))?;
            (grids.type_grid[tile], grids.owner_grid[tile], grids.army_grid[tile]) = (terrain, owner, army);
        }
        Ok(grids)
    }

    fn standings(&self) -> Box<[SeatStatus]> {
        let standing = |seat: usize| SeatStatus {
            eliminated: self.eliminated.get(seat) == Some(&true),
            has_kill: self.kills.get(seat).is_some_and(|&kills| kills > 0),
            neutral_in: self.neutralize_in.get(seat).and_then(|&turns| turns.try_into().ok()),
        };
        (0..self.eliminated.len().max(self.kills.len()).max(self.neutralize_in.len())).map(standing).collect()
    }
}
