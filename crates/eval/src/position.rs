use generals_game::{Game, Rules, Score};
use generals_map::{Board, Seat, SeatMap};

use crate::Sightings;

/// What is evaluated: a board with nothing hidden, and what the board alone does not tell.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub(crate) board: &'a Board,
    pub(crate) rules: &'a Rules,
    pub(crate) sightings: Sightings,
    scores: Option<&'a SeatMap<Score>>,
}

impl<'a> Position<'a> {
    /// A position in which every seat with a general is playing, and none has a kill or has seen another's general.
    pub fn new(board: &'a Board, rules: &'a Rules) -> Self {
        Self { board, rules, sightings: Sightings::default(), scores: None }
    }

    /// The position of `game`, with its scoreboard.
    pub fn of(game: &'a Game) -> Self {
        Self::new(game.board(), game.rules()).with_scores(game.scores())
    }

    /// Takes from the scoreboard who has surrendered, and who has a kill.
    #[must_use]
    pub fn with_scores(self, scores: &'a SeatMap<Score>) -> Self {
        Self { scores: Some(scores), ..self }
    }

    /// Says who has seen which general.
    #[must_use]
    pub fn with_sightings(self, sightings: Sightings) -> Self {
        Self { sightings, ..self }
    }

    /// The board.
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The rules.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    pub(crate) fn score(&self, seat: Seat) -> Score {
        self.scores.and_then(|scores| scores.get(seat)).copied().unwrap_or_default()
    }
}
