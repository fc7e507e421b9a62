//! Leaf moves: captures in one move from the edge of the land.

use super::stakes::Stakes;
use crate::field::{Field, Hop, Marks, Spot};

#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub hop: Hop,
    pub value: f32,
}

/// Every leaf move that pays, ready to be matched.
#[derive(Debug)]
pub(super) struct Leaves {
    best_first: Vec<Leaf>,
    /// For each leaf, the next best that takes the same tile.
    fallbacks: Vec<Option<u16>>,
    /// For a source in the matching being made, its place there and in `best_first`.
    matched: Vec<(u16, u16)>,
    taken: Marks,
}

impl Leaves {
    pub(super) fn new(stacks: &[Spot], field: &Field, stakes: &Stakes) -> Self {
        let mut best_first = Vec::new();
        for &from in stacks {
            // A defender that grows makes the move depend on its turn, which takes a route.
            for to in field.layout.neighbours(from).into_iter().filter(|&to| field.is_foreign(to) && !field.grows(to)) {
                let value = stakes.gain(to);
                if field.army(from, 0) - 1 > field.army(to, 0) && value > 0.0 {
                    best_first.push(Leaf { hop: Hop::new(from, to), value });
                }
            }
        }
        let army = |leaf: &Leaf| field.army(leaf.hop.from, 0);
        best_first.sort_by(|a, b| b.value.total_cmp(&a.value).then_with(|| army(a).cmp(&army(b))));
        let mut next_onto = field.layout.filled(None);
        let mut fallbacks = vec![None; best_first.len()];
        for (index, leaf) in best_first.iter().enumerate().rev() {
            fallbacks[index] = next_onto[leaf.hop.to].replace(index as u16);
        }
        Self { best_first, fallbacks, matched: field.layout.filled((0, 0)), taken: Marks::new(field.layout) }
    }

    pub(super) fn len(&self) -> usize {
        self.best_first.len()
    }

    /// Up to `most` leaves that share no spot with each other or with `used`, best first.
    ///
    /// Greedy, except that a source is freed for a second tile where another can take its first.
    pub(super) fn matching(&mut self, used: &Marks, most: usize) -> Vec<Leaf> {
        let mut chosen: Vec<Leaf> = Vec::with_capacity(most.min(self.len()));
        self.taken.clear();
        for (index, &leaf) in self.best_first.iter().enumerate() {
            let Hop { from, to, .. } = leaf.hop;
            if chosen.len() == most {
                break;
            }
            if used.contains(from) || used.contains(to) || self.taken.contains(to) {
                continue;
            }
            if self.taken.contains(from) {
                let (place, rival) = self.matched[from];
                let is_free = |spot| !used.contains(spot) && !self.taken.contains(spot);
                let mut fallbacks = std::iter::successors(Some(rival), |&index| self.fallbacks[usize::from(index)]);
                let Some(fallback) = fallbacks.find(|&index| is_free(self.best_first[usize::from(index)].hop.from))
                else {
                    continue;
                };
                let stand_in = self.best_first[usize::from(fallback)];
                if stand_in.value + leaf.value <= chosen[usize::from(place)].value {
                    continue;
                }
                chosen[usize::from(place)] = stand_in;
                self.matched[stand_in.hop.from] = (place, fallback);
                self.taken.insert(stand_in.hop.from);
            }
            self.matched[from] = (chosen.len() as u16, index as u16);
            self.taken.insert(from);
            self.taken.insert(to);
            chosen.push(leaf);
        }
        chosen.sort_by(|a, b| b.value.total_cmp(&a.value));
        chosen
    }
}
