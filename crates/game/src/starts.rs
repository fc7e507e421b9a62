//! The measures by which the league's generators choose starts. A bot can use them to tell where a general may be.

use generals_map::Distances;

/// Under release 0.7 with two seats, the least share of the roomier start's [`openness`] that the other has.
pub const FAIR_OPENNESS: f64 = 0.9175;

/// Under release 0.7, the least Manhattan distance between two generals in a game of `seat_count` seats.
pub fn least_gap(seat_count: usize) -> u32 {
    1 + (162_usize.saturating_sub(seat_count.saturating_mul(9)) / 10).max(9) as u32
}

/// The tiles within 14 steps of a start, the nearer the weightier, given the `steps` from it over plain land.
pub fn openness(steps: &Distances) -> f64 {
    let within = |ring: u32| steps.reached().partition_point(|&tile| steps.to(tile) <= Some(ring));
    let (mut openness, mut weight) = (0.0, 11.0);
    for ring in 1..=14 {
        let count = within(ring) - within(ring - 1);
        openness += weight * if ring == 1 { count.min(3) } else { count } as f64;
        weight = match ring {
            1..=4 => weight / 1.18 / 1.6,
            5..=6 => weight / 1.18,
            _ => weight / 1.10,
        };
    }
    openness
}
