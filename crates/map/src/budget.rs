use std::time::Instant;

/// Reading the clock costs a few units, so it is read once in this many.
const UNITS_PER_CLOCK_READ: u64 = 4096;

/// How much a search may do before it returns its best so far.
///
/// Work is counted, not timed, so that results repeat. A unit is about one tile visited, or 10 ns on a current core.
/// A wall-clock stop can be added for play against a deadline.
///
/// ```
/// use generals_map::Budget;
///
/// let mut budget = Budget::new(1000);
/// let rounds = budget.lend(300, |part| std::iter::repeat(()).take_while(|()| part.spend(100)).count());
/// assert_eq!((rounds, budget.remaining()), (3, 700));
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    limit: u64,
    spent: u64,
    stop: Option<Instant>,
    next_clock_read: u64,
}

impl Budget {
    /// A budget of `units` of work.
    pub const fn new(units: u64) -> Self {
        Self { limit: units, spent: 0, stop: None, next_clock_read: 0 }
    }

    /// A budget that never runs out of units.
    pub const fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// The same budget, also used up at `stop`.
    #[must_use]
    pub fn until(mut self, stop: Instant) -> Self {
        self.stop = Some(self.stop.map_or(stop, |earlier| earlier.min(stop)));
        self.next_clock_read = self.spent;
        self
    }

    /// Asks to do `units` of work, which is granted and counted while anything is left.
    ///
    /// The last grant may overdraw, so a search can ask for a whole iteration at once.
    #[inline]
    pub fn spend(&mut self, units: u64) -> bool {
        if self.spent >= self.next_clock_read {
            self.read_clock();
        }
        let granted = !self.is_spent();
        if granted {
            self.spent = self.spent.saturating_add(units);
        }
        granted
    }

    /// Runs `work` on at most `units` of this budget, under the same stop, and counts what it spends.
    pub fn lend<T>(&mut self, units: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = Self { stop: self.stop, ..Self::new(units.min(self.remaining())) };
        let result = work(&mut part);
        self.spent = self.spent.saturating_add(part.spent);
        if part.is_spent() {
            // The stop may be what ended the loan.
            self.read_clock();
        }
        result
    }

    /// Whether nothing is left.
    #[inline]
    pub const fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    /// The units left.
    #[inline]
    pub const fn remaining(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// The units spent.
    #[inline]
    pub const fn spent(&self) -> u64 {
        self.spent
    }

    #[cold]
    fn read_clock(&mut self) {
        self.next_clock_read = self.spent.saturating_add(UNITS_PER_CLOCK_READ);
        if self.stop.is_some_and(|stop| Instant::now() >= stop) {
            self.limit = self.limit.min(self.spent);
        }
    }
}
