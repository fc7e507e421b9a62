use generals_map::{Army, Board, MapMatrix, Seat, Terrain, Tile};

/// The price of a castle that is at least seven steps from all of its builder's structures.
pub const BASE_PRICE: Army = 35;

/// What a castle on `tile` costs a seat whose general and castles are on `structures`.
///
/// ```
/// use generals_map::Tile;
///
/// assert_eq!(generals_game::build_price(Tile::new(0, 1), [Tile::new(0, 0)]), 47);
/// ```
pub fn build_price(tile: Tile, structures: impl IntoIterator<Item = Tile>) -> Army {
    let surcharge = |structure: Tile| (14 - 2 * Army::from(tile.manhattan(structure))).max(0);
    BASE_PRICE + structures.into_iter().map(surcharge).sum::<Army>()
}

/// The price of a castle on each plain tile of `seat`, and 0 elsewhere. Takes O(land × structures).
pub fn build_prices(board: &Board, seat: Seat) -> MapMatrix<Army> {
    let land = board.land(seat);
    let structures: Vec<Tile> = land.iter().filter(|&tile| board[tile].terrain().is_structure()).collect();
    let mut prices = MapMatrix::filled(board.size(), 0);
    for tile in land.iter().filter(|&tile| board[tile].terrain() == Terrain::Plain) {
        prices[tile] = build_price(tile, structures.iter().copied());
    }
    prices
}

/// Whether `tile` is plain land of `seat`, with the army to pay for a castle on it. Takes O(tiles).
pub fn can_pay_for_castle(board: &Board, seat: Seat, tile: Tile) -> bool {
    let land = board.land(seat);
    let structures = land.iter().filter(|&tile| board[tile].terrain().is_structure());
    land.contains(tile) && board[tile].terrain() == Terrain::Plain && board.army(tile) >= build_price(tile, structures)
}
