//! The fitted weights. `generals fit fog` prints a column of this table.

/// Declares each feature once: its meaning, its name, and its weights with two seats and with more.
macro_rules! features {
    ($($(#[$meaning:meta])* $name:ident = $weight:expr,)*) => {
        /// What is known for and against a general on one tile.
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct Features {
            $($(#[$meaning])* pub(super) $name: f32,)*
        }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
        const WEIGHTS: [[f32; 2]; COUNT] = [$($weight),*];

        impl Features {
            pub(crate) fn to_array(self) -> [f32; COUNT] {
                [$(self.$name),*]
            }
        }
    };
}

const COUNT: usize = NAMES.len();

features! {
    /// The log prior, summed over the kinds of map.
    spawn = [1.00, 1.00],
    /// The log likelihood of the castles and mountains seen, summed over the same kinds.
    castle_sites = [1.00, 1.00],
    /// The walk from the hunter's general.
    home_walk = [0.05, -0.01],
    /// The steps to the edge of the board, up to 3.
    inland = [-0.05, -0.26],
    /// The root of the neutral or third seats' land seen close by, where the general would have spread.
    vacant_near = [-1.37, -0.57],
    /// The same over a wider ring.
    vacant_far = [-0.63, -0.49],
    /// The walk to the first tile seen.
    contact_walk = [0.05, -0.32],
    /// How far that walk is from the depth that the land count suggests.
    contact_depth_miss = [-0.18, -0.31],
    /// How far it is from the length of the run of captures, if that ran into sight.
    contact_stride_miss = [-0.14, -0.14],
    /// The steps that it gains by keeping to tiles that the quarry can have held.
    contact_detour = [-0.13, -0.52],
    /// How far the first tile lies off the way to the hunter's general.
    contact_off_route = [-0.11, 0.02],
    /// The most by which any sighting is further than the land count allows.
    overreach = [-0.05, -0.36],
    /// The mean walk to the tiles found to be the quarry's.
    land_walk = [-0.27, -0.32],
    /// The mean detour to them.
    land_detour = [-0.50, -0.99],
    /// The mean walk to those that it has held since the first round.
    old_land_walk = [-0.21, 0.22],
    /// The walk to the nearest of all.
    nearest_land = [-0.22, -0.14],
    /// The mean walk to where army came out of fog.
    emergence_walk = [-0.30, -0.11],
    /// The mean detour to those places.
    emergence_detour = [-0.69, -1.01],
    /// How steadily its moves in sight lead away from the tile.
    heading = [0.40, 1.11],
    /// The builds whose price does not fit.
    build_misfits = [-5.00, -5.00],
    /// The walk to the first general that it took.
    conquest_walk = [0.00, -0.15],
    /// Whether the tile is nearer than the generator allows to where a third general stands or fell.
    crowded = [0.00, -3.57],
}

/// A weight for each named feature of a tile. A tile's probability goes with the exponential of their weighted sum.
///
/// The default is fitted to games between bots of many styles, once with two seats and once with more. A later
/// release may refit it, and add features.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    weights: [[f32; 2]; COUNT],
}

impl Model {
    /// Each feature's name, and its weight with two seats.
    pub fn weights(&self) -> impl Iterator<Item = (&'static str, f32)> + Clone + use<> {
        NAMES.iter().copied().zip(self.weights.map(|[in_duels, _]| in_duels))
    }

    /// The same model with another weight for the feature `name`, if there is one and the weight is finite.
    /// It holds with any number of seats.
    #[must_use]
    pub fn with_weight(mut self, name: &str, weight: f32) -> Option<Self> {
        self.weights[NAMES.iter().position(|&known| known == name)?] = [weight; 2];
        weight.is_finite().then_some(self)
    }

    pub(super) fn score(&self, features: &Features, seat_count: usize) -> f32 {
        let column = usize::from(seat_count > 2);
        features.to_array().iter().zip(&self.weights).map(|(feature, weights)| feature * weights[column]).sum()
    }
}

impl Default for Model {
    fn default() -> Self {
        Self { weights: WEIGHTS }
    }
}
