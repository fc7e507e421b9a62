//! Time that stands still while this process is stopped, as by Ctrl-Z.

use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::lock;

/// How often a thread looks at the clock, to show that the process runs.
pub(crate) const TICK: Duration = Duration::from_millis(25);
/// If nobody has looked for this long, the process was not running.
const PAUSE: Duration = Duration::from_millis(100);

static CLOCK: LazyLock<Mutex<Clock>> = LazyLock::new(|| {
    // Without the thread, those who wait keep the clock going themselves.
    _ = thread::Builder::new().name("clock".to_owned()).spawn(tick);
    Mutex::new(Clock { last_look: Instant::now(), running: Duration::ZERO })
});

/// Measures a player's time. It leaves out any pause of the referee's process, in which no reply could be received.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Duration);

impl Stopwatch {
    /// One that starts now.
    pub fn start() -> Self {
        Self(running_time())
    }

    /// The time for which the process has run since the start.
    pub fn elapsed(self) -> Duration {
        running_time().saturating_sub(self.0)
    }

    /// Whether there is a `limit`, and that much time has elapsed.
    pub(crate) fn has_reached(self, limit: Option<Duration>) -> bool {
        limit.is_some_and(|limit| self.elapsed() >= limit)
    }
}

struct Clock {
    last_look: Instant,
    running: Duration,
}

impl Clock {
    fn read(&mut self, now: Instant) -> Duration {
        let gap = now - std::mem::replace(&mut self.last_look, now);
        if gap < PAUSE {
            self.running += gap;
        }
        self.running
    }
}

fn running_time() -> Duration {
    lock(&CLOCK).read(Instant::now())
}

fn tick() {
    loop {
        thread::sleep(TICK);
        running_time();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_left_out_and_the_time_around_it_is_not() {
        let began = Instant::now();
        let mut clock = Clock { last_look: began, running: Duration::ZERO };
        let readings = [20, 45, 745, 750].map(|millis| clock.read(began + Duration::from_millis(millis)).as_millis());
        assert_eq!(readings, [20, 45, 45, 50]);
    }
}
