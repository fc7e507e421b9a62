use std::cell::OnceCell;

use generals_game::{GameInfo, Observation, Rules, Score};
use generals_map::{Board, Seat, SeatMap, Side, Tile, TileSet};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use crate::general::KnownTerrain;
use crate::land_transfer::LandTransfer;
use crate::memory::Memory;
use crate::opponent_state::OpponentState;
use crate::step::Step;
use crate::{Method, Opponent, world};

/// All that one seat can tell about the game from what it has observed.
///
/// Posteriors, land chances and the likely board are worked out when first asked for, and kept while they hold.
/// So a belief can be sent to another thread, but not shared between two: give each a clone.
#[derive(Clone, Debug)]
pub struct Belief {
    rules: Rules,
    pub(crate) method: Method,
    pub(crate) memory: Memory,
    pub(crate) known_terrain: KnownTerrain,
    opponent_states: Vec<OpponentState>,
    /// The scoreboard of the last observation, if there was one.
    scores: Option<SeatMap<Score>>,
    likely_board: OnceCell<Board>,
}

impl Belief {
    /// The last known state of every tile, with growth applied.
    ///
    /// Fog that was never seen is empty plain land, and an obstacle that was never seen stays an obstacle.
    pub fn board(&self) -> &Board {
        self.memory.board()
    }

    /// The remembered board with each opponent's hidden land and army on the likeliest tiles, so that it matches the
    /// scoreboard, and each unseen general on its [guess](Opponent::guess). Takes O(tiles × seats).
    pub fn likely_board(&self) -> &Board {
        self.likely_board.get_or_init(|| world::likely(self))
    }

    /// A random board that agrees with what is in sight and with the scoreboard. Each unseen general is drawn from
    /// its posterior, and the hidden land and castles lie around it. Takes O(tiles × seats).
    ///
    /// The same `seed` gives the same board.
    pub fn sample(&self, seed: u64) -> Board {
        world::sample(self, &mut Pcg32::seed_from_u64(seed))
    }

    /// The tiles in sight now.
    pub fn visible(&self) -> &TileSet {
        self.memory.visible()
    }

    /// The tiles that have ever been in sight.
    pub fn seen(&self) -> &TileSet {
        self.memory.seen()
    }

    /// The last turn on which `tile` was in sight.
    pub fn last_seen(&self, tile: Tile) -> Option<u32> {
        self.memory.last_seen(tile)
    }

    /// The opponents still in the game, in seat order.
    pub fn opponents(&self) -> impl Iterator<Item = Opponent<'_>> + Clone {
        self.opponents_with_land().filter(|opponent| !opponent.score().eliminated)
    }

    /// The [`opponents`](Self::opponents), and those that have surrendered but still hold land, in seat order.
    ///
    /// These are the seats whose generals can be taken.
    pub fn opponents_with_land(&self) -> impl Iterator<Item = Opponent<'_>> + Clone {
        self.opponent_states
            .iter()
            .map(|opponent_state| Opponent { belief: self, opponent_state })
            .filter(|opponent| opponent.score().land > 0)
    }

    /// The opponent in `seat`, while it [has land](Self::opponents_with_land).
    pub fn opponent(&self, seat: Seat) -> Option<Opponent<'_>> {
        self.opponents_with_land().find(|opponent| opponent.seat() == seat)
    }

    pub(crate) fn blank(game: &GameInfo, method: Method) -> Self {
        let mut board = Board::empty(game.size, game.teams);
        board.set_viewer(game.seat);
        let enemies = game.teams.seats().filter(|&seat| board.side_of(Some(seat)) == Side::Enemy);
        Self {
            rules: game.rules,
            method,
            opponent_states: enemies.map(|seat| OpponentState::new(seat, game.size)).collect(),
            known_terrain: KnownTerrain::new(game.rules, &board),
            memory: Memory::new(board),
            scores: None,
            likely_board: OnceCell::new(),
        }
    }

    pub(crate) fn update(&mut self, observation: &Observation) {
        if !self.is_continued_by(&observation.board) {
            *self = Self::blank(&GameInfo::new(self.rules, &observation.board), self.method);
        }
        if self.scores.is_none() {
            self.known_terrain = KnownTerrain::new(self.rules, &observation.board);
        }
        let step = Step::new(self.rules, &self.memory, self.scores.as_ref(), observation);
        self.memory.update(&step);
        self.known_terrain.survey(self.memory.board(), &step.visible);
        let generals =
            self.opponent_states.iter().filter_map(|opponent_state| opponent_state.general).collect::<TileSet>();
        self.known_terrain.note_starts(&(generals | step.fallen_generals()));
        for &land_transfer in &step.land_transfers {
            self.exchange_hunts(land_transfer);
        }
        for opponent_state in &mut self.opponent_states {
            opponent_state.update(&step, &self.memory, &self.known_terrain, &self.method);
        }
        self.scores = Some(step.scores);
        self.likely_board.take();
    }

    fn is_continued_by(&self, next: &Board) -> bool {
        let game = |board: &Board| (board.size(), *board.teams(), board.viewer());
        game(next) == game(self.board()) && next.turn() >= self.board().turn()
    }

    /// The clues to a general's tile stay true of that tile when the general changes hands.
    fn exchange_hunts(&mut self, land_transfer: LandTransfer) {
        let LandTransfer::Trade { seats, certain } = land_transfer else { return };
        let index = |seat: Seat| self.opponent_states.iter().position(|opponent_state| opponent_state.seat == seat);
        if let [Some(one), Some(other)] = seats.map(index)
            && let Ok([one, other]) = self.opponent_states.get_disjoint_mut([one, other])
        {
            if certain {
                std::mem::swap(&mut one.hunt, &mut other.hunt);
            } else {
                one.hunt.confuse_with(&mut other.hunt);
            }
        }
    }
}
