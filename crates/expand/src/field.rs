//! The board as the searches see it: flat, walled in, and able to take moves back.

use std::ops::{Index, IndexMut};

use generals_map::{Army, Board, Move, Side, Size, Tile, growth};

/// A tile's place in a [`Field`]. Closed spots surround the board, so every tile has four neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot(u16);

impl Spot {
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl<T> Index<Spot> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, spot: Spot) -> &T {
        &self[spot.index()]
    }
}

impl<T> IndexMut<Spot> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self[spot.index()]
    }
}

/// A [`Move`] between spots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hop {
    pub from: Spot,
    pub to: Spot,
    pub half: bool,
}

impl Hop {
    pub(crate) fn new(from: Spot, to: Spot) -> Self {
        Self { from, to, half: false }
    }
}

/// What a spot is to the viewer's army.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Closed,
    Mine,
    Neutral,
    Enemy,
}

#[derive(Clone, Copy, Debug)]
struct Site {
    /// For a site that grows, this is less the growth since turn 0 of the field.
    army: Army,
    ground: Ground,
    grows: bool,
}

/// How tiles map to spots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    size: Size,
    stride: u16,
}

impl Layout {
    fn new(size: Size) -> Self {
        Self { size, stride: size.width() as u16 + 1 }
    }

    /// A value for every spot.
    pub(crate) fn filled<T: Clone>(self, value: T) -> Vec<T> {
        vec![value; (self.size.height() + 2) * usize::from(self.stride) + 1]
    }

    #[inline]
    pub(crate) fn spot(self, tile: Tile) -> Spot {
        Spot((tile.row() as u16 + 1) * self.stride + tile.col() as u16 + 1)
    }

    #[inline]
    pub(crate) fn tile(self, spot: Spot) -> Tile {
        Tile::new(usize::from(spot.0 / self.stride) - 1, usize::from(spot.0 % self.stride) - 1)
    }

    #[inline]
    pub(crate) fn neighbours(self, Spot(spot): Spot) -> [Spot; 4] {
        [spot - self.stride, spot + self.stride, spot - 1, spot + 1].map(Spot)
    }

    /// The eight spots that the owner of `spot` sees around it.
    #[inline]
    pub(crate) fn around(self, Spot(spot): Spot) -> [Spot; 8] {
        let (above, below) = (spot - self.stride, spot + self.stride);
        [above - 1, above, above + 1, spot - 1, spot + 1, below - 1, below, below + 1].map(Spot)
    }

    pub(crate) fn hop(self, mv: Move) -> Hop {
        Hop { from: self.spot(mv.from), to: self.spot(mv.to()), half: mv.half }
    }

    pub(crate) fn to_move(self, hop: Hop) -> Move {
        let mv = Move::between(self.tile(hop.from), self.tile(hop.to)).expect("a hop joins neighbours");
        Move { half: hop.half, ..mv }
    }
}

/// The armies on a board while only the viewer moves. Turns count from the board's, and end by the land bonus.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub layout: Layout,
    first_turn: u32,
    sites: Vec<Site>,
    overwritten: Vec<(Spot, Site)>,
}

impl Field {
    /// Allies' tiles are closed, as entering one takes it from them.
    pub(crate) fn new(board: &Board) -> Self {
        let layout = Layout::new(board.size());
        let mut sites = layout.filled(Site { army: 0, ground: Ground::Closed, grows: false });
        let rows = sites[layout.spot(Tile::new(0, 0)).index()..].chunks_mut(usize::from(layout.stride));
        for (sites, cells) in rows.zip(board.cells().as_slice().chunks_exact(board.size().width())) {
            for (site, cell) in sites.iter_mut().zip(cells) {
                let ground = match board.side_of(cell.owner()) {
                    Side::Mine => Ground::Mine,
                    Side::Enemy => Ground::Enemy,
                    Side::Neutral if cell.terrain().is_passable() => Ground::Neutral,
                    Side::Neutral | Side::Ally => Ground::Closed,
                };
                let grows = cell.owner().is_some() && cell.terrain().is_structure();
                *site = Site { army: cell.army(), ground, grows };
            }
        }
        Self { layout, first_turn: board.turn() % growth::ROUND, sites, overwritten: Vec::new() }
    }

    /// Every spot that is not closed.
    pub(crate) fn open_spots(&self) -> impl Iterator<Item = Spot> + Clone {
        (0..).zip(&self.sites).filter(|(_, site)| site.ground != Ground::Closed).map(|(index, _)| Spot(index))
    }

    pub(crate) fn close(&mut self, spot: Spot) {
        self.sites[spot].ground = Ground::Closed;
    }

    /// Sets the army of a spot that does not grow. This is not taken back.
    pub(crate) fn set_army(&mut self, spot: Spot, army: Army) {
        self.sites[spot].army = army;
    }

    #[inline]
    pub(crate) fn ground(&self, spot: Spot) -> Ground {
        self.sites[spot].ground
    }

    #[inline]
    pub(crate) fn is_mine(&self, spot: Spot) -> bool {
        self.ground(spot) == Ground::Mine
    }

    /// Whether `spot` is there to be taken.
    #[inline]
    pub(crate) fn is_foreign(&self, spot: Spot) -> bool {
        matches!(self.ground(spot), Ground::Neutral | Ground::Enemy)
    }

    #[inline]
    pub(crate) fn grows(&self, spot: Spot) -> bool {
        self.sites[spot].grows
    }

    #[inline]
    pub(crate) fn army(&self, spot: Spot, turn: u32) -> Army {
        let site = self.sites[spot];
        site.army + self.growth(site, turn)
    }

    #[inline]
    fn growth(&self, site: Site, turn: u32) -> Army {
        let period = growth::STRUCTURE_PERIOD;
        Army::from(site.grows) * Army::from((self.first_turn % period + turn) / period)
    }

    /// Plays `hop` on `turn` and says whether it captured. A hop that is illegal or beaten off changes nothing.
    #[inline]
    pub(crate) fn play(&mut self, hop: Hop, turn: u32) -> Option<bool> {
        let (source, target) = (self.sites[hop.from], self.sites[hop.to]);
        let army = source.army + self.growth(source, turn);
        let sent = if hop.half { army / 2 } else { army - 1 };
        if source.ground != Ground::Mine || sent < 1 || target.ground == Ground::Closed {
            return None;
        }
        let captures = target.ground != Ground::Mine;
        let growth = self.growth(target, turn);
        let arrived = if captures { sent - (target.army + growth) } else { sent + target.army + growth };
        if arrived < 1 {
            return None;
        }
        self.overwritten.extend([(hop.from, source), (hop.to, target)]);
        self.sites[hop.from].army -= sent;
        self.sites[hop.to] = Site { army: arrived - growth, ground: Ground::Mine, ..target };
        Some(captures)
    }

    /// Plays `hops` from `start` until one fails, and counts those played.
    pub(crate) fn play_all(&mut self, hops: &[Hop], start: u32) -> usize {
        hops.iter().zip(start..).take_while(|&(&hop, turn)| self.play(hop, turn).is_some()).count()
    }

    /// Takes back the last hop.
    #[inline]
    pub(crate) fn undo(&mut self) {
        self.rewind(self.overwritten.len().saturating_sub(2));
    }

    /// Takes back every hop.
    pub(crate) fn reset(&mut self) {
        self.rewind(0);
    }

    #[inline]
    fn rewind(&mut self, kept: usize) {
        for &(spot, site) in self.overwritten[kept..].iter().rev() {
            self.sites[spot] = site;
        }
        self.overwritten.truncate(kept);
    }
}

/// A set of spots that empties in constant time.
#[derive(Clone, Debug)]
pub(crate) struct Marks {
    stamps: Vec<u32>,
    current: u32,
}

impl Marks {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { stamps: layout.filled(0), current: 1 }
    }

    pub(crate) fn clear(&mut self) {
        self.current += 1;
    }

    #[inline]
    pub(crate) fn contains(&self, spot: Spot) -> bool {
        self.stamps[spot] == self.current
    }

    /// Adds `spot`, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, spot: Spot) -> bool {
        std::mem::replace(&mut self.stamps[spot], self.current) != self.current
    }
}
