//! The board as the searches see it: flat, walled in, and able to take moves back.

mod layout;
mod marks;

use generals_map::{Army, Board, Side, growth};

pub(crate) use self::layout::{Hop, Layout, Spot};
pub(crate) use self::marks::Marks;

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
        let rows = layout.rows_mut(&mut sites);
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
