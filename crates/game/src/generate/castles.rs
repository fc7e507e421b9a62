//! Which mountains release 0.7 turns into castles. `None` fails the attempt at a map.

use generals_map::{Board, Distances, Terrain, Tile};

use super::{SplitMix64, draw_castle, tiles_of, walk};

/// Every general has a castle within this distance.
pub(super) const NEAR: u32 = 6;
/// A castle this far from both generals favours neither.
const REMOTE: i32 = 17;

/// For three or more seats: an equal castle near each general, and the rest anywhere.
pub(super) fn place_near_each(
    board: &mut Board,
    generals: &[Tile],
    wanted: usize,
    random: &mut SplitMix64,
) -> Option<()> {
    let shared = draw_castle(random);
    for &general in generals {
        let steps = walk(board, general);
        let mut near = tiles_of(board, Terrain::Mountain);
        near.retain(|&tile| steps.to_enter(tile).is_some_and(|steps| steps <= NEAR));
        board[random.choose(&near)?] = shared;
    }
    let mut mountains = tiles_of(board, Terrain::Mountain);
    random.shuffle(&mut mountains);
    for &tile in mountains.iter().take(wanted - generals.len()) {
        board[tile] = draw_castle(random);
    }
    Some(())
}

/// For two seats: castles that favour neither, alone or in mirrored pairs.
pub(super) fn place_mirrored(
    board: &mut Board,
    generals: [Tile; 2],
    wanted: usize,
    random: &mut SplitMix64,
) -> Option<()> {
    let walks = generals.map(|general| walk(board, general));
    let mountains = tiles_of(board, Terrain::Mountain).into_iter();
    let mut sites: Vec<(Tile, Reach)> = mountains.filter_map(|tile| Some((tile, Reach::of(tile, &walks)?))).collect();
    random.shuffle(&mut sites);

    let (mut lone, mut pairs) = (Vec::new(), Vec::new());
    for &(tile, reach) in &sites {
        let is_free = |tile: Tile| board[tile].terrain() == Terrain::Mountain;
        if lone.len() + 2 * pairs.len() >= wanted || !is_free(tile) {
            continue;
        }
        if reach.is_even() {
            board[tile] = draw_castle(random);
            lone.push(tile);
        } else if let Some(&(twin, _)) = sites.iter().find(|&&(twin, other)| other == reach.mirrored() && is_free(twin))
        {
            board[tile] = draw_castle(random);
            board[twin] = board[tile];
            pairs.push([tile, twin]);
        }
    }
    check_balance(board, generals, &lone, &pairs)
}

/// Castles open short cuts, so the distances are measured again through them.
fn check_balance(board: &Board, generals: [Tile; 2], lone: &[Tile], pairs: &[[Tile; 2]]) -> Option<()> {
    let open = board.tiles_where(|cell| matches!(cell.terrain(), Terrain::Plain | Terrain::Castle));
    let walks = generals.map(|general| Distances::new(board.size(), [general], &open));
    for &tile in lone {
        Reach::of(tile, &walks).filter(|reach| reach.is_even())?;
    }
    let mut imbalance = 0;
    for &[one, other] in pairs {
        let mut pair = [Reach::of(one, &walks)?, Reach::of(other, &walks)?];
        pair.sort_by_key(|reach| reach.lean());
        let [firsts, seconds] = pair;
        let remoteness = firsts.total() - seconds.total();
        imbalance += 3 * (firsts.lean() + seconds.lean()) + 2 * remoteness;
        if firsts.lean() >= 0 || seconds.lean() <= 0 || remoteness.abs() > 3 || imbalance.abs() > 6 {
            return None;
        }
    }
    Some(())
}

/// A tile's walking distances from the first and the second general.
#[derive(Clone, Copy, PartialEq)]
struct Reach(i32, i32);

impl Reach {
    fn of(tile: Tile, [first, second]: &[Distances; 2]) -> Option<Self> {
        Some(Self(first.to_enter(tile)? as i32, second.to_enter(tile)? as i32))
    }

    fn is_even(self) -> bool {
        self.0 == self.1 || self.0.min(self.1) >= REMOTE
    }

    fn mirrored(self) -> Self {
        Self(self.1, self.0)
    }

    /// Negative if the tile is nearer the first general.
    fn lean(self) -> i32 {
        self.0 - self.1
    }

    fn total(self) -> i32 {
        self.0 + self.1
    }
}
