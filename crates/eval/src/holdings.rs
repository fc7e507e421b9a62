//! What each side holds.

use generals_map::growth::{ROUND, STRUCTURE_PERIOD};
use generals_map::{MAX_SEATS, Seat, Terrain, Tile, TileSet};
use smallvec::SmallVec;

use crate::Position;

/// Less spare army on a tile counts as scattered.
const LEAST_PILE: f32 = 4.0;
const MOST_PILES: usize = 4;
/// What a castle or general makes in a round, where a plain tile makes 1.
pub(crate) const STRUCTURE_YIELD: f32 = (ROUND / STRUCTURE_PERIOD) as f32;

/// Spare army on one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pile {
    pub(crate) tile: Tile,
    pub(crate) army: f32,
}

/// A lone seat or a team that is still playing.
#[derive(Clone, Debug)]
pub(crate) struct Holdings {
    pub(crate) captain: Seat,
    pub(crate) generals: SmallVec<[(Seat, Tile); 2]>,
    pub(crate) castles: SmallVec<[Tile; 8]>,
    pub(crate) land: TileSet,
    /// The tiles with army to spare.
    pub(crate) stocked: TileSet,
    pub(crate) tiles: f32,
    pub(crate) army: f32,
    pub(crate) spare: f32,
    /// Largest first.
    pub(crate) piles: SmallVec<[Pile; MOST_PILES + 1]>,
}

/// A board sorted into sides.
#[derive(Debug)]
pub(crate) struct Sides {
    pub(crate) holdings: Vec<Holdings>,
    /// Plain land that nobody holds.
    pub(crate) vacant: TileSet,
    pub(crate) neutral_castles: TileSet,
    /// The tiles that can be walked without storming a neutral castle.
    pub(crate) open: TileSet,
}

impl Sides {
    /// Takes O(tiles).
    pub(crate) fn of(position: &Position<'_>) -> Self {
        let (board, teams) = (position.board, position.board.teams());
        let mut holdings: Vec<Holdings> = Vec::with_capacity(teams.seat_count());
        let mut side_of = [0; MAX_SEATS];
        for seat in teams.seats() {
            let captain = teams.captain(seat);
            side_of[seat.index()] = if captain == seat { holdings.len() } else { side_of[captain.index()] };
            holdings.extend((captain == seat).then(|| Holdings::new(captain)));
        }
        let owned = board.tiles_where(|cell| cell.owner().is_some());
        for tile in &owned {
            let cell = board[tile];
            let Some((seat, own)) =
                cell.owner().and_then(|seat| Some((seat, holdings.get_mut(side_of[seat.index()])?)))
            else {
                continue;
            };
            own.add(tile, cell.army() as f32);
            match cell.terrain() {
                Terrain::Castle => own.castles.push(tile),
                Terrain::General if !position.score(seat).eliminated => own.generals.push((seat, tile)),
                _ => {}
            }
        }
        holdings.retain(|own| !own.generals.is_empty());
        let neutral_castles = board.tiles_where(|cell| cell.terrain() == Terrain::Castle) - owned;
        let open = board.passable() - neutral_castles;
        Self { holdings, vacant: open - owned, neutral_castles, open }
    }

    /// The place of the side with the most army and production apart from `side`, or `side` if it is alone.
    pub(crate) fn strongest_but(&self, side: usize) -> usize {
        let strength = |&other: &usize| self.holdings[other].army + self.holdings[other].production();
        let others = (0..self.holdings.len()).filter(|&other| other != side);
        others.max_by(|one, other| strength(one).total_cmp(&strength(other))).unwrap_or(side)
    }
}

impl Holdings {
    fn new(captain: Seat) -> Self {
        Self {
            captain,
            generals: SmallVec::new(),
            castles: SmallVec::new(),
            land: TileSet::new(),
            stocked: TileSet::new(),
            tiles: 0.0,
            army: 0.0,
            spare: 0.0,
            piles: SmallVec::new(),
        }
    }

    #[inline]
    fn add(&mut self, tile: Tile, army: f32) {
        let spare = (army - 1.0).max(0.0);
        self.land.insert(tile);
        self.tiles += 1.0;
        self.army += army;
        self.spare += spare;
        if spare > 0.0 {
            self.stocked.insert(tile);
        }
        if spare >= self.piles.get(MOST_PILES - 1).map_or(LEAST_PILE, |least| least.army + 1.0) {
            let place = self.piles.partition_point(|pile| pile.army >= spare);
            self.piles.insert(place, Pile { tile, army: spare });
            self.piles.truncate(MOST_PILES);
        }
    }

    pub(crate) fn structures(&self) -> f32 {
        (self.generals.len() + self.castles.len()) as f32
    }

    /// The army gained in a round.
    pub(crate) fn production(&self) -> f32 {
        self.tiles + STRUCTURE_YIELD * self.structures()
    }

    /// The spare army of the largest pile.
    pub(crate) fn stack(&self) -> f32 {
        self.piles.first().map_or(0.0, |pile| pile.army)
    }

    /// The spare army outside the piles.
    pub(crate) fn scattered(&self) -> f32 {
        self.spare - self.piles.iter().map(|pile| pile.army).sum::<f32>()
    }

    /// The mean spare army of a tile that is no pile.
    pub(crate) fn thickness(&self) -> f32 {
        self.scattered() / self.tiles
    }

    /// About the most army that `turns` moves unite: the piles that are worth the walk, and then scattered army.
    pub(crate) fn gatherable(&self, turns: f32) -> f32 {
        let (mut army, mut left, thickness) = (self.stack(), turns, self.thickness());
        for (index, pile) in self.piles.iter().enumerate().skip(1) {
            let walk =
                self.piles[..index].iter().map(|other| other.tile.manhattan(pile.tile)).min().unwrap_or(0) as f32;
            if walk <= left {
                army += pile.army;
                left -= walk;
            }
        }
        army + (turns * thickness).min(self.scattered())
    }
}
