//! How good a second round an opening leaves.

use generals_map::{MapMatrix, Size};

use crate::field::{Field, Ground, Marks, Spot};

/// What a tile in sight is worth, where a single-move capture after the bonus is 1.
const SIGHT: f32 = 0.1;
/// What it costs to leave a tile free from which an enemy would see the general.
const EXPOSURE: f32 = 0.25;

/// Scores the land at the end of an opening.
#[derive(Debug)]
pub(super) struct Outlook {
    preference: Vec<f32>,
    marks: Marks,
}

impl Outlook {
    pub(super) fn new(field: &Field, size: Size, preference: Option<&MapMatrix<f32>>) -> Self {
        let mut by_spot = field.layout.filled(0.0);
        for (tile, &worth) in preference.into_iter().flat_map(MapMatrix::entries) {
            if size.contains(tile) && worth.is_finite() {
                by_spot[field.layout.spot(tile)] = worth;
            }
        }
        Self { preference: by_spot, marks: Marks::new(field.layout) }
    }

    pub(super) fn preference(&self, spot: Spot) -> f32 {
        self.preference[spot]
    }

    pub(super) fn score(&mut self, field: &Field, general: Spot, land: &[Spot]) -> f32 {
        let layout = field.layout;
        let is_free = |spot: Spot| field.ground(spot) == Ground::Neutral;

        // The bonus gives each tile one army to spare, enough for one neighbour.
        self.marks.clear();
        let mut finds_a_neighbour =
            |spot: Spot| layout.neighbours(spot).into_iter().any(|next| is_free(next) && self.marks.insert(next));
        let frontier = land.iter().filter(|&&spot| finds_a_neighbour(spot)).count();

        self.marks.clear();
        let mut sight = 0;
        for &spot in land {
            for seen in layout.around(spot) {
                sight += u32::from(self.marks.insert(seen) & field.is_foreign(seen));
            }
        }

        let exposure = layout.around(general).into_iter().filter(|&spot| is_free(spot)).count();
        let preferred: f32 = land.iter().map(|&spot| self.preference[spot]).sum();
        frontier as f32 + SIGHT * sight as f32 - EXPOSURE * exposure as f32 + preferred
    }
}
