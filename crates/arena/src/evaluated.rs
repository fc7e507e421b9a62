//! Who was winning a recorded game, turn by turn.

use generals_eval::{Evaluator, Position, Sightings, Trace};
use generals_replay::{Frame, Replay};

/// The first [frame](Replay::frames) of `replay` with its evaluation, and then one in every `stride`.
///
/// Takes O(turns × tiles × sides).
pub fn evaluated_frames(
    replay: &Replay,
    stride: usize,
    evaluator: &mut Evaluator,
) -> impl Iterator<Item = (Frame, Trace)> {
    let watched = replay.frames().scan(Sightings::default(), |sightings, frame| {
        sightings.watch(&frame.board);
        Some((frame, *sightings))
    });
    watched.step_by(stride.max(1)).map(|(frame, sightings)| {
        let position = Position::new(&frame.board, replay.rules()).with_scores(&frame.scores);
        let trace = evaluator.trace(&position.with_sightings(sightings));
        (frame, trace)
    })
}
