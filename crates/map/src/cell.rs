use crate::{Seat, Teams};

/// A number of army. It is signed and wide, so that sums and differences over a board never overflow.
pub type Army = i64;

/// The most army that a tile holds. More is dropped; no real game comes near it.
pub const MAX_ARMY: Army = 1_000_000_000;

/// What stands on a tile, or all that can be seen of it. The discriminants are the league's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Unseen: plain land or a general.
    Fog = 0,
    /// Open land.
    Plain = 1,
    /// Cannot be entered.
    Mountain = 2,
    /// Grows army for its owner.
    Castle = 3,
    /// Grows army for its owner, who is out when it falls.
    General = 4,
    /// Unseen: a mountain or a castle.
    Obstacle = 5,
}

impl Terrain {
    /// The terrain with the league's `code`.
    #[inline]
    pub fn from_code(code: u8) -> Option<Self> {
        use Terrain::{Castle, Fog, General, Mountain, Obstacle, Plain};
        [Fog, Plain, Mountain, Castle, General, Obstacle].get(usize::from(code)).copied()
    }

    /// Whether it is known that army can enter: neither a mountain nor an obstacle in fog.
    #[inline]
    pub const fn is_passable(self) -> bool {
        // A test of one bit, where two comparisons would branch.
        (1 << Self::Mountain as u8 | 1 << Self::Obstacle as u8) >> self as u8 & 1 == 0
    }

    /// Whether this is a castle or a general.
    #[inline]
    pub const fn is_structure(self) -> bool {
        matches!(self, Self::Castle | Self::General)
    }

    /// Whether the tile is in sight.
    #[inline]
    pub const fn is_visible(self) -> bool {
        !matches!(self, Self::Fog | Self::Obstacle)
    }
}

/// The contents of a tile: terrain, owner and army.
///
/// Mountains and unseen tiles never have an owner or army.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Cell {
    army: i32,
    terrain: Terrain,
    owner: Option<Seat>,
}

impl Cell {
    /// Plain land that nobody holds.
    pub const EMPTY: Self = Self::bare(Terrain::Plain);
    /// A mountain.
    pub const MOUNTAIN: Self = Self::bare(Terrain::Mountain);

    /// A cell with `army` kept within 0 to [`MAX_ARMY`].
    #[inline]
    pub fn new(terrain: Terrain, owner: Option<Seat>, army: Army) -> Self {
        match terrain {
            Terrain::Plain | Terrain::Castle | Terrain::General => {
                Self { army: army.clamp(0, MAX_ARMY) as i32, terrain, owner }
            }
            Terrain::Fog | Terrain::Mountain | Terrain::Obstacle => Self::bare(terrain),
        }
    }

    const fn bare(terrain: Terrain) -> Self {
        Self { army: 0, terrain, owner: None }
    }

    /// What stands here.
    #[inline]
    pub const fn terrain(self) -> Terrain {
        self.terrain
    }

    /// Who holds the tile. To tell friend from foe, ask [`Board::side`](crate::Board::side).
    #[inline]
    pub const fn owner(self) -> Option<Seat> {
        self.owner
    }

    /// The army here.
    #[inline]
    pub const fn army(self) -> Army {
        self.army as Army
    }

    /// The army that can leave: all but one.
    #[inline]
    pub fn spare(self) -> Army {
        (self.army() - 1).max(0)
    }

    /// This cell with another army.
    #[inline]
    #[must_use]
    pub fn with_army(self, army: Army) -> Self {
        Self::new(self.terrain, self.owner, army)
    }

    /// This cell with another owner.
    #[inline]
    #[must_use]
    pub fn with_owner(self, owner: Option<Seat>) -> Self {
        Self::new(self.terrain, owner, self.army())
    }

    /// This cell with other terrain.
    #[inline]
    #[must_use]
    pub fn with_terrain(self, terrain: Terrain) -> Self {
        Self::new(terrain, self.owner, self.army())
    }

    /// This cell after `army` of `seat` moves in, to join or to fight. Fog counts as empty plain land.
    #[inline]
    #[must_use]
    pub fn entered(self, seat: Seat, army: Army, teams: &Teams) -> Self {
        let terrain = if self.terrain == Terrain::Fog { Terrain::Plain } else { self.terrain };
        let (owner, army) = if self.owner.is_some_and(|owner| teams.together(owner, seat)) {
            // An ally's tile becomes the mover's, unless it is the ally's general.
            (if terrain == Terrain::General { self.owner } else { Some(seat) }, self.army().saturating_add(army))
        } else if army > self.army() {
            (Some(seat), army - self.army())
        } else {
            (self.owner, self.army().saturating_sub(army))
        };
        Self::new(terrain, owner, army)
    }

    /// This cell as it looks from out of sight.
    #[inline]
    #[must_use]
    pub const fn fogged(self) -> Self {
        Self::bare(match self.terrain {
            Terrain::Mountain | Terrain::Castle | Terrain::Obstacle => Terrain::Obstacle,
            Terrain::Plain | Terrain::General | Terrain::Fog => Terrain::Fog,
        })
    }
}
