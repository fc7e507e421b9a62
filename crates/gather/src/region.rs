//! The tiles that a gather can reach, as a compact graph that every algorithm works on.

use std::cmp::Reverse;
use std::ops::{Index, Range};

use generals_map::{Army, MAX_ARMY, Side, Terrain, Tile};

use crate::{Gather, GatherError};

/// A tile's number in its [`Region`].
pub(crate) type Id = u16;

const UNSEEN: Id = Id::MAX;

/// A tile in reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) tile: Tile,
    pub(crate) terrain: Terrain,
    pub(crate) is_mine: bool,
    /// The fewest moves to a root.
    pub(crate) steps: u16,
    /// What an army gains by passing through, or loses.
    pub(crate) gain: Army,
    pub(crate) value: Army,
    neighbours: [Id; 4],
    degree: u8,
}

impl Site {
    pub(crate) fn neighbours(&self) -> &[Id] {
        &self.neighbours[..usize::from(self.degree)]
    }

    /// A root, which is worth nothing because its army stays where it is.
    fn root(problem: &Gather<'_>, tile: Tile) -> Self {
        let (terrain, is_mine) = (problem.board[tile].terrain(), problem.board.is_mine(tile));
        Self { tile, terrain, is_mine, steps: 0, gain: 0, value: 0, neighbours: [0; 4], degree: 0 }
    }

    /// The site on `tile`, if the gather may move from there.
    fn open(problem: &Gather<'_>, tile: Tile, steps: u16) -> Option<Self> {
        let cell = problem.board[tile];
        let gain = -problem.board.toll(tile);
        let worth = match problem.board.side_of(cell.owner()) {
            Side::Mine => gain,
            _ if problem.own_tiles_only || !cell.terrain().is_passable() => return None,
            // Army that enters an ally's general stays the ally's.
            Side::Ally if cell.terrain() == Terrain::General => return None,
            Side::Ally | Side::Enemy | Side::Neutral => gain.min(0),
        };
        let value = worth - problem.penalties.map_or(0, |penalties| penalties[tile].clamp(-MAX_ARMY, MAX_ARMY));
        (!problem.forbidden.contains(tile)).then(|| Self { steps, gain, value, ..Self::root(problem, tile) })
    }
}

/// The roots, latest deadline first, and then every other tile in reach, nearest first.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub(crate) sites: Vec<Site>,
    deadlines: Vec<usize>,
    /// The most moves that a gather can have.
    pub(crate) turns: usize,
    /// The number of sites with a positive value.
    pub(crate) prize_count: usize,
    /// Whether a branch can have value and yet have no army to move.
    pub(crate) has_rewards: bool,
}

impl Region {
    /// Checks `problem` and surveys its board. Takes O(tiles in reach).
    pub(crate) fn of(problem: &Gather<'_>) -> Result<Self, GatherError> {
        check(problem)?;
        let size = problem.board.size();
        let mut roots = problem.roots.clone();
        roots.sort_unstable_by_key(|root| (root.tile, root.deadline));
        roots.dedup_by_key(|root| root.tile);
        roots.sort_by_key(|root| Reverse(root.deadline));
        let reach = problem.turns.min(roots[0].deadline) as usize;

        let mut ids = vec![UNSEEN; size.area()];
        let mut sites = Vec::with_capacity(size.area());
        for root in &roots {
            ids[size.index(root.tile)] = sites.len() as Id;
            sites.push(Site::root(problem, root.tile));
        }
        let mut head = 0;
        while let Some(&Site { tile, steps, .. }) = sites.get(head) {
            let (mut neighbours, mut degree) = ([0; 4], 0);
            size.neighbours(tile).for_each(|next| {
                let id = &mut ids[size.index(next)];
                if *id == UNSEEN
                    && usize::from(steps) < reach
                    && let Some(site) = Site::open(problem, next, steps + 1)
                {
                    *id = sites.len() as Id;
                    sites.push(site);
                }
                neighbours[usize::from(degree)] = *id;
                degree += u8::from(*id != UNSEEN);
            });
            (sites[head].neighbours, sites[head].degree) = (neighbours, degree);
            head += 1;
        }

        let turns = reach.min(sites.len() - roots.len());
        Ok(Self {
            deadlines: roots.iter().map(|root| turns.min(root.deadline as usize)).collect(),
            turns,
            prize_count: sites.iter().filter(|site| site.value > 0).count(),
            has_rewards: sites.iter().any(|site| site.value > if site.is_mine { site.gain } else { site.gain.min(0) }),
            sites,
        })
    }

    /// The number of sites, roots included.
    pub(crate) fn len(&self) -> usize {
        self.sites.len()
    }

    pub(crate) fn roots(&self) -> Range<Id> {
        0..self.deadlines.len() as Id
    }

    /// The most moves that can be made for `root` and all roots after it.
    pub(crate) fn deadline(&self, root: Id) -> usize {
        self.deadlines[usize::from(root)]
    }

    /// The mean value of the sites that have one, and at least 1.
    pub(crate) fn typical_prize(&self) -> f64 {
        let total: Army = self.sites.iter().map(|site| site.value.max(0)).sum();
        (total as f64 / self.prize_count.max(1) as f64).max(1.0)
    }

    /// Whether each site has one way to one root, so that there is only one spanning forest.
    pub(crate) fn is_forest(&self) -> bool {
        let movers = self.roots().end..self.len() as Id;
        let ways_in = |id| self[id].neighbours().iter().filter(move |&&other| other < id).count();
        movers.into_iter().all(|id| ways_in(id) == 1)
    }

    /// Whether some root is due before the last turn.
    pub(crate) fn has_deadlines(&self) -> bool {
        self.deadlines.iter().any(|&deadline| deadline < self.turns)
    }

    /// The work of surveying the region and of making a plan from it.
    pub(crate) fn survey_units(&self) -> u64 {
        (3 * self.len() + 6 * self.turns) as u64
    }
}

impl Index<Id> for Region {
    type Output = Site;

    fn index(&self, id: Id) -> &Site {
        &self.sites[usize::from(id)]
    }
}

fn check(problem: &Gather<'_>) -> Result<(), GatherError> {
    let (board, size) = (problem.board, problem.board.size());
    if problem.roots.is_empty() {
        return Err(GatherError::NoRoot);
    }
    for root in &problem.roots {
        if !board.cells().get(root.tile).ok_or(GatherError::OffBoard(root.tile, size))?.terrain().is_passable() {
            return Err(GatherError::ImpassableRoot(root.tile));
        }
    }
    match problem.penalties {
        Some(penalties) if penalties.size() != size => {
            Err(GatherError::PenaltySize { penalties: penalties.size(), board: size })
        }
        _ => Ok(()),
    }
}
