use std::slice;

use generals_game::{Game, Rules, Score};
use generals_map::{Board, Seat, SeatMap};

use super::{Replay, Step};

/// A game at one turn, with nothing hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The board, which knows the turn.
    pub board: Board,
    /// The public scoreboard.
    pub scores: SeatMap<Score>,
}

impl Frame {
    /// The board in the fog of `seat`. A seat without land sees all of it, as a spectator does.
    pub fn seen_by(&self, seat: Seat) -> Board {
        Game::new(Rules::default(), self.board.clone()).observe(seat).board
    }

    fn of(game: &Game) -> Self {
        Self { board: game.board().clone(), scores: game.scores().clone() }
    }
}

/// The frames of a [`Replay`], from its start to its end.
#[derive(Clone, Debug)]
pub struct Frames<'a>(Source<'a>);

#[derive(Clone, Debug)]
enum Source<'a> {
    Recorded(slice::Iter<'a, Frame>),
    /// The game at the next frame, if there is one, and the steps that follow it.
    Played(Option<Box<Game>>, slice::Iter<'a, Step>),
}

impl Replay {
    /// Every frame: one more than there are steps. When a forfeit ends the game, the last two share a turn.
    pub fn frames(&self) -> Frames<'_> {
        Frames(match &self.recorded {
            Some(frames) => Source::Recorded(frames.iter()),
            None => Source::Played(Some(Box::new(Game::new(self.rules, self.start.clone()))), self.steps.iter()),
        })
    }

    /// The first frame of `turn`, if the game reached it. Takes O(turns × tiles).
    pub fn frame_at(&self, turn: u32) -> Option<Frame> {
        self.frames().find(|frame| frame.board.turn() == turn)
    }
}

impl Iterator for Frames<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        match &mut self.0 {
            Source::Recorded(frames) => frames.next().cloned(),
            Source::Played(next, steps) => {
                let mut game = next.take()?;
                let frame = Frame::of(&game);
                if let Some(step) = steps.next() {
                    game.referee(step.replies.values());
                    *next = Some(game);
                }
                Some(frame)
            }
        }
    }
}
