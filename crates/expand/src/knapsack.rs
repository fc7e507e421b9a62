//! The grouped knapsack, with turns for weight.

use std::ops::RangeInclusive;

/// One way to spend turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    turns: u32,
    value: f32,
    earliest: u32,
    latest: u32,
}

impl Item {
    /// An item that takes `turns` and gives `value`. It is never picked unless the value is above 0.
    pub const fn new(turns: u32, value: f32) -> Self {
        Self { turns, value, earliest: 0, latest: u32::MAX }
    }

    /// The same item, which must start after a number of turns within `window`.
    #[must_use]
    pub const fn starting(self, window: RangeInclusive<u32>) -> Self {
        Self { earliest: *window.start(), latest: *window.end(), ..self }
    }

    /// The starts from which the item ends within `capacity`.
    fn starts(self, capacity: u32) -> Option<RangeInclusive<usize>> {
        let latest = self.latest.min(capacity.checked_sub(self.turns)?);
        (self.value > 0.0 && self.earliest <= latest).then_some(self.earliest as usize..=latest as usize)
    }
}

/// An item that a [`Knapsack`] chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pick {
    /// The group, counted from 0 in the order of adding.
    pub group: usize,
    /// The item, counted from 0 within its group.
    pub item: usize,
}

/// Picks at most one item from each group, for the most value in every number of turns up to a capacity.
///
/// Exact. Groups are played in the order of adding, which matters only to items with a [window](Item::starting).
/// Takes O(items × capacity) time and O(groups × capacity) space.
///
/// ```
/// use generals_expand::{Item, Knapsack};
///
/// let mut knapsack = Knapsack::new(4);
/// knapsack.add_group([Item::new(1, 1.0), Item::new(3, 5.0)]);
/// knapsack.add_group([Item::new(2, 3.0)]);
/// assert_eq!(knapsack.values(), [0.0, 1.0, 3.0, 5.0, 5.0]);
/// assert_eq!(knapsack.picks(2)[0].group, 1);
/// ```
#[derive(Clone, Debug)]
pub struct Knapsack {
    capacity: u32,
    items: Vec<Item>,
    /// Where each group starts in `items`, and where the last one ends.
    bounds: Vec<usize>,
    /// A row of best values for no groups, and one more for each group added.
    rows: Vec<f32>,
}

impl Knapsack {
    /// The greatest capacity: more turns than any game has.
    pub const MAX_CAPACITY: u32 = 1 << 16;

    /// An empty knapsack of `capacity` turns, or of [`MAX_CAPACITY`](Self::MAX_CAPACITY) if that is less.
    pub fn new(capacity: u32) -> Self {
        let capacity = capacity.min(Self::MAX_CAPACITY);
        Self { capacity, items: Vec::new(), bounds: vec![0], rows: vec![0.0; capacity as usize + 1] }
    }

    /// Makes room for `groups` more groups that hold `items` items in all.
    pub(crate) fn reserve(&mut self, groups: usize, items: usize) {
        self.items.reserve(items);
        self.bounds.reserve(groups);
        self.rows.reserve(groups * self.width());
    }

    /// Adds items of which at most one may be picked.
    pub fn add_group(&mut self, items: impl IntoIterator<Item = Item>) {
        let (first_item, width, filled) = (self.items.len(), self.width(), self.rows.len());
        self.items.extend(items);
        self.bounds.push(self.items.len());
        self.rows.extend_from_within(filled - width..);
        let (before, row) = self.rows[filled - width..].split_at_mut(width);
        for item in &self.items[first_item..] {
            let Some(starts) = item.starts(self.capacity) else { continue };
            let (ends, later) = row[starts.start() + item.turns as usize..].split_at_mut(starts.clone().count());
            let after_latest = before[*starts.end()] + item.value;
            for (best, earlier) in ends.iter_mut().zip(&before[starts]) {
                raise(best, earlier + item.value);
            }
            for best in later {
                raise(best, after_latest);
            }
        }
    }

    /// The most value in each number of turns, from 0 to the capacity. It never falls.
    pub fn values(&self) -> &[f32] {
        self.row(self.bounds.len() - 1)
    }

    /// The items that give the most value in `turns`, in the order of their groups. Takes O(items + capacity).
    pub fn picks(&self, turns: u32) -> Vec<Pick> {
        let mut left = turns.min(self.capacity) as usize;
        let mut picks = Vec::new();
        for (group, bounds) in self.bounds.windows(2).enumerate().rev() {
            let (before, row) = (self.row(group), self.row(group + 1));
            // Among equal values, the fewest turns.
            while left > 0 && row[left - 1] >= row[left] {
                left -= 1;
            }
            if before[left] >= row[left] {
                continue;
            }
            let found = self.items[bounds[0]..bounds[1]].iter().enumerate().find_map(|(index, item)| {
                let start = *item.starts(left as u32)?.end();
                (before[start] + item.value >= row[left]).then_some((index, start))
            });
            if let Some((item, start)) = found {
                picks.push(Pick { group, item });
                left = start;
            }
        }
        picks.reverse();
        picks
    }

    fn width(&self) -> usize {
        self.capacity as usize + 1
    }

    fn row(&self, groups: usize) -> &[f32] {
        &self.rows[groups * self.width()..][..self.width()]
    }
}

/// Unlike `f32::max`, this is one vector instruction.
#[inline]
fn raise(best: &mut f32, value: f32) {
    *best = if value > *best { value } else { *best };
}
