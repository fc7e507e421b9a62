//! How the taken sites on the frontier are joined, packed into a word.

use std::hash::{Hash, Hasher};

use crate::region::Id;

/// A set of frontier slots: the lowest bit of each slot's four.
pub(super) type Slots = u64;

const EVERY_SLOT: Slots = u64::MAX / 15;

/// The slots whose number, plus 2, fits in a label.
pub(super) const USABLE_SLOTS: Slots = EVERY_SLOT >> 8;

const ROOTED: u64 = 1;

/// The decision on one site.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) site: Id,
    pub(super) slot: Slots,
    /// The site's neighbours on the frontier.
    pub(super) neighbours: Slots,
    pub(super) touches_root: bool,
    /// The slots whose sites have no undecided neighbour after this step. The step's own may be one.
    pub(super) retiring: Slots,
}

/// A label for each slot: 0 if not taken, 1 if joined to a root, and otherwise 2 more than the lowest slot of its
/// group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frontier(u64);

impl Frontier {
    pub(super) const EMPTY: Self = Self(0);

    /// The frontier after leaving the site out, unless that strands a group.
    pub(super) fn skipping(self, step: &Step) -> Option<Self> {
        self.retire(step.retiring)
    }

    /// The frontier after taking the site, unless that strands a group.
    pub(super) fn taking(self, step: &Step) -> Option<Self> {
        let (mut group, mut is_rooted) = (step.slot, step.touches_root);
        for label in each(step.neighbours & nonzero(self.0)).map(|slot| self.label(slot)) {
            group |= self.labelled(label);
            is_rooted |= label == ROOTED;
        }
        self.with(group, if is_rooted { ROOTED } else { label_of(group) }).retire(step.retiring)
    }

    fn retire(mut self, retiring: Slots) -> Option<Self> {
        for slot in each(retiring & nonzero(self.0)) {
            let label = self.label(slot);
            self = self.with(slot, 0);
            if label != ROOTED {
                let rest = Some(self.labelled(label)).filter(|&rest| rest != 0)?;
                self = self.with(rest, label_of(rest));
            }
        }
        Some(self)
    }

    fn label(self, slot: Slots) -> u64 {
        self.0 >> slot.trailing_zeros() & 15
    }

    fn labelled(self, label: u64) -> Slots {
        EVERY_SLOT ^ nonzero(self.0 ^ (label * EVERY_SLOT))
    }

    fn with(self, slots: Slots, label: u64) -> Self {
        Self(self.0 & !(slots * 15) | (slots * label))
    }
}

impl Hash for Frontier {
    /// A table picks its bucket by the low bits, which under fxhash alone would depend on the first slots only.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(24));
    }
}

/// The lowest of `slots`.
pub(super) fn first(slots: Slots) -> Slots {
    slots & slots.wrapping_neg()
}

fn each(mut slots: Slots) -> impl Iterator<Item = Slots> {
    std::iter::from_fn(move || {
        let slot = first(slots);
        slots ^= slot;
        (slot != 0).then_some(slot)
    })
}

fn nonzero(labels: u64) -> Slots {
    let pairs = labels | labels >> 2;
    (pairs | pairs >> 1) & EVERY_SLOT
}

fn label_of(group: Slots) -> u64 {
    u64::from(group.trailing_zeros() / 4 + 2)
}
