use generals_game::Score;
use generals_map::{Board, SeatMap};
use serde::{Deserialize, Serialize};

/// The part of a seat's score that a board does not show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SeatStatus {
    pub(crate) eliminated: bool,
    pub(crate) has_kill: bool,
    pub(crate) neutral_in: Option<u32>,
}

impl SeatStatus {
    /// The standings in `scores`, or none if a board would tell all of them.
    pub(crate) fn all_of(scores: &SeatMap<Score>) -> Vec<Self> {
        let is_plain = |score: &Score| !score.has_kill && (!score.eliminated || score.land == 0);
        let of = |&Score { eliminated, has_kill, neutral_in, .. }: &Score| Self { eliminated, has_kill, neutral_in };
        if scores.values().iter().all(is_plain) { Vec::new() } else { scores.values().iter().map(of).collect() }
    }

    /// The scoreboard of `board`, with `standings` by seat. Takes O(tiles).
    pub(crate) fn scores(standings: &[Self], board: &Board) -> SeatMap<Score> {
        let mut scores = SeatMap::filled(board.teams(), Score::default());
        for cell in board.cells().as_slice() {
            if let Some(score) = cell.owner().and_then(|owner| scores.get_mut(owner)) {
                score.army += cell.army();
                score.land += 1;
            }
        }
        for (seat, score) in scores.entries_mut() {
            let standing = standings.get(seat.index()).copied().unwrap_or_default();
            score.eliminated = standing.eliminated || score.land == 0;
            score.has_kill = standing.has_kill;
            score.neutral_in = standing.neutral_in;
        }
        scores
    }
}
