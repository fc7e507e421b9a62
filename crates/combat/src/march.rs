//! The search under threats and kills: the most army that one stack can walk to each tile by each turn.

use std::iter::successors;

use generals_map::{Army, Board, Budget, Distances, Path, Seat, Terrain, Tile};

use crate::combat::{growth_if_owned, sides_with};

const NONE: u32 = u32::MAX;
const UNITS_PER_STEP: u64 = 5;

/// A stack that may set out now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) tile: Tile,
    pub(crate) seat: Seat,
    pub(crate) army: Army,
}

impl Origin {
    /// The stack on `tile`, if it can move.
    pub(crate) fn on(board: &Board, tile: Tile) -> Option<Self> {
        let cell = board[tile];
        cell.owner().filter(|_| cell.army() > 1).map(|seat| Self { tile, seat, army: cell.army() })
    }
}

/// What a stack meets on its way.
pub(crate) trait Ground {
    fn board(&self) -> &Board;

    /// What a stack of `seat` gains by entering `tile` with its move number `turn`. It is negative for a fight.
    fn gain(&self, seat: Seat, tile: Tile, turn: u32) -> Army;

    /// What a stack on `tile` loses before its first move.
    fn loss_at_start(&self, _tile: Tile) -> Army {
        0
    }
}

/// A board on which nothing else moves.
impl Ground for Board {
    fn board(&self) -> &Board {
        self
    }

    #[inline]
    fn gain(&self, seat: Seat, tile: Tile, turn: u32) -> Army {
        let army = self.army_in(tile, turn - 1);
        if sides_with(self, self[tile], seat) { army } else { -army }
    }
}

/// A stack after `turn` moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) tile: Tile,
    pub(crate) seat: Seat,
    pub(crate) turn: u32,
    /// What stands on the tile. On a goal it may be 0 or less: the attack fails by that much.
    pub(crate) army: Army,
    /// Whether every move so far led nearer to a goal.
    direct: bool,
    previous: u32,
    /// The tiles walked, folded onto 8 × 8 bits, so that most tests for a revisit need not follow the path.
    trail: u64,
}

/// The best walks of a set of stacks towards some goals, which end a walk.
///
/// Each tile keeps two walks a turn: the best that is a shortest route, and the best that is not. So shortest routes
/// are searched exactly, while a detour can be missed behind a better one that has already crossed its way.
#[derive(Debug)]
pub(crate) struct March {
    steps: Vec<Step>,
}

/// What the search knows of a tile.
#[derive(Clone, Copy)]
struct Visits {
    most_army: Army,
    /// The newest step that is not direct, and the newest that is.
    newest: [u32; 2],
}

impl March {
    /// Walks `origins` for up to `turns` moves to the sources of `goals`. Takes O(tiles × turns).
    ///
    /// It is charged to `budget` but always finishes, since a missed threat costs more than a late move.
    pub(crate) fn new(
        ground: &impl Ground,
        origins: &[Origin],
        goals: &Distances,
        turns: u32,
        budget: &mut Budget,
    ) -> Self {
        let mut march = Self { steps: Vec::new() };
        if origins.is_empty() {
            return march;
        }
        let board = ground.board();
        let (size, to_goal) = (board.size(), goals.matrix().as_slice());
        let mut visits = vec![Visits { most_army: Army::MIN, newest: [NONE; 2] }; size.area()];
        march.steps.reserve(origins.len() * 8);
        for &Origin { tile, seat, army } in origins {
            let army = army - ground.loss_at_start(tile);
            let step = Step { tile, seat, turn: 0, army, direct: true, previous: NONE, trail: trail_bit(tile) };
            march.keep(step, &mut visits[size.index(tile)], 0);
        }
        let mut layer = 0..march.steps.len();
        for turn in 1..=turns {
            for index in layer.clone() {
                let here = march.steps[index];
                let steps_left = to_goal[size.index(here.tile)];
                let sent = here.army + growth_if_owned(board, here.tile, turn.saturating_sub(2), turn - 1) - 1;
                if steps_left == 0 || here.army < 1 || sent < 1 {
                    continue;
                }
                for tile in size.neighbours(here.tile) {
                    let steps = to_goal[size.index(tile)];
                    if u32::from(steps) > turns - turn || is_allied_general(board, tile, here.seat) {
                        continue;
                    }
                    let army = sent + ground.gain(here.seat, tile, turn);
                    let direct = here.direct && steps < steps_left;
                    let seen = &mut visits[size.index(tile)];
                    if (army > 0 || steps == 0) && (direct || army > seen.most_army && !march.crosses(&here, tile)) {
                        let trail = here.trail | trail_bit(tile);
                        let step = Step { tile, turn, army, direct, previous: index as u32, trail, ..here };
                        march.keep(step, seen, layer.end);
                    }
                }
            }
            layer = layer.end..march.steps.len();
        }
        budget.spend(march.steps.len() as u64 * UNITS_PER_STEP);
        march
    }

    /// Stores `step` unless the layer that begins at `layer_start` has a better one of its kind on that tile.
    #[inline]
    fn keep(&mut self, step: Step, visits: &mut Visits, layer_start: usize) {
        visits.most_army = visits.most_army.max(step.army);
        let newest = &mut visits.newest[usize::from(step.direct)];
        match self.steps.get_mut(*newest as usize).filter(|_| *newest as usize >= layer_start) {
            Some(rival) if rival.army >= step.army => {}
            Some(rival) => *rival = step,
            None => {
                *newest = self.steps.len() as u32;
                self.steps.push(step);
            }
        }
    }

    #[inline]
    fn crosses(&self, step: &Step, tile: Tile) -> bool {
        step.trail & trail_bit(tile) != 0 && self.back_from(step).any(|earlier| earlier.tile == tile)
    }

    /// The steps of the walk that ends with `step`, last first.
    pub(crate) fn back_from<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = &'a Step> {
        successors(Some(step), |step| self.steps.get(step.previous as usize))
    }

    /// Every step after the start, earliest first.
    pub(crate) fn steps(&self) -> impl Iterator<Item = &Step> + Clone {
        self.steps.iter().filter(|step| step.turn > 0)
    }

    /// The steps onto `tile`, earliest first.
    pub(crate) fn arrivals(&self, tile: Tile) -> impl Iterator<Item = &Step> + Clone {
        self.steps().filter(move |step| step.tile == tile)
    }

    /// The walk that ends with `step`.
    pub(crate) fn path(&self, step: &Step) -> Path {
        let tiles = self.back_from(step).map(|step| step.tile);
        Path::through(tiles).map_or_else(|| Path::new(step.tile), Path::reversed)
    }
}

/// Army that enters an ally's general becomes the ally's.
#[inline]
fn is_allied_general(board: &Board, tile: Tile, seat: Seat) -> bool {
    let cell = board[tile];
    cell.terrain() == Terrain::General && cell.owner() != Some(seat) && sides_with(board, cell, seat)
}

#[inline]
const fn trail_bit(tile: Tile) -> u64 {
    1 << (tile.row() % 8 * 8 + tile.col() % 8)
}

/// The distances to `goals` of the tiles within `turns` steps, charged to `budget`.
pub(crate) fn surroundings(
    board: &Board,
    goals: impl IntoIterator<Item = Tile>,
    turns: u32,
    budget: &mut Budget,
) -> Distances {
    let distances = Distances::within(board.size(), goals, &board.passable(), turns);
    budget.spend((2 * distances.reached().len() + board.size().area() / 8) as u64);
    distances
}
