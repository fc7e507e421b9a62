use petgraph::Undirected;
use petgraph::visit::{
    Data, GraphBase, GraphProp, GraphRef, IntoEdgeReferences, IntoEdges, IntoNeighbors, IntoNodeIdentifiers,
    IntoNodeReferences, NodeCount, NodeIndexable, VisitMap, Visitable,
};
use smallvec::SmallVec;

use crate::{Size, Tile, TileSet, Tiles};

/// A set of tiles seen as a petgraph graph, with an edge between neighbours. Nothing is copied.
///
/// ```
/// use generals_map::{Board, Tile, TileGraph};
///
/// let board: Board = "aG1 . M bG1".parse()?;
/// let open = board.passable();
/// let graph = TileGraph::new(board.size(), &open);
/// assert!(!petgraph::algo::has_path_connecting(graph, Tile::new(0, 0), Tile::new(0, 3), None));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TileGraph<'a> {
    size: Size,
    nodes: &'a TileSet,
}

impl<'a> TileGraph<'a> {
    /// The graph of `nodes`, which are tiles of a board of `size`.
    pub fn new(size: Size, nodes: &'a TileSet) -> Self {
        Self { size, nodes }
    }
}

type Edge = (Tile, Tile, &'static ());

impl GraphBase for TileGraph<'_> {
    type NodeId = Tile;
    type EdgeId = (Tile, Tile);
}

impl GraphRef for TileGraph<'_> {}

impl GraphProp for TileGraph<'_> {
    type EdgeType = Undirected;
}

impl Data for TileGraph<'_> {
    type NodeWeight = ();
    type EdgeWeight = ();
}

impl NodeCount for TileGraph<'_> {
    fn node_count(&self) -> usize {
        self.nodes.len()
    }
}

impl NodeIndexable for TileGraph<'_> {
    fn node_bound(&self) -> usize {
        self.size.area()
    }

    fn to_index(&self, tile: Tile) -> usize {
        self.size.index(tile)
    }

    fn from_index(&self, index: usize) -> Tile {
        self.size.tile_at(index)
    }
}

impl<'a> IntoNodeIdentifiers for TileGraph<'a> {
    type NodeIdentifiers = Tiles<'a>;

    fn node_identifiers(self) -> Tiles<'a> {
        self.nodes.iter()
    }
}

impl<'a> IntoNodeReferences for TileGraph<'a> {
    type NodeRef = (Tile, ());
    type NodeReferences = std::iter::Zip<Tiles<'a>, std::iter::Repeat<()>>;

    fn node_references(self) -> Self::NodeReferences {
        self.nodes.iter().zip(std::iter::repeat(()))
    }
}

impl IntoNeighbors for TileGraph<'_> {
    type Neighbors = smallvec::IntoIter<[Tile; 4]>;

    fn neighbors(self, tile: Tile) -> Self::Neighbors {
        self.nodes.neighbours(tile).collect::<SmallVec<_>>().into_iter()
    }
}

impl IntoEdges for TileGraph<'_> {
    type Edges = smallvec::IntoIter<[Edge; 4]>;

    fn edges(self, tile: Tile) -> Self::Edges {
        self.nodes.neighbours(tile).map(|next| (tile, next, &())).collect::<SmallVec<_>>().into_iter()
    }
}

impl<'a> IntoEdgeReferences for TileGraph<'a> {
    type EdgeRef = Edge;
    type EdgeReferences = Box<dyn Iterator<Item = Edge> + 'a>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.nodes.iter().flat_map(move |tile| self.edges(tile)).filter(|(from, to, ())| from < to))
    }
}

impl Visitable for TileGraph<'_> {
    type Map = TileSet;

    fn visit_map(&self) -> TileSet {
        TileSet::new()
    }

    fn reset_map(&self, map: &mut TileSet) {
        *map = TileSet::new();
    }
}

impl VisitMap<Tile> for TileSet {
    fn visit(&mut self, tile: Tile) -> bool {
        self.insert(tile)
    }

    fn is_visited(&self, tile: &Tile) -> bool {
        self.contains(*tile)
    }

    fn unvisit(&mut self, tile: Tile) -> bool {
        self.remove(tile)
    }
}
