use super::{Layout, Spot};

/// A set of spots that empties in constant time.
#[derive(Clone, Debug)]
pub(crate) struct Marks {
    stamps: Vec<u32>,
    current: u32,
}

impl Marks {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { stamps: layout.filled(0), current: 1 }
    }

    pub(crate) fn clear(&mut self) {
        self.current += 1;
    }

    #[inline]
    pub(crate) fn contains(&self, spot: Spot) -> bool {
        self.stamps[spot] == self.current
    }

    /// Adds `spot`, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, spot: Spot) -> bool {
        std::mem::replace(&mut self.stamps[spot], self.current) != self.current
    }
}
