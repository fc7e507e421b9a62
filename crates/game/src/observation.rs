use generals_map::{Army, Board, Seat, SeatMap};

use crate::Receipt;

/// All that one seat is told about one turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observation {
    /// The board from this seat, with fog where it cannot see.
    pub board: Board,
    /// The public scoreboard.
    pub scores: SeatMap<Score>,
    /// What came of this seat's last action.
    pub receipt: Receipt,
    /// Whether this seat would fail the inactivity check as it stands.
    pub inactivity_warning: bool,
    /// The captures of generals so far, under releases that announce them.
    pub captures: Vec<Capture>,
}

impl Observation {
    /// An observation of `board` as it is. The scoreboard counts what the board shows.
    pub fn new(board: Board) -> Self {
        let scores = Score::tally(&board);
        Self { board, scores, receipt: Receipt::default(), inactivity_warning: false, captures: Vec::new() }
    }

    /// The seat that observes.
    pub fn seat(&self) -> Seat {
        self.board.viewer()
    }

    /// The turn observed.
    pub fn turn(&self) -> u32 {
        self.board.turn()
    }

    /// The observer's line of the scoreboard.
    pub fn my_score(&self) -> Score {
        self.scores.get(self.seat()).copied().unwrap_or_default()
    }

    /// The opponents still in the game, with their lines of the scoreboard.
    pub fn opponents(&self) -> impl Iterator<Item = (Seat, &Score)> + Clone {
        self.scores
            .entries()
            .filter(|&(seat, score)| !score.eliminated && !self.board.teams().together(seat, self.seat()))
    }
}

/// One seat's line of the scoreboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Score {
    /// The army on all of its tiles.
    pub army: Army,
    /// The number of its tiles.
    pub land: u32,
    /// Whether it is out of the game.
    pub eliminated: bool,
    /// Whether it is credited with a kill.
    pub has_kill: bool,
    /// After a surrender, the turns until its land passes to an ally or turns neutral.
    pub neutral_in: Option<u32>,
}

impl Score {
    /// The line of a seat in play.
    pub fn new(army: Army, land: u32) -> Self {
        Self { army, land, ..Self::default() }
    }

    /// The army and land of each seat on `board`. A seat without land counts as eliminated.
    pub(crate) fn tally(board: &Board) -> SeatMap<Self> {
        SeatMap::from_fn(board.teams(), |seat| {
            let owned = board.cells().as_slice().iter().filter(|cell| cell.owner() == Some(seat));
            let (army, land) = owned.fold((0, 0), |(army, land), cell| (army + cell.army(), land + 1));
            Self { eliminated: land == 0, ..Self::new(army, land) }
        })
    }
}

/// The announcement that a general fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Capture {
    /// The turn that the step produced.
    pub turn: u32,
    /// Who took it.
    pub captor: Seat,
    /// Whose it was.
    pub victim: Seat,
}
