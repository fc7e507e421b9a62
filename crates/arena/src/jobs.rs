use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::ArenaError;

/// More games at once than any machine has cores for.
const MOST_JOBS: usize = 1024;

/// Threads for `jobs` games at once, where 0 means one for each core.
pub(crate) fn pool(jobs: usize) -> Result<ThreadPool, ArenaError> {
    if jobs > MOST_JOBS {
        return Err(ArenaError::Setup(format!("{jobs} jobs are past the limit of {MOST_JOBS}")));
    }
    // As much stack as a main thread has, so that an agent that works alone works here.
    let threads = ThreadPoolBuilder::new().num_threads(jobs).stack_size(8 << 20);
    threads.build().map_err(|error| ArenaError::Jobs(error.to_string()))
}
