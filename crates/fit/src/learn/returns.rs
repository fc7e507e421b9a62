//! What followed each board of a game: a blend of the later evaluations and the result, as in TD(λ).

use super::{Outcome, scores};
use crate::record::{Boards, BySide, Choice, STRIDE};

/// The turns over which a choice's gain is taken. More would add more luck than they would correct the evaluation.
const CHOICE_HORIZON: f32 = 12.0;
/// The turns that the stated chance of winning looks ahead.
const CHANCE_HORIZON: f32 = 150.0;

/// For each board of `game`, a blend of the later `values` and the `result` that looks about `horizon` turns ahead.
pub(super) fn returns(game: &Boards, values: &[BySide], result: BySide, horizon: f32) -> Vec<BySide> {
    let (mut later, mut returns) = (result, values.to_vec());
    for ((board, value), own) in game.snapshots.iter().zip(values).zip(&mut returns).rev() {
        if board.is_cut {
            later = *value;
        }
        *own = later;
        for (later, value) in later.iter_mut().zip(value) {
            *later += (value - *later) * STRIDE as f32 / horizon;
        }
    }
    returns
}

/// For each board of a game: its turn, each side's gain from there, and its chance.
#[derive(Debug)]
pub(super) struct Forecasts(Vec<(u32, BySide, BySide)>);

impl Forecasts {
    /// `chances` are the evaluation's, for each board of `game`.
    pub(super) fn new(game: &Boards, chances: &[BySide]) -> Self {
        let (values, result) = scores::expected(game, chances);
        let soon = returns(game, &values, result, CHOICE_HORIZON);
        let later = returns(game, chances, game.result, CHANCE_HORIZON);
        let forecast = |at: usize| {
            let gains = std::array::from_fn(|side| 100.0 * (soon[at][side] - values[at][side]));
            (game.snapshots[at].example.turn, gains, later[at])
        };
        Self((0..values.len()).map(forecast).collect())
    }

    /// What came of `choice`, unless it was made before the first board.
    pub(super) fn outcome(&self, choice: Choice) -> Option<Outcome> {
        let (_, gains, chances) = self.0[..self.0.partition_point(|&(turn, ..)| turn <= choice.example.turn)].last()?;
        let side = usize::from(choice.side);
        Some(Outcome { gain: gains[side], chance: chances[side], choice })
    }
}
