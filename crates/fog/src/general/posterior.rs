use generals_map::{MapMatrix, Tile, TileSet};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::KnownTerrain;

/// No less probability than this gets a walk of its own, which caps the walks to add up at 64.
const LEAST_SHARE: f32 = 1.0 / 64.0;
/// The longest walk that counts. It stands in for a walk that does not exist.
const LONGEST_WALK: u16 = 100;

/// The probability of a general on each tile. They add up to 1, unless no tile is possible.
///
/// ```
/// use generals_fog::Tracker;
/// use generals_game::{Game, Rules};
/// use generals_map::{Seat, Tile};
///
/// let game = Game::new(Rules::default(), "aG1 . . . bG1".parse()?);
/// let mut tracker = Tracker::new(&game.info(Seat::A));
/// tracker.observe(&game.observe(Seat::A));
///
/// let posterior = tracker.belief().opponent(Seat::B).expect("it has land").posterior();
/// assert_eq!(posterior.probability(Tile::new(0, 1)), 0.0, "that tile is in sight");
/// assert!(posterior.revealed_by([Tile::new(0, 3)]) > 0.99, "every other is in sight from here");
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Posterior {
    probabilities: MapMatrix<f32>,
    expected_walks: MapMatrix<f32>,
    guess: Option<Tile>,
}

impl Posterior {
    /// The probability of every tile.
    pub fn probabilities(&self) -> &MapMatrix<f32> {
        &self.probabilities
    }

    /// The probability of `tile`.
    pub fn probability(&self, tile: Tile) -> f32 {
        self.probabilities.get(tile).copied().unwrap_or(0.0)
    }

    /// The possible tile with the least [expected walk](Self::expected_walk). The heat map's is its hottest tile.
    pub fn guess(&self) -> Option<Tile> {
        self.guess
    }

    /// The mean number of steps from `tile` to the general, around mountains and castles.
    ///
    /// Tiles under a probability of 1/64 count through a sample of them.
    pub fn expected_walk(&self, tile: Tile) -> f32 {
        self.expected_walks.get(tile).copied().unwrap_or(LONGEST_WALK.into())
    }

    /// The probability that the general is on one of `tiles`.
    pub fn within(&self, tiles: &TileSet) -> f32 {
        tiles.iter().map(|tile| self.probability(tile)).sum()
    }

    /// The probability that taking `tiles`, such as those of a path, would bring the general into sight.
    pub fn revealed_by(&self, tiles: impl IntoIterator<Item = Tile>) -> f32 {
        self.within(&TileSet::from_iter(tiles).sight(self.probabilities.size()))
    }

    /// The fewest tiles that together have at least the probability `mass`. Takes O(tiles × log tiles).
    pub fn region(&self, mass: f32) -> TileSet {
        let mut tiles: Vec<(Tile, f32)> = self.support().collect();
        tiles.sort_by(|one, other| other.1.total_cmp(&one.1));
        let mut missing = mass;
        let needed = tiles.into_iter().take_while(|&(_, probability)| {
            missing -= probability;
            missing + probability > 0.0
        });
        needed.map(|(tile, _)| tile).collect()
    }

    /// A tile drawn by its probability, unless no tile is possible. The same `seed` gives the same tile.
    pub fn sample(&self, seed: u64) -> Option<Tile> {
        self.draw(&mut Pcg32::seed_from_u64(seed))
    }

    pub(crate) fn draw(&self, random: &mut impl Rng) -> Option<Tile> {
        let mut left: f32 = random.random();
        let drawn = self.support().find(|&(_, probability)| {
            left -= probability;
            left < 0.0
        });
        drawn.map(|(tile, _)| tile).or(self.guess)
    }

    pub(crate) fn certain(tile: Tile, known_terrain: &KnownTerrain) -> Self {
        Self::from_log_weights(vec![(tile, 0.0)], known_terrain)
    }

    pub(super) fn from_log_weights(mut tiles: Vec<(Tile, f32)>, known_terrain: &KnownTerrain) -> Self {
        let highest = tiles.iter().map(|&(_, log_weight)| log_weight).fold(f32::MIN, f32::max);
        for (_, weight) in &mut tiles {
            // The floor keeps every possible tile above zero.
            *weight = (*weight - highest).max(-40.0).exp();
        }
        let total: f32 = tiles.iter().map(|&(_, weight)| weight).sum();
        let mut probabilities = MapMatrix::filled(known_terrain.size, 0.0);
        for (tile, weight) in &mut tiles {
            *weight /= total;
            probabilities[*tile] = *weight;
        }
        let expected_walks = expected_walks(&tiles, known_terrain);
        let candidates = tiles.iter().map(|&(tile, _)| tile);
        let guess = candidates.min_by(|&one, &other| expected_walks[one].total_cmp(&expected_walks[other]));
        Self { probabilities, expected_walks, guess }
    }

    pub(super) fn with_guess(self, guess: Option<Tile>) -> Self {
        Self { guess, ..self }
    }

    fn support(&self) -> impl Iterator<Item = (Tile, f32)> {
        self.probabilities.entries().map(|(tile, &probability)| (tile, probability)).filter(|&(_, share)| share > 0.0)
    }
}

/// The mean walk from every tile to `generals`, whose probabilities add up to 1.
///
/// Unlikely tiles are pooled: each run of them that adds up to a share is counted on its last tile.
fn expected_walks(generals: &[(Tile, f32)], known_terrain: &KnownTerrain) -> MapMatrix<f32> {
    let mut walks = MapMatrix::filled(known_terrain.size, 0.0);
    let mut add = |general: Tile, share: f32| {
        for (mean, &steps) in walks.as_mut_slice().iter_mut().zip(known_terrain.walks.from(general).matrix().as_slice())
        {
            *mean += share * f32::from(steps.min(LONGEST_WALK));
        }
    };
    let mut pool = 0.0;
    for &(general, probability) in generals {
        if probability >= LEAST_SHARE {
            add(general, probability);
        } else {
            pool += probability;
            if pool >= LEAST_SHARE {
                add(general, std::mem::take(&mut pool));
            }
        }
    }
    walks
}
