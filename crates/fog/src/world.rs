//! Whole boards that agree with a belief and with the scoreboard.

use generals_map::{Army, Board, Cell, Terrain, Tile, TileSet};
use rand::Rng;

use crate::{Belief, Opponent, Stack, land};

/// The chance that the largest hidden army is the garrison, when the garrison is thought to be the largest.
const LARGEST_AT_HOME: f32 = 0.75;
/// The log odds that a hidden stack's place loses for each step from its general, and of detour on the way to ours.
const PER_STEP_OUT: f32 = 0.15;

/// The spare army on an opponent's general and in its stack, and the most on any other hidden tile.
#[derive(Clone, Copy)]
struct Piles {
    garrison: Army,
    stack: Army,
    most: Army,
}

impl Piles {
    fn likely(opponent: Opponent<'_>) -> Self {
        let (reserve, most) = (&opponent.opponent_state.reserve, opponent.likely_stack() - 1);
        Self { garrison: reserve.garrison().min(most), stack: reserve.stack().min(most), most }
    }

    fn drawn(opponent: Opponent<'_>, is_general_hidden: bool, random: &mut impl Rng) -> Self {
        let (likely, most) = (Self::likely(opponent), opponent.stack_quantile(random.random()) - 1);
        let at_home = LARGEST_AT_HOME * likely.garrison as f32 / likely.most.max(1) as f32;
        if is_general_hidden && random.random::<f32>() < at_home {
            Self { garrison: most, stack: likely.stack.min(most), most }
        } else {
            Self { garrison: likely.garrison.min(most).min(opponent.hidden_spare() - most), stack: most, most }
        }
    }
}

pub(crate) fn likely(belief: &Belief) -> Board {
    let mut world = World::new(belief);
    let generals: Vec<_> =
        belief.opponents_with_land().map(|opponent| world.crown(opponent, opponent.guess())).collect();
    for (opponent, general) in belief.opponents_with_land().zip(generals) {
        let tiles = world.settle(opponent, general, land_odds(opponent, general));
        let anchor = opponent.hidden_stacks().first().map(Stack::last_tile).or(general);
        let stack = (tiles.iter().copied())
            .min_by_key(|&tile| (is_out_of_reach(opponent, tile), anchor.map(|anchor| anchor.manhattan(tile))));
        world.arm(opponent, general, stack, &tiles, Piles::likely(opponent));
    }
    world.board
}

pub(crate) fn sample(belief: &Belief, random: &mut impl Rng) -> Board {
    let mut world = World::new(belief);
    let generals: Vec<_> =
        belief.opponents_with_land().map(|opponent| world.crown(opponent, opponent.posterior().draw(random))).collect();
    for (opponent, general) in belief.opponents_with_land().zip(generals) {
        let mut odds = land_odds(opponent, general);
        for (_, log_odds) in &mut odds {
            *log_odds += logistic_noise(random);
        }
        odds.extend(world.raise_castles(opponent, general, random).into_iter().map(|tile| (tile, f32::MAX)));
        let tiles = world.settle(opponent, general, odds);
        let is_general_hidden = general.is_some_and(|tile| !belief.visible().contains(tile));
        let stack = draw_place(opponent, general, &tiles, random);
        world.arm(opponent, general, stack, &tiles, Piles::drawn(opponent, is_general_hidden, random));
    }
    world.board
}

/// Where among `tiles` the hidden stack is. Armies gather near their general, and on the way from there to ours.
fn draw_place(opponent: Opponent<'_>, general: Option<Tile>, tiles: &[Tile], random: &mut impl Rng) -> Option<Tile> {
    let (known_terrain, board) = (&opponent.belief.known_terrain, opponent.belief.board());
    let generals = general.zip(board.general(board.viewer()));
    let steps_out = |tile| {
        generals.map_or(0.0, |(theirs, ours)| 2.0 * known_terrain.walk(theirs, tile) + known_terrain.walk(ours, tile))
    };
    let odds = tiles.iter().map(|&tile| (tile, logistic_noise(random) - PER_STEP_OUT * steps_out(tile)));
    let in_reach = |tile| !is_out_of_reach(opponent, tile);
    odds.max_by(|one, other| in_reach(one.0).cmp(&in_reach(other.0)).then(one.1.total_cmp(&other.1)))
        .map(|(tile, _)| tile)
}

/// The log odds of each hidden tile that `opponent` may hold, if its general is on `general`.
fn land_odds(opponent: Opponent<'_>, general: Option<Tile>) -> Vec<(Tile, f32)> {
    land::log_odds(opponent, |tile| general.map_or(0.0, |general| opponent.belief.known_terrain.walk(general, tile)))
}

/// Whether the largest stack that went into fog cannot have got to `tile`.
fn is_out_of_reach(opponent: Opponent<'_>, tile: Tile) -> bool {
    opponent.hidden_stacks().first().is_some_and(|stack| !stack.places().contains(tile))
}

fn logistic_noise(random: &mut impl Rng) -> f32 {
    let unit = random.random_range(f32::EPSILON..1.0 - f32::EPSILON);
    (unit / (1.0 - unit)).ln()
}

/// A board being filled in, one opponent after another.
struct World<'a> {
    belief: &'a Belief,
    board: Board,
    /// The tiles whose owner is settled.
    taken: TileSet,
}

impl<'a> World<'a> {
    fn new(belief: &'a Belief) -> Self {
        Self { belief, board: belief.board().clone(), taken: *belief.visible() }
    }

    /// Puts an unseen general on `wish`, or as near to it as is still free, and returns the general's tile.
    fn crown(&mut self, opponent: Opponent<'_>, wish: Option<Tile>) -> Option<Tile> {
        let wish = wish?;
        let tile = if opponent.general().is_some() || !self.taken.contains(wish) {
            wish
        } else {
            (opponent.possible_generals() - self.taken).iter().min_by_key(|tile| tile.manhattan(wish))?
        };
        if self.taken.insert(tile) {
            self.board[tile] = Cell::new(Terrain::General, Some(opponent.seat()), 1);
        }
        Some(tile)
    }

    /// Turns obstacles near the general into the castles that we have counted and not seen.
    fn raise_castles(&mut self, opponent: Opponent<'_>, general: Option<Tile>, random: &mut impl Rng) -> Vec<Tile> {
        let known =
            opponent.opponent_state.land.iter().filter(|&tile| self.board[tile].terrain() == Terrain::Castle).count();
        let obstacles = self.board.tiles_where(|cell| cell.terrain() == Terrain::Obstacle);
        let remoteness = |tile: Tile| general.map_or(0.0, |general| general.manhattan(tile) as f32);
        let mut sites: Vec<_> =
            obstacles.iter().map(|tile| (tile, logistic_noise(random) - remoteness(tile))).collect();
        let room = opponent.hidden_land().saturating_sub(1) as usize;
        keep_best(&mut sites, (opponent.castles() as usize).saturating_sub(known).min(room));
        for &(tile, _) in &sites {
            self.board[tile] = Cell::new(Terrain::Castle, None, 0);
        }
        sites.into_iter().map(|(tile, _)| tile).collect()
    }

    /// Gives `opponent` the free tiles with the best `odds`, and returns them. Its general is not among them.
    fn settle(&mut self, opponent: Opponent<'_>, general: Option<Tile>, mut odds: Vec<(Tile, f32)>) -> Vec<Tile> {
        odds.retain(|&(tile, _)| !self.taken.contains(tile));
        let is_general_hidden = general.is_some_and(|tile| !self.belief.visible().contains(tile));
        keep_best(&mut odds, opponent.hidden_land().saturating_sub(is_general_hidden.into()) as usize);
        let tiles: Vec<Tile> = odds.into_iter().map(|(tile, _)| tile).collect();
        self.taken.extend(tiles.iter().copied());
        for tile in &(opponent.opponent_state.land - self.taken) {
            self.board[tile] = Cell::new(self.board[tile].terrain(), None, 0);
        }
        tiles
    }

    /// Deals out the hidden army: one to a tile, the garrison, the stack, what memory shows, and the rest evenly.
    fn arm(
        &mut self,
        opponent: Opponent<'_>,
        general: Option<Tile>,
        stack: Option<Tile>,
        tiles: &[Tile],
        piles: Piles,
    ) {
        let general = general.filter(|&tile| !self.belief.visible().contains(tile));
        let mut left = opponent.opponent_state.hidden.army;
        let mut deal = |board: &mut Board, tile: Tile, army: Army| {
            let dealt = army.clamp(0, left);
            left -= dealt;
            board[tile] = board[tile].with_army(board.army(tile) + dealt);
            left
        };
        for &tile in general.iter().chain(tiles) {
            self.board[tile] = Cell::new(self.board[tile].terrain(), Some(opponent.seat()), 0);
            deal(&mut self.board, tile, 1);
        }
        let remembered = self.belief.board();
        let (known, unknown): (Vec<Tile>, Vec<Tile>) =
            tiles.iter().partition(|&&tile| opponent.opponent_state.land.contains(tile));
        let placed = [(general, piles.garrison), (stack, piles.stack)]
            .into_iter()
            .filter_map(|(tile, army)| Some((tile?, army)));
        let recalled = known.iter().filter(|&&tile| Some(tile) != stack).map(|&tile| (tile, remembered[tile].spare()));
        for (tile, army) in placed.chain(recalled) {
            deal(&mut self.board, tile, army.min(piles.most));
        }
        let heirs = [&unknown[..], &known, general.as_slice()].into_iter().find(|tiles| !tiles.is_empty());
        for (index, &tile) in heirs.unwrap_or_default().iter().enumerate().rev() {
            let left = deal(&mut self.board, tile, 0);
            deal(&mut self.board, tile, left / (index as Army + 1));
        }
    }
}

/// Keeps the `count` tiles with the highest values, in no order.
fn keep_best(tiles: &mut Vec<(Tile, f32)>, count: usize) {
    if count < tiles.len() {
        tiles.select_nth_unstable_by(count, |one, other| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0)));
        tiles.truncate(count);
    }
}
