//! The reward: the league's score, scaled to run from 0 to 1.

use generals_eval::Chances;
use generals_map::Seat;

use crate::record::{Boards, BySide};

/// What each side can expect on each board of `game`, given its `chances` of winning there, and what it ends with.
///
/// Where only the win counts, those are the chances and the result.
pub(super) fn expected(game: &Boards, chances: &[BySide]) -> (Vec<BySide>, BySide) {
    let Some(seats) = game.placed_seats else { return (chances.to_vec(), game.result) };
    let (mut scores, mut all) = (BySide::default(), Vec::with_capacity(chances.len()));
    let mut before = game.snapshots.first().map_or(&[][..], |board| &board.sides);
    // A seat is last scored on the board after its fall, as if it were still there without a chance. That keeps it
    // above the seats that fell before it.
    let mut update = |living: &[u8], killers: u16, wins: &BySide| {
        let seat = |seat: u8| (living.contains(&seat).then(|| wins[usize::from(seat)]), killers >> seat & 1 == 1);
        if let Some(chances) = Chances::of_places(&(0..seats).map(seat).collect::<Vec<_>>()) {
            for seat in living.iter().filter_map(|&seat| Seat::new(seat.into())) {
                scores[seat.index()] = f32::midpoint(1.0, chances.score(seat));
            }
        }
        scores
    };
    for (board, wins) in game.snapshots.iter().zip(chances) {
        all.push(update(std::mem::replace(&mut before, &board.sides), board.killers, wins));
    }
    (all, update(before, game.snapshots.last().map_or(0, |board| board.killers), &game.result))
}

#[cfg(test)]
mod tests {
    use generals_eval::{Features, Regime};

    use super::*;
    use crate::record::{Example, Snapshot};

    #[test]
    fn a_fallen_seat_keeps_the_score_of_its_place() {
        // Seat 0 kills the three others, from the last to the first.
        let board = |sides: u8, killers| Snapshot {
            example: Example::new(Regime::FreeForAll, 0, &Features::new(Vec::new(), vec![Vec::new()]), &[0]),
            sides: (0..sides).collect(),
            killers,
            added: Vec::new(),
            is_cut: false,
        };
        let snapshots = vec![board(4, 0), board(3, 1), board(2, 1)];
        let mut result = BySide::default();
        result[0] = 1.0;
        let (scores, end) =
            expected(&Boards { snapshots, result, placed_seats: Some(4), may_stop: false }, &[result; 3]);
        assert!(end[0] > 0.99 && end[0] > end[1] && end[1] > end[2] && end[2] > end[3], "{end:?}");
        assert!((end[1] - 1.0 / 3.0).abs() < 1e-6 && (scores[1][3] - end[3]).abs() < 1e-6, "{scores:?}");
    }
}
