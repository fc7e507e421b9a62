//! Walking through a game: by its boards, or by the whole state of its engine.

use std::slice;

use generals_game::{Game, Position, Rules, Score};
use generals_map::{Board, Seat, SeatMap};

use crate::recorded_frames::RecordedBoards;
use crate::verify::Evidence;
use crate::{Replay, Step};

/// A game at one turn, with nothing hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The board, which knows the turn.
    pub board: Board,
    /// The public scoreboard.
    pub scores: SeatMap<Score>,
    rules: Rules,
}

impl Frame {
    /// The board in the fog of `seat`, under the game's rules. In release 0.7 a seat that is out sees all of it.
    pub fn seen_by(&self, seat: Seat) -> Board {
        self.resumed().observe(seat).board
    }

    /// The frame with its game's rules, from which play can go on.
    pub fn position(&self) -> Position {
        Position::new(self.board.clone(), self.rules, self.scores.clone())
    }

    fn resumed(&self) -> Game {
        Game::resume(self.rules, self.board.clone(), &self.scores)
    }

    fn of(game: &Game) -> Self {
        Self { board: game.board().clone(), scores: game.scores().clone(), rules: *game.rules() }
    }

    fn next_on(boards: &mut RecordedBoards<'_>, rules: Rules) -> Option<Self> {
        boards.next().map(|(board, scores)| Self { board, scores, rules })
    }
}

/// The frames of a [`Replay`], from its start to its end.
#[derive(Clone, Debug)]
pub struct Frames<'a>(FrameSource<'a>);

#[derive(Clone, Debug)]
enum FrameSource<'a> {
    Recorded(RecordedBoards<'a>, Rules),
    Played(Box<Playback<'a>>),
}

/// A [`Replay`] in the engine, a turn at a time.
///
/// ```
/// # use generals_replay::Replay;
/// # use generals_map::Seat;
/// # let path = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/hosted/duel-forfeit.replay"));
/// let replay = Replay::load(path)?;
/// let mut playback = replay.playback();
/// while let Some((game, Some(step))) = playback.next_turn() {
///     let (seen, did) = (game.observe(Seat::A), step.replies()[Seat::A].action());
///     assert!(did.as_move().is_none_or(|mv| seen.board.is_mine(mv.from)));
/// }
/// # Ok::<(), generals_replay::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    game: Game,
    steps: slice::Iter<'a, Step>,
    /// The step that follows the frame last given.
    pending: Option<&'a Step>,
    is_over: bool,
    /// The recorded frames after the game's, if there are any.
    boards: Option<RecordedBoards<'a>>,
}

impl Replay {
    /// Every frame: one more than there are steps. When a forfeit ends the game, the last two share a turn.
    pub fn frames(&self) -> Frames<'_> {
        Frames(match self.boards() {
            Some(boards) => FrameSource::Recorded(boards, self.rules),
            None => FrameSource::Played(Box::new(self.playback())),
        })
    }

    /// The first frame of `turn`, if the game reached it. Takes O(turns × tiles).
    pub fn frame_at(&self, turn: u32) -> Option<Frame> {
        self.frames().find(|frame| frame.board.turn() == turn)
    }

    /// The game at each of the [frames](Self::frames), from which to take what any seat was told.
    pub fn playback(&self) -> Playback<'_> {
        let mut boards = self.boards();
        boards.as_mut().and_then(Iterator::next);
        Playback { game: self.game(), steps: self.steps.iter(), pending: None, is_over: false, boards }
    }

    fn boards(&self) -> Option<RecordedBoards<'_>> {
        if let Evidence::Frames(frames) = &self.evidence { Some(frames.boards(&self.start)) } else { None }
    }
}

impl<'a> Playback<'a> {
    /// The game at the next frame, and the step that follows it. The last frame has none.
    pub fn next_turn(&mut self) -> Option<(&Game, Option<&'a Step>)> {
        if self.is_over {
            return None;
        }
        if let Some(step) = self.pending {
            self.play(step);
        }
        self.pending = self.steps.next();
        self.is_over = self.pending.is_none();
        Some((&self.game, self.pending))
    }

    fn play(&mut self, step: &Step) {
        step.play(&mut self.game);
        // A league file may be of another release than it is taken for, and its frames are the truth.
        let recorded = self.boards.as_mut().and_then(|boards| Frame::next_on(boards, *self.game.rules()));
        if let Some(frame) = recorded.filter(|frame| frame.board != *self.game.board()) {
            self.game = frame.resumed();
        }
    }
}

impl Iterator for Frames<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        match &mut self.0 {
            FrameSource::Recorded(boards, rules) => Frame::next_on(boards, *rules),
            FrameSource::Played(playback) => playback.next_turn().map(|(game, _)| Frame::of(game)),
        }
    }
}
