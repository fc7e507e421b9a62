//! Both protocols give a view with two sides: the observer, and all other seats as one.

use generals_game::{Observation, Score};
use generals_map::{Army, Board, MAX_ARMY, MapMatrix, Side, Size};

/// 0 for a neutral or unseen tile, 1 for the viewer's, and 2 for anyone else's.
pub(crate) fn owner_grid(board: &Board) -> MapMatrix<u8> {
    board.cells().map(|cell| match board.side_of(cell.owner()) {
        Side::Neutral => 0,
        Side::Mine => 1,
        Side::Ally | Side::Enemy => 2,
    })
}

/// The army and land of every seat but the observer's.
pub(crate) fn other_seats(observation: &Observation) -> Score {
    let others = observation.scores.entries().filter(|&(seat, _)| seat != observation.seat());
    others.fold(Score::default(), |sum, (_, score)| Score::new(sum.army + score.army, sum.land + score.land))
}

/// A line of the scoreboard, if a board of `size` can hold that much.
pub(crate) fn checked_score(army: Army, land: i64, size: Size) -> Option<Score> {
    let area = size.area() as i64;
    ((0..=area).contains(&land) && (0..=area * MAX_ARMY).contains(&army)).then(|| Score::new(army, land as u32))
}
