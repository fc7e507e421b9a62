//! The terrain as the first observation shows it. Every obstacle is visible from the start.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use generals_game::{Release, Rules};
use generals_map::{Board, DistanceCache, MapMatrix, Size, Terrain, Tile, TileSet};

use super::castle_sites::CastleSites;
use super::spawn::Spawns;

/// The steps charged on top of the straight line where the only way leads through a castle.
const THROUGH_A_CASTLE: u32 = 8;
/// The sides of the league's boards for two.
const DUEL_SIDES: RangeInclusive<usize> = 18..=23;

#[derive(Clone, Debug)]
pub(crate) struct KnownTerrain {
    pub(super) rules: Rules,
    pub(super) size: Size,
    pub(super) seat_count: usize,
    /// Where our general stood.
    pub(super) home: Option<Tile>,
    /// Where other generals are known to have stood.
    pub(crate) starts: TileSet,
    pub(super) walks: DistanceCache,
    spawns: OnceCell<Spawns>,
    log_priors: OnceCell<MapMatrix<f32>>,
    castle_sites: CastleSites,
}

impl KnownTerrain {
    pub(crate) fn new(rules: Rules, board: &Board) -> Self {
        let flat = board.tiles_where(|cell| matches!(cell.terrain(), Terrain::Fog | Terrain::Plain | Terrain::General));
        Self {
            rules,
            size: board.size(),
            seat_count: board.teams().seat_count(),
            home: board.general(board.viewer()),
            starts: TileSet::new(),
            walks: DistanceCache::new(board.size(), flat),
            spawns: OnceCell::new(),
            log_priors: OnceCell::new(),
            castle_sites: CastleSites::default(),
        }
    }

    /// The tiles that are neither mountain nor castle.
    pub(super) fn flat(&self) -> &TileSet {
        self.walks.open()
    }

    /// Whether the board may be one that the league's generators made for two seats.
    pub(super) fn is_league_duel(&self) -> bool {
        self.seat_count == 2 && DUEL_SIDES.contains(&self.size.height()) && DUEL_SIDES.contains(&self.size.width())
    }

    /// Notes which of the obstacles now `visible` on `board` are castles.
    pub(crate) fn survey(&mut self, board: &Board, visible: &TileSet) {
        if self.may_mirror_castles() {
            self.castle_sites.survey(&(*visible - *self.walks.open()), board);
        }
    }

    /// Notes `tiles` on which other seats' generals stand, or stood until they fell.
    pub(crate) fn note_starts(&mut self, tiles: &TileSet) {
        self.starts |= *tiles - self.home.into_iter().collect();
    }

    /// For each start but ours, the log likelihood of the castles seen, if their places may depend on it.
    pub(super) fn castle_evidence(&self) -> Option<&MapMatrix<f32>> {
        let home = self.home.filter(|_| self.may_mirror_castles())?;
        Some(self.castle_sites.log_likelihoods(self, home))
    }

    fn may_mirror_castles(&self) -> bool {
        self.is_league_duel() && self.rules.release == Release::V0_7 && !self.rules.building
    }

    pub(super) fn spawns(&self) -> &Spawns {
        self.spawns.get_or_init(|| Spawns::new(self))
    }

    /// The log prior of each start, given our own on `home`. Every posterior needs it, so it is kept.
    pub(super) fn log_priors(&self, home: Tile) -> &MapMatrix<f32> {
        let log_prior = |tile| self.spawns().odds(self, self.seat_count, home, tile).total.ln();
        self.log_priors.get_or_init(|| MapMatrix::from_fn(self.size, log_prior))
    }

    /// The steps between two tiles. The walks from `source` are searched once and kept.
    #[inline]
    pub(crate) fn walk(&self, source: Tile, target: Tile) -> f32 {
        self.walks_from(source)(target)
    }

    /// As [`walk`](Self::walk), for many targets.
    #[inline]
    pub(super) fn walks_from(&self, source: Tile) -> impl Fn(Tile) -> f32 {
        let steps: &MapMatrix<u16> = self.walks.from(source).matrix();
        move |target| match steps[target] {
            u16::MAX => (source.manhattan(target) + THROUGH_A_CASTLE) as f32,
            steps => f32::from(steps),
        }
    }
}
