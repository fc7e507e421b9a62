use std::cmp::Reverse;

use generals_map::{Army, Board, Budget, Path, Tile, TileSet};
use generals_topology::Pathways;

use crate::march::{Origin, surroundings};
use crate::raid::{Raid, RaidTargets};
use crate::reach::Reach;
use crate::{Combat, Rates};

/// A smaller stack runs out before a move against it pays.
const LEAST_ARMY: Army = 4;
const MAX_RAIDERS: usize = 3;
const MAX_INTERCEPTORS: usize = 3;
/// A stack farther than this from the viewer's land is not yet going anywhere in particular.
const APPROACH_STEPS: u32 = 4;

/// A walk that meets an enemy stack on its likely way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interception {
    /// The walk of the viewer's stack, which ends where the two meet. Its tiles are those that it uses up.
    pub path: Path,
    /// The likely walk of the enemy's stack, which starts where that stands now.
    pub predicted: Path,
    /// The army that hits it.
    pub army: Army,
    /// The turns that the walk can be put off and still meet it there.
    pub slack: u32,
    /// The turns to meet it if it takes the worst shortest route to the predicted end, or `None` if it can get by.
    pub worst_turns: Option<u32>,
    /// The damage that the stack no longer does, at the caller's rates.
    pub blocked: f64,
    /// The viewer's tiles that it takes before the meeting, each of which costs a turn to take back.
    pub recapture_turns: u32,
}

impl Interception {
    /// The damage blocked for each move.
    pub fn value_per_turn(&self) -> f64 {
        self.blocked / f64::from(self.path.turns().max(1))
    }
}

impl Combat<'_> {
    /// Ways to stop the three largest enemy stacks in or near the viewer's land, most value per turn first.
    ///
    /// There is one at most for each pair of stacks, so those with the same `predicted` start are alternatives. None
    /// moves army from a `reserved` tile. Takes O(tiles) for each stack involved, and one pass if there is none.
    ///
    /// ```
    /// # use generals_combat::{Combat, Rates};
    /// # use generals_map::{Board, Budget, TileSet};
    /// let board: Board = "
    ///     aG1  a1  a1  a1  b9
    ///     M    M   M   M   a12
    /// ".parse()?;
    /// let combat = Combat::new(&board, &Default::default());
    /// let best = &combat.interceptions(&TileSet::new(), &Rates::default(), &mut Budget::unlimited())[0];
    /// assert_eq!((best.path.turns(), best.blocked), (1, 6.0));
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn interceptions(&self, reserved: &TileSet, rates: &Rates, budget: &mut Budget) -> Vec<Interception> {
        let board = self.board;
        let land = board.land(board.viewer());
        let near = (0..APPROACH_STEPS).fold(land, |near, _| near.spread(board.size())) - land;
        budget.spend((board.size().area() / 8 + near.len()) as u64);
        let raiders = largest(board, near.iter().filter(|&tile| board.is_enemy(tile)), MAX_RAIDERS);
        let Some(home) = self.home().filter(|_| !raiders.is_empty()) else { return Vec::new() };
        let targets = RaidTargets {
            land: surroundings(board, &land, APPROACH_STEPS + self.horizon, budget),
            home: surroundings(board, [home], u32::MAX, budget),
        };
        let mut interceptions = Vec::new();
        for raider in raiders {
            if budget.is_spent() {
                break;
            }
            let raid = Raid::predict(board, raider, self.horizon, &targets, rates, budget);
            let tiles = raid.path.tiles();
            let in_range = |tile: &Tile| (1..).zip(tiles).any(|(turns, &met)| tile.manhattan(met) <= turns);
            let stacks = largest(board, (land - *reserved).iter().filter(in_range), MAX_INTERCEPTORS);
            let options = stacks.into_iter().filter_map(|stack| self.meet(&raid, stack, reserved, rates, budget));
            interceptions.extend(options);
        }
        interceptions.sort_by(|one, other| other.value_per_turn().total_cmp(&one.value_per_turn()));
        interceptions
    }

    /// The meeting with `raid` at which `stack` blocks most for each move.
    fn meet(
        &self,
        raid: &Raid,
        stack: Origin,
        reserved: &TileSet,
        rates: &Rates,
        budget: &mut Budget,
    ) -> Option<Interception> {
        let (board, tiles) = (self.board, raid.path.tiles());
        let reach = Reach::new(board, stack, raid.path.turns(), budget);
        budget.spend((2 * tiles.len() * tiles.len()) as u64);
        let meeting = |(step, &tile): (u32, &Tile)| {
            // A chaser strikes before its prey can leave, so it may come one turn after it.
            let entry = reach.entry(tile).filter(|entry| (1..=step + 1).contains(&entry.turns))?;
            let path = reach.path_to(tile);
            let blocked = raid.damage - raid.damage_if_hit(board, step, entry.sent, rates);
            (blocked > 0.0 && !path.moves().any(|mv| reserved.contains(mv.from))).then(|| Interception {
                path,
                predicted: raid.path.clone(),
                army: entry.sent,
                slack: step + 1 - entry.turns,
                worst_turns: None,
                blocked,
                recapture_turns: tiles[..=step as usize].iter().filter(|&&tile| board.is_mine(tile)).count() as u32,
            })
        };
        let meetings = (0..).zip(tiles).filter_map(meeting);
        let best = meetings.max_by(|one, other| one.value_per_turn().total_cmp(&other.value_per_turn()))?;

        let open = board.passable();
        let (start, end, turns) = (raid.path.start(), raid.path.end(), raid.path.turns());
        let between: TileSet =
            open.iter().filter(|tile| start.manhattan(*tile) + tile.manhattan(end) <= turns).collect();
        let routes = Pathways::new(board.size(), &between, start, end);
        let window = routes.intercept(&surroundings(board, [stack.tile], turns, budget));
        budget.spend(board.size().area() as u64 + 6 * between.len() as u64);
        Some(Interception { worst_turns: window.and_then(|turns| turns.worst), ..best })
    }
}

fn largest(board: &Board, tiles: impl Iterator<Item = Tile>, count: usize) -> Vec<Origin> {
    let stacks = tiles.filter_map(|tile| Origin::on(board, tile));
    let mut stacks: Vec<Origin> = stacks.filter(|stack| stack.army >= LEAST_ARMY).collect();
    stacks.sort_by_key(|stack| Reverse(stack.army));
    stacks.truncate(count);
    stacks
}
