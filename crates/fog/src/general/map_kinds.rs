//! How the map was made is one more unknown.
//!
//! The prior of a start is a sum over four kinds of map. A clue that rules out the starts which one kind allows so
//! moves the belief to the other kinds, and no kind needs a probability of its own to be kept.

use std::ops::RangeInclusive;

use generals_game::Scoring;

use super::KnownTerrain;

/// The sides and the share of obstacles that the generators of the league and of generals.io give a board.
const GENERATED_SIDES: RangeInclusive<usize> = 18..=33;
const GENERATED_OBSTACLES: RangeInclusive<f32> = 0.12..=0.30;

/// The chance of each kind of map before any of it has been explored. Each keeps fewer of the generator's rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct MapKinds {
    /// The generator's own: fair starts, and castles placed by its rules.
    pub(super) league: f32,
    /// Starts that are far apart and equally open, with castles on any obstacles.
    pub(super) fair: f32,
    /// Starts that are only far apart.
    pub(super) spaced: f32,
    /// Starts anywhere.
    pub(super) free: f32,
}

impl MapKinds {
    const IN_THE_LEAGUE: Self = Self { league: 0.7, fair: 0.18, spaced: 0.1, free: 0.02 };
    /// The site has had several generators, and also has maps that players drew.
    const ON_THE_SITE: Self = Self { league: 0.15, fair: 0.4, spaced: 0.4, free: 0.05 };
    const CUSTOM: Self = Self { league: 0.0, fair: 0.0, spaced: 0.5, free: 0.5 };

    /// What the rules and the look of the board suggest.
    pub(super) fn of(known_terrain: &KnownTerrain) -> Self {
        let (size, rules) = (known_terrain.size, known_terrain.rules);
        let obstacles = 1.0 - known_terrain.flat().len() as f32 / size.area() as f32;
        let has_sides = [size.height(), size.width()].iter().all(|side| GENERATED_SIDES.contains(side));
        if !has_sides || !GENERATED_OBSTACLES.contains(&obstacles) {
            Self::CUSTOM
        } else if rules.scoring == Scoring::Placement && !rules.inactivity_check {
            // The league scores by placement only where it also removes inactive seats.
            Self::ON_THE_SITE
        } else {
            Self::IN_THE_LEAGUE
        }
    }
}
