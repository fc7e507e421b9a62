//! Two teams from a map for four.

use generals_map::{Board, Seat, Teams};

/// The three ways to make two pairs of four seats.
const PAIRINGS: [[usize; 4]; 3] = [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2]];

/// `board` with its seats renamed so that `a` and `b` face `c` and `d`, and the two walks between allies are shortest.
pub(crate) fn pair_nearest(board: &Board) -> Option<Board> {
    let seats: [Seat; 4] = board.teams().seats().collect::<Vec<_>>().try_into().ok()?;
    let walk = |one: usize, other: usize| {
        let steps = board.distances_from(board.general(seats[one]));
        board.general(seats[other]).and_then(|general| steps.to(general)).map_or(u64::from(u32::MAX), u64::from)
    };
    let order = PAIRINGS.into_iter().min_by_key(|&[a, b, c, d]| walk(a, b) + walk(c, d))?;
    let renamed = |owner: Seat| order.iter().position(|&index| index == owner.index()).and_then(Seat::new);
    let cells = board.cells().map(|cell| cell.with_owner(cell.owner().and_then(renamed)));
    let mut paired = Board::new(cells, Teams::labelled(&[1, 1, 2, 2]).ok()?, Seat::A).ok()?;
    paired.set_turn(board.turn());
    Some(paired)
}
