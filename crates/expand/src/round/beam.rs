//! A beam search for the best path of one stack.

use generals_map::Army;

use super::prospects::Prospects;
use super::stakes::Stakes;
use crate::field::{Field, Ground, Hop, Spot};

/// The moves that the search goes on for once no path looks like beating the best.
const PATIENCE: u32 = 3;
/// What a spare army adds to a path's promise beyond its prospects, in usual gains.
const ARMY_PROMISE: f32 = 0.02;
const UNITS_PER_NODE: u64 = 6;

/// Where a path starts, and how to look for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quest {
    pub from: Spot,
    pub turn: u32,
    pub width: usize,
    /// What a turn would gain elsewhere.
    pub turn_price: f32,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    spot: Spot,
    parent: u16,
    spare: Army,
    profit: f32,
    promise: f32,
    /// A bit for each spot of the path. Several spots share a bit, so only a clear one is proof.
    trail: u128,
}

/// The search's scratch space.
#[derive(Debug, Default)]
pub(super) struct Beam {
    nodes: Vec<Node>,
    layer: Vec<Node>,
}

impl Beam {
    /// Appends to `hops` the path of most profit that ends in a capture, if there is one, and returns the work done.
    ///
    /// Profit is value, less the price of the turns and the `toll` of each spot. An infinite toll closes the spot.
    pub(super) fn extend(
        &mut self,
        hops: &mut Vec<Hop>,
        quest: Quest,
        (field, stakes, prospects): (&Field, &Stakes, &Prospects),
        toll: impl Fn(Spot) -> f32,
    ) -> u64 {
        let spare = field.army(quest.from, quest.turn) - 1;
        self.nodes.clear();
        self.nodes.push(Node { spot: quest.from, parent: 0, spare, profit: 0.0, promise: 0.0, trail: bit(quest.from) });
        let army_promise = ARMY_PROMISE * prospects.usual_gain();
        let (mut best, mut best_profit) = (None, f32::NEG_INFINITY);
        let (mut first, mut hopeless) = (usize::from(spare < 1), 0);
        for turn in quest.turn..stakes.turns {
            let turns_left = stakes.turns - turn - 1;
            self.layer.clear();
            for parent in first..self.nodes.len() {
                let here = self.nodes[parent];
                for spot in field.layout.neighbours(here.spot) {
                    if field.ground(spot) == Ground::Closed {
                        continue;
                    }
                    let profit = here.profit - quest.turn_price - stakes.on[spot].step_cost;
                    let mut node = Node { spot, parent: parent as u16, profit, trail: here.trail | bit(spot), ..here };
                    if here.trail & bit(spot) != 0 && self.visits(parent, spot) {
                        node.profit -= army_promise;
                    } else if field.is_mine(spot) {
                        node.spare += field.army(spot, turn + 1) - 1;
                        node.profit -= stakes.on[spot].emptying_cost + toll(spot);
                    } else {
                        let defenders = field.army(spot, turn);
                        node.spare -= defenders + 1;
                        node.profit += stakes.capture(spot, defenders) - toll(spot);
                        let profit = node.profit - stakes.leftover(node.spare);
                        if node.spare >= 0 && profit > best_profit {
                            (best, best_profit, hopeless) = (Some(node), profit, 0);
                        }
                    }
                    if node.spare > 0 && node.profit > f32::NEG_INFINITY {
                        let usable = node.spare.min(4 * Army::from(turns_left)) as f32;
                        let ahead = prospects.gain(spot, node.spare, turns_left, quest.turn_price);
                        node.promise = node.profit + ahead + army_promise * usable;
                        self.offer(node, quest.width);
                    }
                }
            }
            hopeless += u32::from(self.layer.iter().all(|node| node.promise <= best_profit));
            if self.layer.is_empty() || hopeless > PATIENCE {
                break;
            }
            first = self.nodes.len();
            self.nodes.extend_from_slice(&self.layer);
        }
        if let Some(end) = best {
            self.write_path(end, hops);
        }
        self.nodes.len() as u64 * UNITS_PER_NODE
    }

    /// Keeps the `width` most promising nodes, best first, and for variety only one on a spot.
    #[inline]
    fn offer(&mut self, node: Node, width: usize) {
        let layer = &mut self.layer;
        if layer.len() == width && layer[width - 1].promise >= node.promise {
            return;
        }
        let mut place = match layer.iter().position(|other| other.spot == node.spot) {
            Some(twin) if layer[twin].promise >= node.promise => return,
            Some(twin) => twin,
            None if layer.len() == width => width - 1,
            None => {
                layer.push(node);
                layer.len() - 1
            }
        };
        while place > 0 && layer[place - 1].promise < node.promise {
            layer[place] = layer[place - 1];
            place -= 1;
        }
        layer[place] = node;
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
