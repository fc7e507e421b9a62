//! Who was winning a recorded game, turn by turn.

use generals_eval::{Evaluator, Position, Sightings, Trace};

use crate::{Frame, Replay};

impl Replay {
    /// Every [frame](Self::frames) with its evaluation. Takes O(turns × tiles × sides).
    pub fn outlook(&self, evaluator: &mut Evaluator) -> impl Iterator<Item = (Frame, Trace)> {
        self.outlook_every(1, evaluator)
    }

    /// The first frame with its evaluation, and then one in every `stride`.
    pub fn outlook_every(&self, stride: usize, evaluator: &mut Evaluator) -> impl Iterator<Item = (Frame, Trace)> {
        let watched = self.frames().scan(Sightings::default(), |sightings, frame| {
            sightings.watch(&frame.board);
            Some((frame, *sightings))
        });
        watched.step_by(stride.max(1)).map(|(frame, sightings)| {
            let position = Position::new(&frame.board, self.rules()).with_scores(&frame.scores);
            let trace = evaluator.trace(&position.with_sightings(sightings));
            (frame, trace)
        })
    }
}
