//! Every random choice follows from one seed and a position, never from the order in which games finish.

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The seed at `index` in the sequence of `seed`. Neighbouring seeds have unrelated sequences.
///
/// It has 53 bits, which every JSON reader keeps exactly.
pub(crate) fn derive(seed: u64, index: u64) -> u64 {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    random.advance(index.into());
    random.next_u64() >> 11
}
