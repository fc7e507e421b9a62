//! The best gather found so far for each number of turns.

use generals_map::{Army, Budget};

use crate::forest::Link;
use crate::knapsack::Knapsack;
use crate::region::Region;

/// A gather, with its links in [`Curve::links`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    pub(crate) value: Army,
    pub(crate) army: Army,
    pub(crate) turns: usize,
    start: usize,
}

/// A gather for each number of turns from 0. Values never fall as the turns rise.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub(crate) points: Vec<Point>,
    links: Vec<Link>,
}

impl Curve {
    /// The best gather of at most `turns` moves.
    pub(crate) fn at(&self, turns: usize) -> Point {
        self.points[turns.min(self.points.len() - 1)]
    }

    pub(crate) fn forest(&self, point: Point) -> &[Link] {
        &self.links[point.start..][..point.turns]
    }
}

/// Takes the forests that an algorithm proposes, and keeps the best legal part of any of them for each number of turns.
#[derive(Debug)]
pub(crate) struct BestGathers<'a> {
    region: &'a Region,
    knapsack: Knapsack<'a>,
    pub(crate) curve: Curve,
}

impl<'a> BestGathers<'a> {
    pub(crate) fn new(region: &'a Region) -> Self {
        let turns = region.turns;
        let curve = Curve { points: vec![Point::default(); turns + 1], links: Vec::with_capacity(turns * turns / 2) };
        Self { region, knapsack: Knapsack::new(region), curve }
    }

    /// Solves `forest`, and says whether it improved any gather. Takes O(sites × turns).
    ///
    /// `budget` is charged for this and for having grown the forest.
    pub(crate) fn consider(&mut self, forest: &[Link], budget: &mut Budget) -> bool {
        let cells = self.knapsack.solve(forest);
        let links_before = self.curve.links.len();
        for turns in 1..=self.region.turns {
            let shorter = self.curve.points[turns - 1];
            let mut best = self.curve.points[turns];
            if shorter.value >= best.value {
                best = shorter;
            }
            if self.knapsack.values()[turns] > best.value {
                best = self.record(turns, best.value).unwrap_or(best);
            }
            self.curve.points[turns] = best;
        }
        let links_recorded = self.curve.links.len() - links_before;
        budget.spend((20 + 4 * forest.len() + cells / 12 + links_recorded / 2) as u64);
        links_recorded > 0
    }

    /// The best gather so far of at most `turns` moves.
    pub(crate) fn best(&self, turns: usize) -> &[Link] {
        self.curve.forest(self.curve.at(turns))
    }

    /// Stores the knapsack's choice for `turns`, if the part of it that can move is worth more than `to_beat`.
    fn record(&mut self, turns: usize, to_beat: Army) -> Option<Point> {
        let links = &mut self.curve.links;
        let start = links.len();
        self.knapsack.choose(turns, links);
        if self.region.has_rewards {
            let chosen = links.split_off(start);
            links.extend(movable(self.region, chosen));
        }
        let mut point = Point { start, turns: links.len() - start, ..Point::default() };
        for site in links[start..].iter().map(|link| &self.region[link.site]) {
            point.value += site.value;
            point.army += site.gain;
        }
        if point.value <= to_beat {
            links.truncate(start);
            return None;
        }
        Some(point)
    }
}

/// The links of `forest` whose army gets all the way to a root.
fn movable(region: &Region, forest: Vec<Link>) -> impl Iterator<Item = Link> {
    let mut arriving = vec![0; region.len()];
    let mut moves = vec![true; region.len()];
    for link in forest.iter().rev() {
        let (site, arrived) = (&region[link.site], arriving[usize::from(link.site)]);
        let sent = if site.is_mine || arrived > 0 { (arrived + site.gain).max(0) } else { 0 };
        arriving[usize::from(link.parent)] += sent;
        moves[usize::from(link.site)] = sent > 0;
    }
    forest.into_iter().filter(move |link| {
        moves[usize::from(link.site)] &= moves[usize::from(link.parent)];
        moves[usize::from(link.site)]
    })
}
