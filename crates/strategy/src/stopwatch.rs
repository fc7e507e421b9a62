use std::time::Instant;

use generals_game::Explanation;

/// Times the phases of a move when an explanation is wanted, and never reads the clock otherwise.
pub(crate) struct Stopwatch<'a>(pub(crate) Option<&'a mut Explanation>);

impl Stopwatch<'_> {
    pub(crate) fn time<T>(&mut self, phase: &str, work: impl FnOnce() -> T) -> T {
        let Some(explanation) = &mut self.0 else { return work() };
        let start = Instant::now();
        let result = work();
        explanation.time(phase, start.elapsed());
        result
    }
}
