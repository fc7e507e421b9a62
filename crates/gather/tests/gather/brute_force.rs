//! The optimum on a tiny board, by trying every set of tiles.

use generals_map::{Army, Board, Distances, Tile, TileSet};

/// The best value for each number of turns up to `turns`, given what each tile that may move is worth.
pub(crate) fn optima(board: &Board, roots: &[Tile], worth: &[(Tile, Army)], turns: u32) -> Vec<Army> {
    let mut best = vec![0; turns as usize + 1];
    for subset in (0..1_u32 << worth.len()).filter(|subset| subset.count_ones() <= turns) {
        let members = || worth.iter().enumerate().filter(move |(index, _)| subset >> index & 1 == 1).map(|(_, it)| it);
        let (size, value) = (subset.count_ones() as usize, members().map(|(_, worth)| worth).sum::<Army>());
        if value > best[size] {
            let tiles: TileSet = members().map(|&(tile, _)| tile).collect();
            let steps = Distances::new(board.size(), roots.iter().copied(), &tiles);
            if tiles.iter().all(|tile| steps.to(tile).is_some()) {
                for best in &mut best[size..] {
                    *best = value.max(*best);
                }
            }
        }
    }
    best
}
