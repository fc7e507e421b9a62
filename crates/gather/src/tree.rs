use std::cmp::Reverse;

use generals_map::{Army, Board, MapMatrix, Move, Terrain, Tile, TileSet, growth};

use crate::forest::Link;
use crate::region::{Id, Region};

/// A tile of a [`GatherTree`], with the totals of its branch: itself and all that moves through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GatherNode {
    /// Where it is.
    pub tile: Tile,
    /// The tile that it moves to, unless it is a root.
    pub parent: Option<Tile>,
    /// The army that it sends or, if it is a root, that it receives.
    pub army: Army,
    /// The value of the branch.
    pub value: Army,
    /// The moves of the branch, its own among them.
    pub turns: u32,
}

/// One gather: a tree for each root, and the moves that play them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GatherTree {
    /// The nodes that move, in the order of their moves, and then the roots.
    nodes: Vec<GatherNode>,
    moves: Vec<Move>,
}

impl GatherTree {
    pub(crate) fn new(region: &Region, forest: &[Link]) -> Self {
        let root_count = region.roots().len();
        let mut places = vec![0; region.len()];
        let mut drafts = Vec::with_capacity(root_count + forest.len());
        for root in region.roots() {
            places[usize::from(root)] = root;
            drafts.push(Draft::new(region, root, None, region.deadline(root).min(forest.len())));
        }
        for link in forest {
            let parent = &drafts[usize::from(places[usize::from(link.parent)])];
            let draft = Draft::new(region, link.site, Some(parent), usize::from(parent.deadline));
            places[usize::from(link.site)] = drafts.len() as Id;
            drafts.push(draft);
        }
        for (index, link) in forest.iter().enumerate().rev() {
            let child = drafts[root_count + index];
            drafts[usize::from(places[usize::from(link.parent)])].absorb(&child);
        }
        let (roots, movers) = drafts.split_at_mut(root_count);
        movers.sort_unstable_by_key(Draft::turn_order);
        let nodes: Vec<GatherNode> = movers.iter().chain(&*roots).map(|draft| draft.node).collect();
        let mut moves = Vec::with_capacity(forest.len());
        moves.extend(nodes.iter().filter_map(|node| Move::between(node.tile, node.parent?)));
        Self { nodes, moves }
    }

    /// The moves, in an order that delivers [`army`](Self::army) and keeps every deadline.
    ///
    /// A tile moves after its children. Within that rule, roots that are due sooner are served first; the general, and
    /// before it the castles, are emptied as late as can be; and other tiles move farthest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of moves.
    pub fn turns(&self) -> u32 {
        self.moves.len() as u32
    }

    /// The army that moves onto the roots, net of what it lost on the way and before any fight for a root.
    pub fn army(&self) -> Army {
        self.roots().iter().map(|root| root.army).sum()
    }

    /// The army, less penalties and less what was borrowed from allies.
    pub fn value(&self) -> Army {
        self.roots().iter().map(|root| root.value).sum()
    }

    /// Every node: the one that makes each move, in order, and then the roots.
    pub fn nodes(&self) -> &[GatherNode] {
        &self.nodes
    }

    /// Every root, even one that receives nothing.
    pub fn roots(&self) -> &[GatherNode] {
        &self.nodes[self.moves.len()..]
    }

    /// The nodes that move to `tile`, in order. Takes O(turns).
    pub fn children(&self, tile: Tile) -> impl Iterator<Item = &GatherNode> + Clone {
        self.nodes.iter().filter(move |node| node.parent == Some(tile))
    }

    /// The army that moves onto the roots if the moves start on `board` now and every tile on the way grows.
    ///
    /// That is more than [`army`](Self::army) if our castles grow before they are emptied, and less if the enemy's grow
    /// before they are crossed. A move that `board` does not allow sends nothing. Takes O(tiles).
    pub fn army_with_growth(&self, board: &Board) -> Army {
        let roots: TileSet = self.roots().iter().map(|root| root.tile).collect();
        let mut board = board.clone();
        let mut grown_until = MapMatrix::filled(board.size(), board.turn());
        let mut arrived = 0;
        for (played, &mv) in (0..).zip(&self.moves) {
            let now = board.turn().saturating_add(played);
            for tile in [mv.from, mv.to()] {
                if let Some(&cell) = board.cells().get(tile) {
                    let since = std::mem::replace(&mut grown_until[tile], now);
                    board[tile] = cell.with_army(cell.army() + growth::of_cell(cell, since, now));
                }
            }
            arrived += board.play(board.viewer(), mv).filter(|_| roots.contains(mv.to())).unwrap_or(0);
        }
        arrived
    }
}

/// A node, with what decides when it moves.
#[derive(Clone, Copy)]
struct Draft {
    node: GatherNode,
    deadline: u16,
    depth: u16,
    /// Lowest for the branch that should wait longest: 0 with our general in it, else the depth of our nearest castle.
    haste: u16,
}

impl Draft {
    fn new(region: &Region, id: Id, parent: Option<&Self>, deadline: usize) -> Self {
        let site = &region[id];
        let depth = parent.map_or(0, |parent| parent.depth + 1);
        let haste = match site.terrain {
            Terrain::General if site.is_mine => 0,
            Terrain::Castle if site.is_mine => depth,
            _ => u16::MAX,
        };
        let (parent, turns) = (parent.map(|parent| parent.node.tile), u32::from(parent.is_some()));
        let node = GatherNode { tile: site.tile, parent, army: site.gain, value: site.value, turns };
        Self { node, deadline: deadline as u16, depth, haste }
    }

    fn absorb(&mut self, child: &Self) {
        self.node.army += child.node.army;
        self.node.value += child.node.value;
        self.node.turns += child.node.turns;
        self.haste = self.haste.min(child.haste);
    }

    /// A child is deeper than its parent and in no less haste, so it sorts first. Of two armies bound for one hostile
    /// tile, the larger leads.
    fn turn_order(&self) -> impl Ord + use<> {
        (self.deadline, Reverse((self.haste, self.depth, self.node.army)))
    }
}
