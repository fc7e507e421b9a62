use generals_map::{Board, MAX_SEATS, Seat, Terrain};

/// Who has seen whose general. The default is that nobody has seen any.
///
/// ```
/// use generals_eval::Sightings;
/// use generals_eval::map::Seat;
///
/// let mut sightings = Sightings::default();
/// sightings.watch(&"aG9 . a1 bG9".parse()?);
/// assert!(sightings.has_seen(Seat::A, Seat::B) && !sightings.has_seen(Seat::B, Seat::A));
/// # Ok::<(), generals_eval::map::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sightings {
    /// For each general, a bit for each seat that has seen it.
    seen_by: [u16; MAX_SEATS],
}

impl Sightings {
    /// Notes that `hunter` has seen the general of `owner`.
    pub fn add(&mut self, hunter: Seat, owner: Seat) {
        self.seen_by[owner.index()] |= 1 << hunter.index();
    }

    /// Notes every general that is in another seat's sight on `board`. Takes O(tiles).
    pub fn watch(&mut self, board: &Board) {
        for general in &board.tiles_where(|cell| cell.terrain() == Terrain::General) {
            let Some(owner) = board[general].owner() else { continue };
            for hunter in board.size().sight(general).filter_map(|tile| board[tile].owner()) {
                self.add(hunter, owner);
            }
        }
    }

    /// Whether `hunter` has seen the general of `owner`.
    pub fn has_seen(&self, hunter: Seat, owner: Seat) -> bool {
        self.seen_by[owner.index()] >> hunter.index() & 1 == 1
    }
}
