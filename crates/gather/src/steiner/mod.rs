//! Prize-collecting Steiner trees on any petgraph graph.
//!
//! The problem is to find a tree that minimises the cost of its edges plus the prizes of the nodes that it leaves out.

mod growth;
mod heap;
mod pruning;

use petgraph::visit::{EdgeRef, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};

/// Why a graph is not a prize-collecting Steiner problem. Nodes are named by their index.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SteinerError {
    /// A prize is negative, infinite or not a number.
    #[error("the prize of node {node} is {prize}, but must be finite and not negative")]
    Prize {
        /// The node.
        node: usize,
        /// Its prize.
        prize: f64,
    },
    /// A cost is negative, infinite or not a number.
    #[error("the cost between nodes {} and {} is {cost}, but must be finite and not negative", ends[0], ends[1])]
    Cost {
        /// The ends of the edge.
        ends: [usize; 2],
        /// Its cost.
        cost: f64,
    },
    /// The prizes and costs are each finite, but their sum is not.
    #[error("the prizes and costs are too large to add up")]
    Overflow,
    /// The root is not a node of the graph.
    #[error("the root is not a node of the graph")]
    UnknownRoot,
}

/// A tree of a graph whose nodes go by `N` and edges by `E`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SteinerTree<N, E> {
    /// Its nodes, each after its parent. The root, if there is one, is first.
    pub nodes: Vec<N>,
    /// For each node but the first, the edge to its parent.
    pub edges: Vec<E>,
    /// The cost of its edges plus the prizes that it leaves out.
    pub objective: f64,
}

/// Finds a tree that collects much prize at little cost, and contains `root` if one is given.
///
/// This is Goemans–Williamson growth with strong pruning. With a root, the objective is at most twice the optimum.
/// Edges count as undirected. Takes O(edges × log nodes × the bits of precision in a cost), and in practice about
/// O(edges × log nodes).
///
/// ```
/// use generals_gather::steiner::prize_collecting_tree;
/// use petgraph::graph::UnGraph;
///
/// let graph = UnGraph::<(), f64>::from_edges([(0, 1, 2.0), (1, 2, 2.0), (2, 3, 9.0)]);
/// let prizes = [5.0, 0.0, 6.0, 3.0];
/// let tree = prize_collecting_tree(&graph, None, |node| prizes[node.index()], |edge| *edge.weight())?;
/// assert_eq!((tree.nodes.len(), tree.objective), (3, 7.0));
/// # Ok::<(), generals_gather::steiner::SteinerError>(())
/// ```
///
/// # Errors
///
/// If a prize or a cost is negative or not finite, they are too large to add up, or the root is not in the graph.
pub fn prize_collecting_tree<G>(
    graph: G,
    root: Option<G::NodeId>,
    mut prize_of: impl FnMut(G::NodeId) -> f64,
    mut cost_of: impl FnMut(G::EdgeRef) -> f64,
) -> Result<SteinerTree<G::NodeId, G::EdgeId>, SteinerError>
where
    G: IntoNodeIdentifiers + IntoEdgeReferences + NodeIndexable,
{
    let is_amount = |amount: f64| amount.is_finite() && amount >= 0.0;
    let nodes: Vec<G::NodeId> = graph.node_identifiers().collect();
    let root = root.map(|root| nodes.iter().position(|&node| node == root).ok_or(SteinerError::UnknownRoot));
    let mut instance = Instance { root: root.transpose()?.map(|root| root as u32), ..Instance::default() };

    // A graph's own indices may have gaps.
    let mut numbers = vec![0; graph.node_bound()];
    for (number, &id) in (0..).zip(&nodes) {
        let (node, prize) = (graph.to_index(id), prize_of(id));
        if !is_amount(prize) {
            return Err(SteinerError::Prize { node, prize });
        }
        numbers[node] = number;
        instance.prizes.push(prize);
    }
    let mut edge_ids = Vec::new();
    for edge in graph.edge_references() {
        let (ends, cost) = ([edge.source(), edge.target()].map(|node| graph.to_index(node)), cost_of(edge));
        if !is_amount(cost) {
            return Err(SteinerError::Cost { ends, cost });
        }
        edge_ids.push(edge.id());
        instance.edges.push(Edge { ends: ends.map(|node| numbers[node]), cost });
    }
    let total: f64 = instance.prizes.iter().chain(instance.edges.iter().map(|edge| &edge.cost)).sum();
    if !(2.0 * total).is_finite() {
        return Err(SteinerError::Overflow);
    }

    let tree = instance.solve();
    Ok(SteinerTree {
        nodes: tree.nodes.iter().map(|&node| nodes[node as usize]).collect(),
        edges: tree.edges.iter().map(|&edge| edge_ids[edge as usize]).collect(),
        objective: tree.objective,
    })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) ends: [u32; 2],
    pub(crate) cost: f64,
}

/// A problem whose nodes are numbered from 0, and whose prizes and costs are finite and not negative.
#[derive(Debug, Default)]
pub(crate) struct Instance {
    pub(crate) prizes: Vec<f64>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) root: Option<u32>,
}

impl Instance {
    pub(crate) fn solve(&self) -> SteinerTree<u32, u32> {
        pruning::best_subtree(self, &growth::tight_forest(self))
    }
}
