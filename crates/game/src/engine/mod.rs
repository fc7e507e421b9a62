//! The game itself: one step at a time, exactly as the league plays it.

mod ending;
mod leaving;
mod moves;
mod order;
mod referee;
mod sight;

use generals_map::{Army, Board, Cell, MAX_SEATS, Seat, SeatMap, Terrain, Tile, TileSet, growth};

pub(crate) use self::leaving::SURRENDER_TURNS;
use crate::{Action, Capture, GameInfo, Outcome, Reason, Receipt, Rules, Score, Signal, build_price};

/// The army to which a neutral castle grows back, under rules that let it.
const REGROWN_GARRISON: Army = 40;

/// A game in progress, with nothing hidden.
///
/// A step is cheap because it keeps the scoreboard up to date as it goes, and sorts the moves only if their order matters.
///
/// ```
/// use generals_game::{Action, Game, Rules};
/// use generals_map::{Direction, Move, Seat, Tile};
///
/// let mut game = Game::new(Rules::default(), "aG9 bG2".parse()?);
/// game.step(&[Move::new(Tile::new(0, 0), Direction::Right).into(), Action::Pass]);
/// assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Seat::A));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    board: Board,
    /// The board as it looks from out of sight. An observation is a copy of it with the visible tiles filled in.
    unseen: Board,
    scores: SeatMap<Score>,
    records: SeatMap<SeatRecord>,
    /// The castles and generals that have been owned or attacked, so that most turns pay growth without a pass over the board.
    structures: Vec<Tile>,
    captures: Vec<Capture>,
    elimination_order: Vec<Seat>,
    idle_steps: u32,
    /// Whether no two opposing seats are left.
    decided: bool,
    /// Whether a seat has surrendered since the last step.
    has_new_surrender: bool,
    outcome: Option<Outcome>,
    /// What agents sent on the last [`play_turn`](Self::play_turn), for their allies to hear on the next.
    mail: Vec<Signal>,
}

/// What the referee knows of a seat beyond the scoreboard.
#[derive(Clone, Debug, Default)]
struct SeatRecord {
    receipt: Receipt,
    inactivity_warning: bool,
    misses_in_a_row: u32,
    misses: u32,
    captured_by: Option<Seat>,
    /// The army that each other seat has destroyed of this one's.
    damage_by: [Army; MAX_SEATS],
}

impl Game {
    /// A game that starts from `board`, at any turn. A seat without land is out from the start.
    pub fn new(rules: Rules, board: Board) -> Self {
        let scores = Score::tally(&board);
        let mut unseen = board.clone();
        unseen.hide_all_but(&TileSet::new());
        Self {
            rules,
            unseen,
            decided: ending::is_decided(&scores, board.teams()),
            records: SeatMap::filled(board.teams(), SeatRecord::default()),
            structures: board
                .tiles_where(|cell| cell.terrain().is_structure() && cell.owner().is_some())
                .iter()
                .collect(),
            captures: Vec::new(),
            elimination_order: scores.entries().filter(|(_, score)| score.eliminated).map(|(seat, _)| seat).collect(),
            idle_steps: 0,
            has_new_surrender: false,
            outcome: None,
            mail: Vec::new(),
            scores,
            board,
        }
    }

    /// A game that goes on from `board`, with the surrenders and kills that `scores` tell of. Their totals are not used.
    pub fn resume(rules: Rules, board: Board, scores: &SeatMap<Score>) -> Self {
        let mut game = Self::new(rules, board);
        for (seat, score) in game.board.teams().seats().zip(scores.values()) {
            game.scores[seat].has_kill = score.has_kill;
            if score.eliminated && game.is_alive(seat) {
                game.eliminate(seat);
                game.scores[seat].neutral_in = score.neutral_in;
            }
        }
        game
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The board, without fog.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of steps played.
    pub fn turn(&self) -> u32 {
        self.board.turn()
    }

    /// The public scoreboard.
    pub fn scores(&self) -> &SeatMap<Score> {
        &self.scores
    }

    /// What came of the last action of `seat`.
    pub fn receipt(&self, seat: Seat) -> Receipt {
        self.records.get(seat).map(|record| record.receipt).unwrap_or_default()
    }

    /// The number of kills credited to `seat`.
    pub fn kills(&self, seat: Seat) -> u32 {
        self.records.values().iter().filter(|record| record.captured_by == Some(seat)).count() as u32
    }

    /// The captures of generals so far whose owners were still playing.
    pub fn captures(&self) -> &[Capture] {
        &self.captures
    }

    /// Whether `seat` is still in the game.
    #[inline]
    pub fn is_alive(&self, seat: Seat) -> bool {
        self.scores.get(seat).is_some_and(|score| !score.eliminated)
    }

    /// Whether no two opposing seats are left. A game that starts so ends on its first step.
    pub fn is_decided(&self) -> bool {
        self.decided
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// What the agent in `seat` is told before the game.
    pub fn info(&self, seat: Seat) -> GameInfo {
        GameInfo { seat, ..GameInfo::new(self.rules, &self.board) }
    }

    /// Plays one turn: builds, then moves in the rules' order, then growth.
    ///
    /// `actions` are in seat order, and a seat without one passes. An impossible action does nothing, and neither does
    /// a step after the end. Takes O(seats² + structures), and O(tiles) on a land bonus or a general's fall.
    pub fn step(&mut self, actions: &[Action]) {
        if self.outcome.is_some() {
            return;
        }
        let standings = self.standings_if_needed();
        let contested = !self.decided;
        self.begin_actions(actions);
        self.make_moves(actions);
        let conquered = contested && self.decided;
        let ends_by_capture = conquered && !(self.rules.server_ending && self.has_new_surrender);

        let turn = self.turn();
        self.board.set_turn(turn.saturating_add(1));
        if self.rules.growth_on_last_step || !conquered {
            self.pay_growth(turn);
        }
        if self.rules.surrender {
            self.count_down_surrenders();
        }
        if let Some(standings) = &standings {
            self.check_inactivity(standings);
        }
        self.has_new_surrender = false;

        if self.decided {
            self.finish(if ends_by_capture { Reason::GeneralCapture } else { Reason::Forfeit });
        } else if let Some(reason) = self.limit_reached() {
            self.stop_at_limit(reason, standings);
        }
    }

    /// Makes the builds, and marks each move as not yet made.
    fn begin_actions(&mut self, actions: &[Action]) {
        for seat in self.board.teams().seats() {
            self.records[seat].receipt = match actions.get(seat.index()) {
                Some(&Action::Build(tile)) => {
                    Receipt { move_executed: None, build_executed: Some(self.build(seat, tile)) }
                }
                Some(Action::Move(_)) => Receipt { move_executed: Some(false), build_executed: None },
                Some(Action::Pass) | None => Receipt::default(),
            };
        }
    }

    fn build(&mut self, seat: Seat, tile: Tile) -> bool {
        let is_own_plain = |cell: &&Cell| cell.owner() == Some(seat) && cell.terrain() == Terrain::Plain;
        let Some(&site) = self.board.cells().get(tile).filter(is_own_plain) else { return false };
        let own_structures = self.structures.iter().copied().filter(|&tile| self.board[tile].owner() == Some(seat));
        let left = site.army() - build_price(tile, own_structures);
        let allowed = self.rules.building && self.is_alive(seat) && left >= 0;
        if allowed {
            self.put(tile, Cell::new(Terrain::Castle, Some(seat), left));
            self.structures.push(tile);
        }
        allowed
    }

    fn pay_growth(&mut self, from: u32) {
        let (land, structure) = (growth::of_land(from, self.turn()), growth::of_structure(from, self.turn()));
        let Self { board, scores, structures, .. } = self;
        let mut grow = |cell: &mut Cell, gain: Army| {
            if let Some(score) = cell.owner().and_then(|owner| scores.get_mut(owner)) {
                let before = std::mem::replace(cell, cell.with_army(cell.army() + gain));
                score.army += cell.army() - before.army();
            }
        };
        if land > 0 {
            for cell in board.cells_mut() {
                grow(cell, land);
            }
        }
        if structure > land {
            for &tile in structures.iter() {
                grow(&mut board[tile], structure - land);
            }
            if self.rules.castle_regrowth {
                self.regrow_castles();
            }
        }
    }

    #[cold]
    fn regrow_castles(&mut self) {
        for cell in self.board.cells_mut() {
            if cell.terrain() == Terrain::Castle && cell.owner().is_none() && cell.army() < REGROWN_GARRISON {
                *cell = cell.with_army(cell.army() + 1);
            }
        }
    }

    /// Changes a cell and the scoreboard with it.
    #[inline]
    fn put(&mut self, tile: Tile, cell: Cell) {
        let before = std::mem::replace(&mut self.board[tile], cell);
        self.unseen[tile] = cell.fogged();
        self.recount(before, cell);
    }

    #[inline]
    fn recount(&mut self, before: Cell, after: Cell) {
        if let Some(score) = before.owner().and_then(|owner| self.scores.get_mut(owner)) {
            score.army -= before.army();
            score.land -= 1;
        }
        if let Some(score) = after.owner().and_then(|owner| self.scores.get_mut(owner)) {
            score.army += after.army();
            score.land += 1;
        }
    }

    /// Replaces each cell of `seat` with what `convert` makes of it.
    fn convert_land(&mut self, seat: Seat, convert: impl Fn(Cell) -> Cell) {
        for tile in &self.board.land(seat) {
            self.put(tile, convert(self.board[tile]));
        }
    }
}
