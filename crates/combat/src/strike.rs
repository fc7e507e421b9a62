use generals_map::{Army, Board, Budget, Cell, MAX_ARMY, MapMatrix, Path, Side, Terrain, Tile, TileSet, growth};

use crate::Combat;
use crate::march::Origin;
use crate::reach::{Entry, Reach};

/// How many likely places a strike visits one after another.
const MAX_LEGS: usize = 3;
/// What a kill is still worth for each turn that it comes later, when choosing among paths.
const PATIENCE: f64 = 0.97;
/// A general has land around it, so it sees a stack at least this many turns before the kill.
const LEAST_WARNING: u32 = 3;
/// The scale of the error in a guessed army, as a share of the guess.
const GUESS_ERROR: f64 = 0.2;
/// The scale of the error when nothing is guessed: small enough that one army decides.
const LEAST_ERROR: f64 = 0.1;
const UNITS_PER_LOOK: u64 = 40;

/// What is believed of a general to be struck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quarry<'a> {
    /// Where it may be, each place with its probability.
    pub places: &'a [(Tile, f64)],
    /// The army on it now. Where the board shows the general, that army is used.
    pub garrison: Army,
    /// The other army that the defender could gather, given time.
    pub spare: Army,
    /// The turns in which the defender gathers half of what is left of the spare army, once it sees the stack.
    pub half_gathered_in: f64,
    /// The army to expect on each tile that the board shows as fog.
    pub fog_army: Army,
}

impl<'a> Quarry<'a> {
    /// A quarry that gathers half of its spare army in 8 turns, behind fog that holds 1 army a tile.
    pub fn new(places: &'a [(Tile, f64)], garrison: Army, spare: Army) -> Self {
        Self { places, garrison, spare, half_gathered_in: 8.0, fog_army: 1 }
    }
}

/// A stack's walk in search of a general.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The walk, to be left for the general as soon as that comes into sight.
    pub path: Path,
    /// The chance that it finds the general and takes it.
    pub kill_chance: f64,
    /// The chance that it finds the general.
    pub find_chance: f64,
    /// The moves made when the enemy first sees the stack, if it does on land that the board shows.
    pub seen_after: Option<u32>,
}

/// A strike as it is lengthened, on a board that shows its trail.
#[derive(Debug)]
struct PartialStrike<'a> {
    quarry: &'a Quarry<'a>,
    board: Board,
    /// The probability of each place that the strike has not yet had in sight.
    unseen: MapMatrix<f64>,
    places: TileSet,
    watched: TileSet,
    strike: Strike,
}

impl Combat<'_> {
    /// The walk within the horizon that gives the stack on `stack` its best chance of killing `quarry`.
    ///
    /// Each place counts when it comes into sight, by the army then left against the garrison and what the defender
    /// has gathered since it first saw the stack. The walk is chosen greedily, in up to three legs of O(tiles) each.
    /// It is `None` if the stack is not the viewer's or reaches no place.
    ///
    /// ```
    /// # use generals_combat::{Combat, Quarry};
    /// # use generals_map::{Board, Budget, Tile};
    /// let board: Board = "? ? ? . aG60 . ? ? ?".parse()?;
    /// let places = [(Tile::new(0, 0), 0.2), (Tile::new(0, 8), 0.8)];
    /// let combat = Combat::new(&board, &Default::default()).horizon(6);
    /// let strike = combat.strike(Tile::new(0, 4), &Quarry::new(&places, 10, 20), &mut Budget::unlimited());
    /// assert!(strike.is_some_and(|strike| strike.path.end() == places[1].0 && strike.kill_chance > 0.79));
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn strike(&self, stack: Tile, quarry: &Quarry<'_>, budget: &mut Budget) -> Option<Strike> {
        self.board.cells().get(stack).filter(|_| self.board.is_mine(stack))?;
        let mut partial = PartialStrike::new(self.board, quarry, stack);
        for _ in 0..MAX_LEGS {
            let turns = self.horizon - partial.strike.path.turns();
            let Some(origin) = Origin::on(&partial.board, partial.strike.path.end()) else { break };
            let reach = Reach::new(&partial.board, origin, turns, budget);
            let Some(end) = partial.best_end(&reach, budget) else { break };
            partial.walk(&reach.path_to(end));
            if budget.is_spent() || !partial.board.is_mine(end) {
                break;
            }
        }
        Some(partial.strike).filter(|strike| strike.path.turns() > 0)
    }
}

impl<'a> PartialStrike<'a> {
    fn new(board: &Board, quarry: &'a Quarry<'a>, stack: Tile) -> Self {
        let mut unseen = MapMatrix::filled(board.size(), 0.0);
        for &(tile, chance) in
            quarry.places.iter().filter(|&&(tile, chance)| board.size().contains(tile) && chance > 0.0)
        {
            unseen[tile] += chance.min(1.0);
        }
        let watched = board.tiles_of(Side::Enemy).sight(board.size());
        let seen_after = watched.contains(stack).then_some(0);
        let mut board = board.clone();
        for cell in board.cells_mut().iter_mut().filter(|cell| cell.terrain() == Terrain::Fog) {
            *cell = Cell::new(Terrain::Plain, None, quarry.fog_army);
        }
        let strike = Strike { path: Path::new(stack), kill_chance: 0.0, find_chance: 0.0, seen_after };
        Self { quarry, board, places: unseen.tiles_where(|&chance| chance > 0.0), unseen, watched, strike }
    }

    /// The place to which the walk in `reach` has the best chance, discounted for its length.
    fn best_end(&self, reach: &Reach, budget: &mut Budget) -> Option<Tile> {
        let size = self.board.size();
        let lookouts = self.places.sight(size);
        budget.spend(lookouts.len() as u64 * UNITS_PER_LOOK + size.area() as u64 / 2);
        let mut so_far = MapMatrix::filled(size, (0.0, self.strike.seen_after));
        let mut best = (0.0, None);
        for &Entry { tile, previous, turns, sent, .. } in &reach.entries {
            let Some(from) = previous else { continue };
            let (mut worth, seen_after) = so_far[from];
            let moves = self.strike.path.turns() + turns - 1;
            // What is in sight from the tile left is credited here, since a walk may end on a place.
            if lookouts.contains(from) {
                let before = reach.entry(from).and_then(|entry| entry.previous);
                let is_new = |place: &Tile| before.is_none_or(|before| !is_in_sight(before, *place));
                let places = size.sight(from).filter(|&place| self.places.contains(place)).filter(is_new);
                let kills =
                    places.map(|place| self.unseen[place] * self.odds(from, sent + 1, place, moves, seen_after));
                worth += kills.sum::<f64>() * PATIENCE.powi(turns as i32);
            }
            so_far[tile] = (worth, seen_after.or(self.watched.contains(tile).then_some(moves + 1)));
            if self.places.contains(tile) && worth > best.0 {
                best = (worth, Some(tile));
            }
        }
        best.1
    }

    fn walk(&mut self, leg: &Path) {
        for mv in leg.moves() {
            let seen_after = self.strike.seen_after;
            let (moves, army) = (self.strike.path.turns(), self.board.army(mv.from));
            for place in self.board.size().sight(mv.from) {
                if self.places.remove(place) {
                    self.strike.kill_chance += self.unseen[place] * self.odds(mv.from, army, place, moves, seen_after);
                    self.strike.find_chance += self.unseen[place];
                }
            }
            self.board.play(self.board.viewer(), mv);
            self.strike.path.push(mv.to());
            self.strike.seen_after = seen_after.or(self.watched.contains(mv.to()).then_some(moves + 1));
        }
    }

    /// The chance that `army`, standing on `from` after `moves` moves, takes a general in sight on `place`.
    fn odds(&self, from: Tile, army: Army, place: Tile, moves: u32, seen_after: Option<u32>) -> f64 {
        let (board, quarry) = (&self.board, self.quarry);
        let steps = from.manhattan(place);
        let between = board.exits(from).filter(|tile| tile.manhattan(place) == 1);
        let toll = between.map(|tile| board.toll(tile)).min();
        let Some(toll) = toll.or((steps < 2).then_some(0)) else { return 0.0 };

        let arrival = moves + steps;
        let warning = seen_after.map_or(0, |seen| arrival - seen).max(LEAST_WARNING.min(arrival));
        let share = 1.0 - 0.5_f64.powf(f64::from(warning) / quarry.half_gathered_in.max(f64::EPSILON));
        let gathered = quarry.spare.max(0) as f64 * share;
        let shown = (board[place].terrain() == Terrain::General).then(|| board.army(place));
        let garrison = shown.unwrap_or(quarry.garrison.clamp(0, MAX_ARMY));
        let grown = growth::of_structure(board.turn(), board.turn().saturating_add(arrival.saturating_sub(1)));
        let guessed = gathered + if shown.is_some() { 0.0 } else { garrison as f64 };
        // A tie goes to the defender, so the odds are even half an army above it.
        let margin = (army - 1 - toll - garrison - grown) as f64 - gathered - 0.5;
        1.0 / (1.0 + (-margin / (LEAST_ERROR + GUESS_ERROR * guessed)).exp())
    }
}

fn is_in_sight(from: Tile, tile: Tile) -> bool {
    from.row().abs_diff(tile.row()) <= 1 && from.col().abs_diff(tile.col()) <= 1
}
