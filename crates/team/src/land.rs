use generals_map::{Board, Seat, TileSet};

/// The tiles that are a shorter walk from the general of `seat` than from that of `ally`. A tie goes to the lower seat.
///
/// Allies share their sight, so both get the same split without a word. A seat whose general the board does not
/// show gets nothing, and leaves the other all that it can reach. Takes O(tiles).
///
/// ```
/// use generals_map::{Board, Seat};
///
/// let board: Board = "teams: x x y \n aG1 . . . bG1 M cG1".parse()?;
/// assert_eq!(generals_team::nearer_half(&board, Seat::A, Seat::B).len(), 3);
/// assert_eq!(generals_team::nearer_half(&board, Seat::B, Seat::A).len(), 2);
/// # Ok::<(), generals_map::PositionError>(())
/// ```
pub fn nearer_half(board: &Board, seat: Seat, ally: Seat) -> TileSet {
    let [ours, theirs] = [seat, ally].map(|seat| board.distances_from(board.general(seat)));
    let is_ours = |&tile: &_| theirs.to(tile).is_none_or(|steps| (ours.to(tile), seat) < (Some(steps), ally));
    ours.reached().iter().copied().filter(is_ours).collect()
}
