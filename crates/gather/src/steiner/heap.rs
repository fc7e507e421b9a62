//! Pairing heaps that meld, and shift all their keys, in O(1).

/// An entry's number. A heap goes by the entry at its top.
pub(super) type Handle = u32;

/// The empty heap.
pub(super) const EMPTY: Handle = Handle::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The key of a top entry, and for any other the amount by which its key exceeds its parent's.
    key: f64,
    child: Handle,
    sibling: Handle,
    item: u32,
}

/// The entries of any number of heaps, with the least key on top of each.
#[derive(Debug)]
pub(super) struct Heaps {
    entries: Vec<Entry>,
    /// Popped entries, to be used again.
    free: Vec<Handle>,
}

impl Heaps {
    pub(super) fn with_capacity(entries: usize) -> Self {
        Self { entries: Vec::with_capacity(entries), free: Vec::new() }
    }

    /// Adds `item` to `heap`, and returns its entry.
    pub(super) fn push(&mut self, heap: &mut Handle, key: f64, item: u32) -> Handle {
        let entry = Entry { key, child: EMPTY, sibling: EMPTY, item };
        let handle = if let Some(handle) = self.free.pop() {
            self.entries[handle as usize] = entry;
            handle
        } else {
            self.entries.push(entry);
            self.entries.len() as Handle - 1
        };
        *heap = self.meld(*heap, handle);
        handle
    }

    /// The least key and its item.
    pub(super) fn peek(&self, heap: Handle) -> Option<(f64, u32)> {
        self.entries.get(heap as usize).map(|top| (top.key, top.item))
    }

    /// Adds `amount` to every key.
    pub(super) fn shift(&mut self, heap: Handle, amount: f64) {
        if let Some(top) = self.entries.get_mut(heap as usize) {
            top.key += amount;
        }
    }

    pub(super) fn meld(&mut self, one: Handle, other: Handle) -> Handle {
        if one == EMPTY || other == EMPTY {
            return one.min(other);
        }
        let one_wins = self.entries[one as usize].key <= self.entries[other as usize].key;
        let (top, under) = if one_wins { (one, other) } else { (other, one) };
        let Entry { key, child, .. } = self.entries[top as usize];
        self.entries[top as usize].child = under;
        let under = &mut self.entries[under as usize];
        (under.key, under.sibling) = (under.key - key, child);
        top
    }

    /// Removes the top of a heap that is not empty. Takes amortised O(log entries).
    pub(super) fn pop(&mut self, heap: &mut Handle) {
        self.free.push(*heap);
        let Entry { key, child: mut unpaired, .. } = self.entries[*heap as usize];
        let mut pairs = EMPTY;
        while unpaired != EMPTY {
            let (first, second) = (unpaired, self.sibling(unpaired));
            unpaired = self.sibling(second);
            let pair = self.meld(first, second);
            self.entries[pair as usize].sibling = pairs;
            pairs = pair;
        }
        *heap = EMPTY;
        while pairs != EMPTY {
            let pair = pairs;
            pairs = self.sibling(pair);
            *heap = self.meld(*heap, pair);
        }
        self.shift(*heap, key);
    }

    fn sibling(&self, handle: Handle) -> Handle {
        self.entries.get(handle as usize).map_or(EMPTY, |entry| entry.sibling)
    }
}
