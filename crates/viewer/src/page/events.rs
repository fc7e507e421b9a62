//! The moments that the charts mark. They are read from the frames, which is all that a league file can be trusted for.

use generals_map::{Cell, Seat, Terrain};
use generals_replay::Frame;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Event {
    /// The first frame that shows it.
    frame: usize,
    kind: Kind,
    /// Who gained by it.
    by: Option<Seat>,
    /// Who lost by it.
    from: Option<Seat>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Build,
    Capture,
    Elimination,
}

impl Event {
    /// Whether a seat went out at `frame` uncaptured, which is how the engine ranks those left at a limit.
    pub(super) fn is_retirement_at(&self, frame: usize) -> bool {
        self.frame == frame && matches!(self.kind, Kind::Elimination) && self.by.is_none()
    }
}

/// What happened from `before` to `after`, which is the frame at index `frame`.
pub(super) fn between(before: &Frame, after: &Frame, frame: usize) -> Vec<Event> {
    let falls = |seat: Seat| after.scores[seat].eliminated && !before.scores[seat].eliminated;
    let captor = |seat| after.board[before.board.general(seat)?].owner().filter(|&owner| owner != seat);
    let fallen = after.board.teams().seats().filter(|&seat| falls(seat));
    let eliminations = fallen.map(|seat| Event { frame, kind: Kind::Elimination, by: captor(seat), from: Some(seat) });

    let are_allied = |one: Option<Seat>, other: Option<Seat>| {
        one.zip(other).is_some_and(|(one, other)| after.board.teams().together(one, other))
    };
    let castle_event = |(was, is): (&Cell, &Cell)| {
        if is.terrain() != Terrain::Castle || is.owner().is_none() {
            return None;
        }
        let (by, from) = (is.owner(), was.owner());
        match was.terrain() {
            Terrain::Plain => Some(Event { frame, kind: Kind::Build, by, from: None }),
            // The castles that come with a general are part of its fall, and an ally's are not captured.
            Terrain::Castle if !are_allied(by, from) && !from.is_some_and(falls) => {
                Some(Event { frame, kind: Kind::Capture, by, from })
            }
            _ => None,
        }
    };
    let cells = before.board.cells().as_slice().iter().zip(after.board.cells().as_slice());
    cells.filter_map(castle_event).chain(eliminations).collect()
}
