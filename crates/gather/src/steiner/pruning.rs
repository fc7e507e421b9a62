//! Strong pruning: the best subtree of a forest.

use super::{Instance, SteinerTree};

/// A node that hangs from `parent` by `edge`.
#[derive(Clone, Copy)]
struct Branch {
    node: usize,
    parent: usize,
    edge: u32,
}

/// The connected part of `forest` with the most prize net of cost, which holds the root if there is one. Takes
/// O(nodes).
pub(super) fn best_subtree(instance: &Instance, forest: &[u32]) -> SteinerTree<u32, u32> {
    let branches = leaves_first(instance, forest);
    let cost = |branch: &Branch| instance.edges[branch.edge as usize].cost;
    let mut worth = instance.prizes.clone();
    for branch in &branches {
        worth[branch.parent] += (worth[branch.node] - cost(branch)).max(0.0);
    }

    // Every subtree has a highest node, so without a root the best is found below the node that is worth most.
    let best = || (0..worth.len()).max_by(|&one, &other| worth[one].total_cmp(&worth[other]));
    let mut tree = SteinerTree { nodes: Vec::new(), edges: Vec::new(), objective: 0.0 };
    let Some(top) = instance.root.map(|root| root as usize).or_else(best) else { return tree };
    let mut is_kept = vec![false; worth.len()];
    is_kept[top] = true;
    tree.nodes.push(top as u32);
    for branch in branches.iter().rev() {
        if is_kept[branch.parent] && worth[branch.node] > cost(branch) {
            is_kept[branch.node] = true;
            tree.nodes.push(branch.node as u32);
            tree.edges.push(branch.edge);
            tree.objective += cost(branch);
        }
    }
    let left_out = instance.prizes.iter().zip(is_kept).filter(|&(_, is_kept)| !is_kept);
    tree.objective += left_out.map(|(prize, _)| prize).sum::<f64>();
    tree
}

/// Takes the forest apart leaf by leaf, never taking the root.
///
/// Each node keeps the XOR of the edges that it has left, which for a leaf is its one edge.
fn leaves_first(instance: &Instance, forest: &[u32]) -> Vec<Branch> {
    let ends = |edge: u32| instance.edges[edge as usize].ends.map(|node| node as usize);
    let mut degrees = vec![0_u32; instance.prizes.len()];
    let mut edges_left = vec![0; instance.prizes.len()];
    for &edge in forest {
        for node in ends(edge) {
            degrees[node] += 1;
            edges_left[node] ^= edge;
        }
    }
    let mut branches = Vec::with_capacity(forest.len());
    for mut node in 0..degrees.len() {
        while degrees[node] == 1 && instance.root != Some(node as u32) {
            let edge = edges_left[node];
            let [one, other] = ends(edge);
            let parent = if one == node { other } else { one };
            branches.push(Branch { node, parent, edge });
            degrees[node] = 0;
            degrees[parent] -= 1;
            edges_left[parent] ^= edge;
            node = parent;
        }
    }
    branches
}
