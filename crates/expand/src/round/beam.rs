//! A beam search for the best path of one stack.

use std::hint::select_unpredictable;

use super::prospects::Prospects;
use super::stakes::Stakes;
use crate::field::{Field, Ground, Hop, Spot};

/// The moves that the search goes on for once no path looks like beating the best.
const PATIENCE: u32 = 3;
/// What a spare army adds to a path's promise beyond its prospects, in usual gains.
const ARMY_PROMISE: f32 = 0.01;
/// Army beyond this for each turn left adds nothing.
const ARMY_PER_TURN: f32 = 4.0;
const MOST_WIDTH: usize = 8;
const UNITS_PER_NODE: u64 = 8;

/// Where a path starts, and how to look for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct PathQuery {
    pub from: Spot,
    pub turn: u32,
    pub width: usize,
    /// What a turn would gain elsewhere.
    pub turn_price: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    spot: Spot,
    parent: u16,
    /// Rounding does no harm, as every path is played out exactly before it is used.
    spare: f32,
    profit: f32,
}

/// The search's scratch space.
#[derive(Debug, Default)]
pub(super) struct Beam {
    nodes: Vec<Node>,
    /// For each node, a bit for each spot of its path. Several spots share a bit, so only a clear one is proof.
    trails: Vec<u128>,
}

/// The ways on from the nodes of one turn.
struct Layer {
    nodes: [Node; 4 * MOST_WIDTH],
    promises: [f32; 4 * MOST_WIDTH],
    len: usize,
}

impl Beam {
    /// Appends to `hops` the path of most profit that ends in a capture, if there is one, and returns the work done.
    ///
    /// Profit is value, less the price of the turns and the `toll` of each spot. An infinite toll closes the spot.
    pub(super) fn extend(
        &mut self,
        hops: &mut Vec<Hop>,
        query: PathQuery,
        (field, stakes, prospects): (&Field, &Stakes, &Prospects),
        toll: impl Fn(Spot) -> f32,
    ) -> u64 {
        let spare = if field.is_mine(query.from) { (field.army(query.from, query.turn) - 1) as f32 } else { 0.0 };
        self.nodes.clear();
        self.nodes.push(Node { spot: query.from, parent: 0, spare, profit: 0.0 });
        self.trails.clear();
        self.trails.push(bit(query.from));
        let army_promise = ARMY_PROMISE * prospects.usual_gain();
        let mut layer = Layer { nodes: [Node::default(); _], promises: [0.0; _], len: 0 };
        let (mut best, mut best_profit) = (None, f32::NEG_INFINITY);
        let (mut first, mut hopeless) = (usize::from(spare < 1.0), 0);
        for turn in query.turn..stakes.turns {
            let turns_left = (stakes.turns - turn - 1) as f32;
            layer.len = 0;
            for parent in first..self.nodes.len() {
                let (here, trail) = (self.nodes[parent], self.trails[parent]);
                for spot in self.ways_on(here, field) {
                    let profit = here.profit - query.turn_price - stakes.on[spot].step_cost;
                    let mut node = Node { spot, parent: parent as u16, spare: here.spare, profit };
                    if trail & bit(spot) != 0 && self.visits(parent, spot) {
                        node.profit -= army_promise;
                    } else if field.is_mine(spot) {
                        node.spare += (field.army(spot, turn + 1) - 1) as f32;
                        node.profit -= toll(spot);
                    } else {
                        node.spare -= (field.army(spot, turn) + 1) as f32;
                        node.profit += stakes.on[spot].value - toll(spot);
                        if node.spare >= 0.0 && node.profit > best_profit {
                            (best, best_profit, hopeless) = (Some(node), node.profit, 0);
                        }
                    }
                    let ahead = prospects.gain(spot, node.spare, turns_left, query.turn_price);
                    layer.nodes[layer.len] = node;
                    layer.promises[layer.len] =
                        node.profit + ahead + army_promise * node.spare.min(ARMY_PER_TURN * turns_left);
                    layer.len += usize::from(node.spare > 0.0);
                }
            }
            first = self.nodes.len();
            let Some(promise) = self.keep_best(&mut layer, query.width) else { break };
            hopeless += u32::from(promise <= best_profit);
            if hopeless > PATIENCE {
                break;
            }
        }
        if let Some(end) = best {
            self.write_path(end, hops);
        }
        (self.nodes.len() as u64 + 1) * UNITS_PER_NODE
    }

    /// The open neighbours of `node`. The way back is one only from a dead end.
    #[inline]
    fn ways_on(&self, node: Node, field: &Field) -> impl Iterator<Item = Spot> + use<> {
        let back = self.nodes[usize::from(node.parent)].spot;
        let (mut ways, mut count) = ([back; 4], 0);
        for spot in field.layout.neighbours(node.spot) {
            ways[count] = spot;
            count += usize::from(field.ground(spot) != Ground::Closed && spot != back);
        }
        if count == 0 && back != node.spot {
            (ways[0], count) = (back, 1);
        }
        ways.into_iter().take(count)
    }

    /// Keeps the `width` most promising nodes of `layer`, for variety only one on a spot, and returns the top promise.
    #[inline]
    fn keep_best(&mut self, layer: &mut Layer, width: usize) -> Option<f32> {
        let (nodes, promises) = (&layer.nodes[..layer.len], &mut layer.promises[..layer.len]);
        let (mut top, mut last_spot) = (None, Spot::default());
        for _ in 0..width.min(MOST_WIDTH).min(nodes.len()) {
            let (mut place, mut most) = (0, f32::NEG_INFINITY);
            for (index, (node, promise)) in nodes.iter().zip(promises.iter_mut()).enumerate() {
                *promise = select_unpredictable(node.spot == last_spot, f32::NEG_INFINITY, *promise);
                (place, most) = select_unpredictable(*promise > most, (index, *promise), (place, most));
            }
            if most <= f32::MIN {
                break;
            }
            let node = nodes[place];
            self.trails.push(self.trails[usize::from(node.parent)] | bit(node.spot));
            self.nodes.push(node);
            (top, last_spot) = (top.or(Some(most)), node.spot);
        }
        top
    }

    /// Whether the path to the node at `index` touches `spot`.
    #[inline]
    fn visits(&self, mut index: usize, spot: Spot) -> bool {
        while index > 0 && self.nodes[index].spot != spot {
            index = usize::from(self.nodes[index].parent);
        }
        self.nodes[index].spot == spot
    }

    fn write_path(&self, mut node: Node, hops: &mut Vec<Hop>) {
        let before = hops.len();
        loop {
            let parent = self.nodes[usize::from(node.parent)];
            hops.push(Hop::new(parent.spot, node.spot));
            if node.parent == 0 {
                break;
            }
            node = parent;
        }
        hops[before..].reverse();
    }
}

#[inline]
fn bit(spot: Spot) -> u128 {
    1 << (spot.index() % 128)
}
