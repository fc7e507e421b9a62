//! Where the win chance moved most. They are the falls from which a report takes the turning point of a loss.

use generals_arena::{FALL_STRIDE, Fall, falls};
use generals_map::{Seat, SeatMap};
use serde::Serialize;

const LEAST_SWING: f32 = 0.05;
const MOST_SWINGS: usize = 5;

#[derive(Serialize)]
pub(super) struct Swing {
    frame: usize,
    until: usize,
    /// The seat whose chance fell.
    seat: Seat,
    from: f32,
    to: f32,
}

/// The largest swings in each seat's `chances` by frame, the largest first. No two overlap.
pub(super) fn largest(chances: &SeatMap<Vec<f32>>) -> Vec<Swing> {
    let last = chances[Seat::A].len().saturating_sub(1);
    let falls_in = |chances: &[f32]| {
        falls(&chances.iter().step_by(FALL_STRIDE).chain(chances.last()).copied().collect::<Vec<_>>())
    };
    let mut all: Vec<(Seat, Fall)> =
        chances.entries().flat_map(|(seat, chances)| falls_in(chances).into_iter().map(move |it| (seat, it))).collect();
    all.sort_by(|one, other| other.1.steepness().total_cmp(&one.1.steepness()));
    let mut apart: Vec<(Seat, Fall)> = Vec::new();
    for (seat, fall) in all.into_iter().filter(|(_, fall)| fall.steepness() >= LEAST_SWING) {
        if apart.len() < MOST_SWINGS && !apart.iter().any(|(_, other)| other.overlaps(&fall)) {
            apart.push((seat, fall));
        }
    }
    let swing = |(seat, Fall { places, chances: [from, to], .. })| {
        let [frame, until] = places.map(|place| last.min(place * FALL_STRIDE));
        Swing { frame, until, seat, from, to }
    };
    apart.into_iter().map(swing).collect()
}
