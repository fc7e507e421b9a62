//! The Steiner solver on general graphs.

use generals_gather::steiner::{SteinerError, SteinerTree, prize_collecting_tree};
use generals_map::{Tile, TileGraph};
use generals_testkit::{arbitrary, position};
use petgraph::graph::{EdgeIndex, NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;
use proptest::collection::vec;
use proptest::prelude::*;

/// Prizes on the nodes and costs on the edges.
type Graph = UnGraph<f64, f64>;

fn graph(prizes: &[f64], edges: &[(u32, u32, f64)]) -> Graph {
    let mut graph = Graph::default();
    for &prize in prizes {
        graph.add_node(prize);
    }
    graph.extend_with_edges(edges);
    graph
}

fn solve(graph: &Graph, root: Option<u32>) -> Result<SteinerTree<NodeIndex, EdgeIndex>, SteinerError> {
    prize_collecting_tree(graph, root.map(NodeIndex::from), |node| graph[node], |edge| *edge.weight())
}

/// The least objective of any tree, by Kruskal's algorithm on every set of nodes.
fn optimum(graph: &Graph, root: Option<u32>) -> f64 {
    let mut edges: Vec<_> = graph.edge_references().collect();
    edges.sort_by(|one, other| one.weight().total_cmp(other.weight()));
    let objective = |set: u32| {
        let holds = |node: NodeIndex| set >> node.index() & 1 == 1;
        let mut groups = UnionFind::new(graph.node_count());
        let inside = edges.iter().filter(|edge| holds(edge.source()) && holds(edge.target()));
        let tree: Vec<_> = inside.filter(|edge| groups.union(edge.source().index(), edge.target().index())).collect();
        let left_out: f64 = graph.node_indices().filter(|&node| !holds(node)).map(|node| graph[node]).sum();
        (tree.len() as u32 + 1 == set.count_ones()).then(|| left_out + tree.iter().map(|it| it.weight()).sum::<f64>())
    };
    let sets = (1..1 << graph.node_count()).filter(|set| root.is_none_or(|root| set >> root & 1 == 1));
    sets.filter_map(objective).fold(f64::INFINITY, f64::min)
}

/// Small graphs with ties, zeros, loops, parallel edges and separate parts.
fn small_graph() -> impl Strategy<Value = Graph> {
    let amount = |most: u8| prop_oneof![(0..most).prop_map(f64::from), 0.0..f64::from(most)];
    (1..9_u32)
        .prop_flat_map(move |nodes| (vec(amount(8), nodes as usize), vec((0..nodes, 0..nodes, amount(6)), 0..16)))
        .prop_map(|(prizes, edges)| graph(&prizes, &edges))
}

proptest! {
    #![proptest_config(arbitrary::seeded(2000))]

    #[test]
    fn returns_a_tree_within_twice_the_optimum(graph in small_graph(), root in proptest::option::of(Just(0))) {
        let tree = solve(&graph, root).unwrap();
        prop_assert!(root.is_none_or(|root| tree.nodes[0] == root.into()));
        prop_assert_eq!(tree.nodes.len(), tree.edges.len() + 1);
        for (place, &edge) in (1..).zip(&tree.edges) {
            let (one, other) = graph.edge_endpoints(edge).unwrap();
            let (node, earlier) = (tree.nodes[place], &tree.nodes[..place]);
            prop_assert!(!earlier.contains(&node));
            prop_assert!((node == one && earlier.contains(&other)) || (node == other && earlier.contains(&one)));
        }
        let cost: f64 = tree.edges.iter().map(|&edge| graph[edge]).sum();
        let left_out: f64 = graph.node_indices().filter(|node| !tree.nodes.contains(node)).map(|it| graph[it]).sum();
        prop_assert!((tree.objective - cost - left_out).abs() < 1e-9);
        prop_assert!(tree.objective <= 2.0 * optimum(&graph, root) + 1e-6);
    }
}

#[test]
fn runs_on_the_tiles_of_a_board() {
    let board = position("a9 . a9 . . . a2");
    let open = board.passable();
    let graph = TileGraph::new(board.size(), &open);
    let tree = prize_collecting_tree(graph, Some(Tile::new(0, 0)), |tile| board.army(tile) as f64, |_| 1.0).unwrap();
    assert_eq!(tree.nodes, [0, 1, 2].map(|col| Tile::new(0, col)));
}

#[test]
fn an_empty_graph_has_an_empty_tree() {
    assert_eq!(solve(&Graph::default(), None).unwrap().nodes, []);
}

#[test]
fn refuses_what_it_cannot_answer() {
    let error = |prize, cost, root| solve(&graph(&[prize, prize], &[(0, 1, cost)]), root).unwrap_err();
    assert_eq!(error(-1.0, 1.0, None), SteinerError::Prize { node: 0, prize: -1.0 });
    assert_eq!(error(1.0, -2.0, None), SteinerError::Cost { ends: [0, 1], cost: -2.0 });
    assert!(matches!(error(f64::NAN, 1.0, None), SteinerError::Prize { .. }));
    assert_eq!(error(f64::MAX, 1.0, None), SteinerError::Overflow);
    assert_eq!(error(1.0, 1.0, Some(2)), SteinerError::UnknownRoot);
}
