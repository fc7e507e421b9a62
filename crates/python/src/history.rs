//! One seat's observations of one game, as they are pickled. A tracker is restored by showing them to it again.

use generals_game::{Capture, Rules};
use generals_map::{Army, Board, Cell, Seat, SeatMap, Size, Teams, Terrain, Tile};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arguments::refuse;
use crate::observation::Observation;

const FORMAT: &str = "generals-observations";
const VERSION: u64 = 1;

pub(crate) struct History {
    saved: Saved,
    pub(crate) last: Observation,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    format: String,
    version: u64,
    rules: Rules,
    shape: (usize, usize),
    teams: Teams,
    seat: Seat,
    turns: Vec<Change>,
}

/// An observation, with only the cells that differ from the one before. The first differs from an empty board.
#[derive(Serialize, Deserialize)]
struct Change {
    turn: u32,
    /// Each with the code of its terrain.
    cells: Vec<(Tile, u8, Option<Seat>, Army)>,
    /// The fields of each score, of the receipt and of each [`Capture`], in order.
    scores: SeatMap<(Army, u32, bool, bool, Option<u32>)>,
    receipt: (Option<bool>, Option<bool>),
    captures: Vec<(u32, Seat, Seat)>,
    inactivity_warning: bool,
}

impl History {
    pub(crate) fn of(first: &Observation) -> Self {
        let board = &first.seen.board;
        let (size, teams, seat) = (board.size(), *board.teams(), board.viewer());
        let turns = vec![Change::between(&Board::empty(size, teams), &first.seen)];
        let saved = Saved {
            format: FORMAT.to_owned(),
            version: VERSION,
            rules: first.rules,
            shape: (size.height(), size.width()),
            teams,
            seat,
            turns,
        };
        Self { saved, last: first.showing(board) }
    }

    pub(crate) fn is_continued_by(&self, next: &Observation) -> bool {
        self.last.info() == next.info() && self.last.seen.turn() <= next.seen.turn()
    }

    /// Adds an observation that continues it.
    pub(crate) fn push(&mut self, next: &Observation) {
        self.saved.turns.push(Change::between(&self.last.seen.board, &next.seen));
        self.last = next.showing(&next.seen.board);
    }

    pub(crate) fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.saved).map_err(refuse)
    }

    /// Reads a history, and calls `show` with each of its observations.
    pub(crate) fn from_json(text: &str, mut show: impl FnMut(&Observation) -> PyResult<()>) -> PyResult<Self> {
        let broken =
            |cause: &dyn std::fmt::Display| refuse(format_args!("the saved observations are damaged: {cause}"));
        let header: generals_files::Header = serde_json::from_str(text).map_err(|error| broken(&error))?;
        header.expect(FORMAT, VERSION).map_err(refuse)?;
        let saved: Saved = serde_json::from_str(text).map_err(|error| broken(&error))?;
        let mut board = Board::empty(Size::new(saved.shape.0, saved.shape.1).map_err(refuse)?, saved.teams);
        board.set_viewer(saved.seat);
        let mut last = Observation::new(generals_game::Observation::new(board), saved.rules);
        for change in &saved.turns {
            change.apply(&mut last.seen).ok_or_else(|| broken(&format_args!("turn {} fits no board", change.turn)))?;
            show(&last)?;
        }
        Ok(Self { saved, last })
    }
}

impl Change {
    fn between(before: &Board, now: &generals_game::Observation) -> Self {
        let changed = now.board.cells().entries().filter(|&(tile, &cell)| cell != before[tile]);
        Self {
            turn: now.turn(),
            cells: changed.map(|(tile, cell)| (tile, cell.terrain() as u8, cell.owner(), cell.army())).collect(),
            scores: now.scores.map(|it| (it.army, it.land, it.eliminated, it.has_kill, it.neutral_in)),
            receipt: (now.receipt.move_executed, now.receipt.build_executed),
            captures: now.captures.iter().map(|it| (it.turn, it.captor, it.victim)).collect(),
            inactivity_warning: now.inactivity_warning,
        }
    }

    fn apply(&self, seen: &mut generals_game::Observation) -> Option<()> {
        for &(tile, terrain, owner, army) in &self.cells {
            seen.board.cells().get(tile).filter(|_| owner.is_none_or(|owner| seen.board.teams().contains(owner)))?;
            seen.board[tile] = Cell::new(Terrain::from_code(terrain)?, owner, army);
        }
        for (seat, score) in seen.scores.entries_mut() {
            (score.army, score.land, score.eliminated, score.has_kill, score.neutral_in) = *self.scores.get(seat)?;
        }
        seen.board.set_turn(self.turn);
        (seen.receipt.move_executed, seen.receipt.build_executed) = self.receipt;
        seen.captures = self.captures.iter().map(|&(turn, captor, victim)| Capture { turn, captor, victim }).collect();
        seen.inactivity_warning = self.inactivity_warning;
        Some(())
    }
}
