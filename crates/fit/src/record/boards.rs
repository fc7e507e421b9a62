//! Keeps the true boards of a game.

use generals_eval::{Evaluator, Position, Sightings, Trace};
use generals_game::{Game, Scoring};

use super::{Boards, BySide, Example, Snapshot};

/// The turns between the boards that are kept.
pub(crate) const STRIDE: u32 = 2;

pub(super) struct BoardRecorder {
    evaluator: Evaluator,
    sightings: Sightings,
    boards: Vec<Snapshot>,
    /// The chance of the side that leads on the last of them.
    pub(super) best_chance: f32,
}

impl BoardRecorder {
    pub(super) fn new(evaluator: Evaluator) -> Self {
        Self { evaluator, sightings: Sightings::default(), boards: Vec::new(), best_chance: 0.0 }
    }

    pub(super) fn watch(&mut self, game: &Game, is_kept: bool) {
        self.sightings.watch(game.board());
        if is_kept {
            let trace = self.evaluator.trace(&Position::of(game).with_sightings(self.sightings));
            let terms = self.evaluator.weights().layout().terms().len();
            self.best_chance = trace.sides().iter().map(|side| trace.chances().win(side.seat())).fold(0.0, f32::max);
            self.boards.extend((trace.sides().len() > 1).then(|| Snapshot::of(&trace, game, terms)));
        }
    }

    /// Notes that what comes next does not follow from the last board.
    pub(super) fn cut(&mut self) {
        self.boards.last_mut().into_iter().for_each(|last| last.is_cut = true);
    }

    pub(super) fn finish(mut self, game: &Game, may_stop: bool) -> Boards {
        let (teams, mut result) = (game.board().teams(), BySide::default());
        if game.outcome().is_none() || teams.seats().any(|seat| game.misses(seat) > 0) {
            self.cut();
        }
        if let Some(winner) = game.outcome().and_then(|outcome| outcome.winner) {
            result[teams.captain(winner).index()] = 1.0;
        } else if let Some(last) = self.boards.last() {
            result = last.by_side(&vec![1.0 / last.sides.len() as f32; last.sides.len()]);
        }
        let is_placed = game.rules().scoring == Scoring::Placement && !teams.has_allies();
        Boards { snapshots: self.boards, result, placed_seats: is_placed.then_some(teams.seat_count() as u8), may_stop }
    }
}

impl Snapshot {
    /// The first `terms` of `trace` are the table's, and the last is the network's.
    fn of(trace: &Trace, game: &Game, terms: usize) -> Self {
        let places: Vec<usize> = (0..trace.sides().len()).collect();
        let added = |values: &[f32]| {
            let parts = trace.weights().zip(&values[..values.len() - 1]).skip(terms);
            parts.map(|((_, weight), value)| weight * value).sum()
        };
        Self {
            example: Example::new(trace.regime(), game.turn(), trace.features(), &places),
            sides: trace.sides().iter().map(|side| side.seat().index() as u8).collect(),
            killers: game.scores().entries().map(|(seat, score)| u16::from(score.has_kill) << seat.index()).sum(),
            added: trace.sides().iter().map(|side| added(side.values())).collect(),
            is_cut: false,
        }
    }
}
