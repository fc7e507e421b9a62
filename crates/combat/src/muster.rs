//! Gathering to several tiles at once, each with its own deadline.

use std::cmp::Reverse;
use std::iter::successors;

use generals_map::{Army, Board, Budget, MapMatrix, Move, Terrain, Tile, TileSet};

use crate::bound::Post;

const UNITS_PER_TILE: u64 = 3;

/// A call for the viewer's army.
#[derive(Debug)]
pub(crate) struct Muster<'a> {
    pub(crate) board: &'a Board,
    /// Where army is wanted. What stands there stays.
    pub(crate) posts: &'a [Post],
    /// The tiles that may be gathered or crossed.
    pub(crate) open: TileSet,
    /// The tiles whose army counts already, so that moving it gains nothing.
    pub(crate) counted: TileSet,
}

/// A walk that ends on a post or on an earlier branch.
#[derive(Clone, Debug)]
struct Branch {
    tiles: Vec<Tile>,
    army: Army,
    deadline: u32,
}

/// The best walk from a tile to what is gathered so far.
#[derive(Clone, Copy, Debug)]
struct Link {
    next: Option<Tile>,
    army: Army,
    turns: u32,
    deadline: u32,
    /// The moves that can still be fitted in before the deadline.
    room: u32,
}

impl Muster<'_> {
    /// Few moves that bring `wanted` army in time, or else moves that bring as much as it can find.
    ///
    /// It adds the branch with most army per move, and at each stage notes how one branch could finish the job.
    /// Takes O(tiles in reach × branches).
    pub(crate) fn raise(&self, wanted: Army, budget: &mut Budget) -> Vec<Move> {
        let merit = |branches: &[Branch]| {
            let army: Army = branches.iter().map(|branch| branch.army).sum();
            (army.min(wanted), Reverse(turns_of(branches.iter())), army)
        };
        let (mut branches, mut best) = (Vec::new(), Vec::new());
        let mut lacking = wanted;
        while lacking > 0 {
            let (links, reached) = self.links(&branches);
            budget.spend(reached.len() as u64 * UNITS_PER_TILE + self.board.size().area() as u64 / 8);
            let tips = reached.iter().filter(|&&tile| self.board.is_mine(tile) && self.board.army(tile) > 1);
            let tips = tips.filter_map(|&tile| Some((tile, links[tile].filter(|link| link.army > 0)?)));
            let last = tips.clone().max_by_key(|(_, link)| (link.army.min(lacking), Reverse(link.turns), link.army));
            let densest = tips.max_by(|(_, one), (_, other)| {
                (one.army * Army::from(other.turns)).cmp(&(other.army * Army::from(one.turns)))
            });
            let (Some(last), Some(densest)) = (last, densest) else { break };
            let branch = |(tip, link): (Tile, Link)| Branch {
                tiles: successors(Some(tip), |&tile| links[tile]?.next).collect(),
                army: link.army,
                deadline: link.deadline,
            };
            branches.push(branch(last));
            if merit(&branches) > merit(&best) {
                best.clone_from(&branches);
            }
            branches.pop();
            branches.push(branch(densest));
            lacking -= densest.1.army;
            let cannot_improve = merit(&best).0 == wanted && turns_of(branches.iter()) + 1 >= turns_of(best.iter());
            if cannot_improve || budget.is_spent() {
                break;
            }
        }
        // A branch feeds an earlier one, so it moves first.
        best.reverse();
        best.sort_by_key(|branch| branch.deadline);
        let pairs = best.iter().flat_map(|branch| branch.tiles.windows(2));
        pairs.filter_map(|pair| Move::between(pair[0], pair[1])).collect()
    }

    /// The richest of the shortest walks in time from each tile, and the tiles that have one.
    fn links(&self, branches: &[Branch]) -> (MapMatrix<Option<Link>>, Vec<Tile>) {
        let mut links = MapMatrix::filled(self.board.size(), None::<Link>);
        let mut queue = Vec::new();
        let gathered = branches.iter().flat_map(|branch| {
            branch.tiles[..branch.tiles.len() - 1].iter().map(|&tile| Post { tile, deadline: branch.deadline })
        });
        for Post { tile, deadline } in self.posts.iter().copied().chain(gathered) {
            links[tile] = Some(Link { next: None, army: 0, turns: 0, deadline, room: room(branches, deadline) });
            queue.push(tile);
        }
        let mut head = 0;
        while let Some(&next) = queue.get(head) {
            head += 1;
            let Some(link) = links[next].filter(|link| link.turns < link.room) else { continue };
            for tile in self.open.neighbours(next) {
                let Some(army) = self.yield_of(tile) else { continue };
                let longer = Link { next: Some(next), army: link.army + army, turns: link.turns + 1, ..link };
                match links[tile] {
                    None => queue.push(tile),
                    Some(old) if old.turns == longer.turns && (old.army, old.room) < (longer.army, longer.room) => {}
                    Some(_) => continue,
                }
                links[tile] = Some(longer);
            }
        }
        (links, queue)
    }

    /// What passing through `tile` adds to a stack, unless it is another seat's general.
    fn yield_of(&self, tile: Tile) -> Option<Army> {
        let cell = self.board[tile];
        if cell.terrain() == Terrain::General && !self.board.is_mine(tile) {
            None
        } else if !self.board.is_friendly(tile) {
            Some(-cell.army() - 1)
        } else if self.counted.contains(tile) {
            Some(0)
        } else {
            Some(cell.army() - 1)
        }
    }
}

fn turns_of<'a>(branches: impl Iterator<Item = &'a Branch>) -> u32 {
    branches.map(|branch| branch.tiles.len() as u32 - 1).sum()
}

/// The moves that can be added before `deadline` without making any branch late, when the earliest due moves first.
fn room(branches: &[Branch], deadline: u32) -> u32 {
    let free = |due: u32| due.saturating_sub(turns_of(branches.iter().filter(|branch| branch.deadline <= due)));
    branches.iter().map(|branch| branch.deadline).filter(|&due| due > deadline).map(free).fold(free(deadline), u32::min)
}
