//! The board as a graph of small groups of tiles.

use generals_map::{Army, Board, MapMatrix, Seat, Side, Tile};
use petgraph::graph::{NodeIndex, UnGraph};
use smallvec::{SmallVec, smallvec};

/// The size of island that [`Islands::new`] makes: what one small stack can take.
const USUAL_SIZE: usize = 6;

/// Connected tiles with one owner, or with none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Island {
    owner: Option<Seat>,
    side: Side,
    tiles: SmallVec<[Tile; 8]>,
    border: SmallVec<[Tile; 8]>,
    army: Army,
    is_dead_end: bool,
}

impl Island {
    /// Who holds it.
    pub fn owner(&self) -> Option<Seat> {
        self.owner
    }

    /// Whose it is to the board's viewer.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Its tiles, of which there is at least one. Each after the first is next to an earlier one.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Its tiles that are next to an island with another owner.
    pub fn border(&self) -> &[Tile] {
        &self.border
    }

    /// The army on its tiles.
    pub fn army(&self) -> Army {
        self.army
    }

    /// Whether it lies in a pocket: it is not the viewer's, and neither a loop of islands nor the viewer's land lies
    /// beyond it. A stack that goes in must come back through the same island.
    pub fn is_dead_end(&self) -> bool {
        self.is_dead_end
    }
}

/// The passable tiles of a board in [islands](Island), and which islands touch.
///
/// Each castle and general is an island of its own, as it costs far more than the land around it. Fog counts as
/// neutral land. Takes O(tiles).
///
/// ```
/// use generals_expand::Islands;
/// use generals_map::{Board, Tile};
///
/// let board: Board = "aG9 a1 b2 b3 . .".parse()?;
/// let islands = Islands::new(&board);
/// let prize = islands.node_at(Tile::new(0, 2)).expect("the tile is passable");
/// assert_eq!(islands.graph()[prize].army(), 5);
/// assert_eq!(islands.graph().neighbors(prize).count(), 2);
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Islands {
    graph: UnGraph<Island, u32>,
    nodes: MapMatrix<Option<NodeIndex>>,
}

impl Islands {
    /// Islands of at most six tiles.
    pub fn new(board: &Board) -> Self {
        Self::of_size(board, USUAL_SIZE)
    }

    /// Islands of at most `most_tiles`, and at least one. With `usize::MAX`, nothing that hangs together is split.
    pub fn of_size(board: &Board, most_tiles: usize) -> Self {
        let mut islands = Self { graph: UnGraph::default(), nodes: MapMatrix::filled(board.size(), None) };
        for tile in &board.passable() {
            if islands.nodes[tile].is_none() {
                islands.grow(board, tile, most_tiles);
            }
        }
        islands.connect(board);
        islands.find_dead_ends();
        islands
    }

    /// A node for each island. The weight of an edge is the number of pairs of neighbouring tiles that it stands for.
    pub fn graph(&self) -> &UnGraph<Island, u32> {
        &self.graph
    }

    /// The node of the island that `tile` is on, if it is a passable tile of the board.
    pub fn node_at(&self, tile: Tile) -> Option<NodeIndex> {
        self.nodes.get(tile).copied().flatten()
    }

    /// The island that `tile` is on, if it is a passable tile of the board.
    pub fn at(&self, tile: Tile) -> Option<&Island> {
        self.node_at(tile).map(|node| &self.graph[node])
    }

    /// Adds an island of the free tiles nearest to `first`.
    fn grow(&mut self, board: &Board, first: Tile, most_tiles: usize) {
        let (node, owner) = (NodeIndex::new(self.graph.node_count()), board[first].owner());
        let is_alike = |tile: Tile| board[tile].owner() == owner && !board[tile].terrain().is_structure();
        let most_tiles = if is_alike(first) { most_tiles } else { 1 };
        let mut tiles: SmallVec<[Tile; 8]> = smallvec![first];
        self.nodes[first] = Some(node);
        let mut next = 0;
        while next < tiles.len() && tiles.len() < most_tiles {
            for tile in board.exits(tiles[next]) {
                if tiles.len() < most_tiles && self.nodes[tile].is_none() && is_alike(tile) {
                    self.nodes[tile] = Some(node);
                    tiles.push(tile);
                }
            }
            next += 1;
        }
        let army = tiles.iter().map(|&tile| board.army(tile)).sum();
        let (side, border) = (board.side_of(owner), SmallVec::new());
        self.graph.add_node(Island { owner, side, tiles, border, army, is_dead_end: false });
    }

    fn connect(&mut self, board: &Board) {
        for (tile, &node) in self.nodes.entries() {
            let Some(node) = node else { continue };
            let mut is_border = false;
            for other in board.size().neighbours(tile).filter_map(|next| self.nodes[next]) {
                is_border |= self.graph[other].owner != self.graph[node].owner;
                if node < other {
                    let edge = self.graph.find_edge(node, other).unwrap_or_else(|| self.graph.add_edge(node, other, 0));
                    self.graph[edge] += 1;
                }
            }
            if is_border {
                self.graph[node].border.push(tile);
            }
        }
    }

    /// Peels off the islands with one way out or none, until there are no more.
    fn find_dead_ends(&mut self) {
        let graph = &mut self.graph;
        let mut ways_out: Vec<usize> = graph.node_indices().map(|node| graph.neighbors(node).count()).collect();
        let mut suspects: Vec<NodeIndex> = graph.node_indices().collect();
        while let Some(node) = suspects.pop() {
            if ways_out[node.index()] <= 1 && graph[node].side != Side::Mine && !graph[node].is_dead_end {
                graph[node].is_dead_end = true;
                for other in graph.neighbors(node) {
                    ways_out[other.index()] -= 1;
                    suspects.push(other);
                }
            }
        }
    }
}
