use generals_map::{Board, Side, Terrain, Tile};

/// What things are worth, in the caller's currency.
///
/// Each is the worth of holding the thing, so taking it from an enemy gains twice as much.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rates {
    /// A tile.
    pub tile: f64,
    /// A castle, beyond its tile.
    pub castle: f64,
    /// One army.
    pub army: f64,
    /// Winning the game.
    pub win: f64,
}

/// In tiles: 10 for a castle, 0.1 for an army and 1,000 for the game.
impl Default for Rates {
    fn default() -> Self {
        Self { tile: 1.0, castle: 10.0, army: 0.1, win: 1000.0 }
    }
}

impl Rates {
    /// The worth of holding `tile`, without its army.
    pub(crate) fn of_ground(&self, board: &Board, tile: Tile) -> f64 {
        self.tile + if board[tile].terrain() == Terrain::Castle { self.castle } else { 0.0 }
    }

    /// What `tile` and its army add to the viewer's lead.
    pub(crate) fn lead_on(&self, board: &Board, tile: Tile) -> f64 {
        let worth = self.of_ground(board, tile) + self.army * board.army(tile) as f64;
        match board.side(tile) {
            Side::Mine | Side::Ally => worth,
            Side::Enemy => -worth,
            Side::Neutral => 0.0,
        }
    }
}
