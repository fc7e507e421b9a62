//! Goemans–Williamson growth.
//!
//! Every cluster of nodes grows a moat at unit speed until it has spent its prizes. An edge that the moats have paid
//! for is tight, and joins two clusters. To find those moments cheaply, what is unpaid of an edge is split between its
//! two ends, and split anew whenever one end has paid its part.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Instance;
use super::heap::{EMPTY, Handle, Heaps};

/// An edge is tight when what is unpaid is at most this share of its cost.
const COST_TOLERANCE: f64 = 1e-9;

/// Or at most this share of the time, below which the clock could not advance.
const CLOCK_TOLERANCE: f64 = 1e-14;

/// The edges that become tight, in that order. They have no cycle.
pub(super) fn tight_forest(instance: &Instance) -> Vec<u32> {
    let mut growth = Growth::new(instance);
    while let Some(Reverse((time, leader))) = growth.agenda.pop() {
        if growth.clusters[leader as usize].booked == Some(time) {
            growth.now = growth.now.max(f64::from_bits(time));
            growth.serve(leader);
        }
    }
    growth.tight
}

/// A node in a union-find forest. Its moats add up to the offsets on its way to the leader, plus the leader's clock.
#[derive(Clone, Copy)]
struct Member {
    parent: u32,
    offset: f64,
}

/// A cluster, kept at the node that leads it. Its clock shows the time until it stops growing.
#[derive(Clone, Copy)]
struct Cluster {
    /// The time at which its prizes are spent, whether past or still to come.
    stops_at: f64,
    /// Its edge ends, by the reading of its clock at which they will have paid their part.
    ends: Handle,
    size: u32,
    holds_root: bool,
    /// The time of its valid entry in the agenda.
    booked: Option<u64>,
}

struct Growth<'a> {
    instance: &'a Instance,
    now: f64,
    members: Vec<Member>,
    clusters: Vec<Cluster>,
    heaps: Heaps,
    /// The valid heap entry of each end: `2 × edge` and `2 × edge + 1`. Others are left in the heaps and passed over.
    entries: Vec<Handle>,
    /// When each growing cluster next needs attention. Times are never negative, so their bits sort as they do.
    agenda: BinaryHeap<Reverse<(u64, u32)>>,
    tight: Vec<u32>,
}

impl<'a> Growth<'a> {
    fn new(instance: &'a Instance) -> Self {
        let nodes = 0..instance.prizes.len() as u32;
        let cluster = |node: u32| {
            let holds_root = instance.root == Some(node);
            let stops_at = if holds_root { 0.0 } else { instance.prizes[node as usize] };
            Cluster { stops_at, ends: EMPTY, size: 1, holds_root, booked: None }
        };
        let mut growth = Self {
            instance,
            now: 0.0,
            members: nodes.clone().map(|parent| Member { parent, offset: 0.0 }).collect(),
            clusters: nodes.clone().map(cluster).collect(),
            heaps: Heaps::with_capacity(2 * instance.edges.len()),
            entries: vec![EMPTY; 2 * instance.edges.len()],
            agenda: BinaryHeap::with_capacity(nodes.len()),
            tight: Vec::with_capacity(nodes.len()),
        };
        for (number, edge) in (0..).zip(&instance.edges) {
            growth.split(number, edge.ends, edge.cost);
        }
        nodes.for_each(|node| growth.book(node));
        growth
    }

    /// Deals with the end of the cluster that is due.
    fn serve(&mut self, leader: u32) {
        let cluster = &mut self.clusters[leader as usize];
        cluster.booked = None;
        let Some((_, end)) = self.heaps.peek(cluster.ends) else { return };
        let is_valid = self.entries[end as usize] == cluster.ends;
        self.heaps.pop(&mut cluster.ends);
        if is_valid {
            self.entries[end as usize] = EMPTY;
            self.review(end / 2);
        }
        let (leader, _) = self.find(leader);
        self.book(leader);
    }

    /// Joins the clusters at the ends of the edge if it is paid for, and otherwise splits the rest between them.
    fn review(&mut self, number: u32) {
        let edge = self.instance.edges[number as usize];
        let [(one, one_offset), (other, other_offset)] = edge.ends.map(|node| self.find(node));
        if one == other {
            return;
        }
        let unpaid = edge.cost - (one_offset + self.clock(one)) - (other_offset + self.clock(other));
        if unpaid <= edge.cost * COST_TOLERANCE + self.now * CLOCK_TOLERANCE {
            self.tight.push(number);
            self.join(one, other);
        } else {
            self.split(number, [one, other], unpaid);
            self.book(one);
            self.book(other);
        }
    }

    /// A cluster that has stopped gets no part, so the edge is reviewed as soon as it grows again.
    fn split(&mut self, edge: u32, leaders: [u32; 2], unpaid: f64) {
        let grows = leaders.map(|leader| self.clusters[leader as usize].stops_at > self.now);
        let parts = match grows {
            [true, false] => [unpaid, 0.0],
            [false, true] => [0.0, unpaid],
            _ => [unpaid / 2.0; 2],
        };
        for (end, (leader, part)) in (2 * edge..).zip(leaders.into_iter().zip(parts)) {
            let due = self.clock(leader) + part;
            self.entries[end as usize] = self.heaps.push(&mut self.clusters[leader as usize].ends, due, end);
        }
    }

    fn join(&mut self, one: u32, other: u32) {
        let one_leads = self.clusters[one as usize].size >= self.clusters[other as usize].size;
        let (leader, follower) = if one_leads { (one, other) } else { (other, one) };
        let mut joined = Cluster { stops_at: self.now, ends: EMPTY, size: 0, holds_root: false, booked: None };
        for part in [leader, follower] {
            // The joined clock starts at the present, so a part that had stopped is set forward.
            let lag = self.now - self.clock(part);
            self.members[part as usize].offset -= lag;
            let part = &mut self.clusters[part as usize];
            self.heaps.shift(part.ends, lag);
            joined.ends = self.heaps.meld(joined.ends, part.ends);
            joined.stops_at += (part.stops_at - self.now).max(0.0);
            joined.size += part.size;
            joined.holds_root |= part.holds_root;
            part.booked = None;
        }
        if joined.holds_root {
            joined.stops_at = self.now;
        }
        let offset = self.members[follower as usize].offset - self.members[leader as usize].offset;
        self.members[follower as usize] = Member { parent: leader, offset };
        self.clusters[leader as usize] = joined;
    }

    /// Enters the cluster's next end in the agenda, if it is still growing by then.
    fn book(&mut self, leader: u32) {
        let cluster = &mut self.clusters[leader as usize];
        while self.heaps.peek(cluster.ends).is_some_and(|(_, end)| self.entries[end as usize] != cluster.ends) {
            self.heaps.pop(&mut cluster.ends);
        }
        let due = self.heaps.peek(cluster.ends).map(|(due, _)| due.max(self.now));
        let time = due.filter(|&due| due < cluster.stops_at).map(|due| due.abs().to_bits());
        if std::mem::replace(&mut cluster.booked, time) != time {
            self.agenda.extend(time.map(|time| Reverse((time, leader))));
        }
    }

    fn clock(&self, leader: u32) -> f64 {
        self.now.min(self.clusters[leader as usize].stops_at)
    }

    /// The leader of the node's cluster, and the sum of the offsets on the way there. It halves that way as it goes.
    fn find(&mut self, mut node: u32) -> (u32, f64) {
        let mut total = 0.0;
        loop {
            let mut member = self.members[node as usize];
            if member.parent == node {
                return (node, total + member.offset);
            }
            let above = self.members[member.parent as usize];
            if above.parent != member.parent {
                member = Member { parent: above.parent, offset: member.offset + above.offset };
                self.members[node as usize] = member;
            }
            total += member.offset;
            node = member.parent;
        }
    }
}
