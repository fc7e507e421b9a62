//! The evaluation of the boards that the bot imagines.

use generals_eval::{Chances, Evaluator, Position, Sightings};
use generals_map::Board;

use crate::Situation;

/// The evaluation of a board: the log odds of our expected league score, taken as a chance.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    pub(super) whole: f32,
    /// Without the network.
    pub(super) table: f32,
    /// The chance of winning itself. With more than two sides it is lower than the score.
    pub(super) win: f32,
}

/// An evaluator that knows the scoreboard, and who has seen which general.
pub(super) struct Rater<'a> {
    situation: &'a Situation<'a>,
    evaluator: &'a mut Evaluator,
    sightings: Sightings,
}

impl<'a> Rater<'a> {
    pub(super) fn new(situation: &'a Situation<'a>, evaluator: &'a mut Evaluator) -> Self {
        let (us, mut sightings) = (situation.board().viewer(), Sightings::default());
        for opponent in situation.belief().opponents() {
            if opponent.general().is_some() {
                sightings.add(us, opponent.seat());
            }
            if opponent.has_seen_our_general() {
                sightings.add(opponent.seat(), us);
            }
        }
        Self { situation, evaluator, sightings }
    }

    pub(super) fn rate(&mut self, board: &Board) -> Standing {
        let position = Position::new(board, self.situation.rules()).with_scores(&self.situation.observation().scores);
        let trace = self.evaluator.trace(&position.with_sightings(self.sightings));
        let log_odds = |chances: &Chances| 2.0 * chances.score(board.viewer()).clamp(-0.999_99, 0.999_99).atanh();
        let win = trace.chances().win(board.viewer());
        Standing { whole: log_odds(trace.chances()), table: log_odds(trace.table_chances()), win }
    }
}
