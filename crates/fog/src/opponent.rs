use std::fmt;

use generals_game::Score;
use generals_map::{Army, MapMatrix, Seat, Tile, TileSet};

use crate::general::Hunter;
use crate::opponent_state::OpponentState;
use crate::{Activity, Belief, Posterior, SeenMove, Stack, land};

/// The logarithm of the largest hidden army plus the offset is a constant, plus shares of the same for the likely and
/// the worst stack, plus logistic noise of a scale.
const STACK_FIT: [f32; 4] = [-0.16, 0.83, 0.21, 0.16];
const STACK_OFFSET: f32 = 3.0;

/// What a [`Belief`] holds about one opponent.
#[derive(Clone, Copy)]
pub struct Opponent<'a> {
    pub(crate) belief: &'a Belief,
    pub(crate) opponent_state: &'a OpponentState,
}

impl<'a> Opponent<'a> {
    /// Its seat.
    pub fn seat(self) -> Seat {
        self.opponent_state.seat
    }

    /// Its line of the scoreboard.
    pub fn score(self) -> Score {
        self.opponent_state.ledger.score
    }

    /// Its general's tile, if we have seen it.
    pub fn general(self) -> Option<Tile> {
        self.opponent_state.general
    }

    /// Its general's tile if we have seen it, and otherwise the posterior's [guess](Posterior::guess).
    pub fn guess(self) -> Option<Tile> {
        self.general().or_else(|| self.posterior().guess())
    }

    /// Where its general may be. Takes O(tiles) when there is news, and O(1) otherwise.
    pub fn posterior(self) -> &'a Posterior {
        self.opponent_state.answers.posterior.get_or_init(|| match self.general() {
            Some(tile) => Posterior::certain(tile, &self.belief.known_terrain),
            None => self.opponent_state.hunt.posterior(&self.hunter(), &self.belief.method),
        })
    }

    /// The tiles where its general can be. Only what is certain rules a tile out.
    pub fn possible_generals(self) -> TileSet {
        self.general().map_or(*self.opponent_state.hunt.possible(), |tile| TileSet::from_iter([tile]))
    }

    /// Each possible tile with the features that a [`Model`](crate::Model) weighs, in the model's order. For fitting.
    ///
    /// It is empty once the general has been seen. A tracker that uses the [heat map](crate::Method::HeatMap) collects
    /// no clues, so only the features of the map itself are then filled in.
    pub fn features(self) -> Vec<(Tile, Vec<f32>)> {
        let mut rows = Vec::new();
        if self.general().is_none() {
            self.opponent_state
                .hunt
                .describe(&self.hunter(), |tile, features| rows.push((tile, features.to_array().to_vec())));
        }
        rows
    }

    /// The chance that each tile is its own. They add up to its land, where there is room for it.
    pub fn land_chances(self) -> &'a MapMatrix<f32> {
        self.opponent_state.answers.land_chances.get_or_init(|| land::chances(self))
    }

    /// The number of its tiles that are out of sight.
    pub fn hidden_land(self) -> u32 {
        self.opponent_state.hidden.land
    }

    /// The number of its castles, in sight or not.
    pub fn castles(self) -> u32 {
        self.opponent_state.ledger.castles
    }

    /// The turn on which it first held a second tile, if we observed that turn and the one before.
    pub fn launch_turn(self) -> Option<u32> {
        self.opponent_state.ledger.launch_turn
    }

    /// The turn on which we first saw a tile of its own.
    pub fn first_contact(self) -> Option<u32> {
        self.opponent_state.first_contact
    }

    /// What it did with its last turn.
    pub fn activity(self) -> Activity {
        self.opponent_state.ledger.activity
    }

    /// The turns since the last land bonus that it spent [gathering](Activity::Gathered) in fog.
    pub fn gathering_turns(self) -> u32 {
        self.opponent_state.ledger.gathering_turns
    }

    /// The last of its moves that we saw, on this turn or an earlier one.
    pub fn last_move(self) -> Option<SeenMove> {
        self.opponent_state.last_move
    }

    /// Its stacks in sight, then its [hidden ones](Self::hidden_stacks), each largest first.
    pub fn stacks(self) -> impl Iterator<Item = &'a Stack> + Clone {
        self.opponent_state.stacks.in_sight.iter().chain(self.hidden_stacks())
    }

    /// The stacks that went out of sight and have not come back, largest first.
    pub fn hidden_stacks(self) -> &'a [Stack] {
        &self.opponent_state.stacks.hidden
    }

    /// Its army out of sight, less one for each tile that holds it.
    pub fn hidden_spare(self) -> Army {
        self.opponent_state.hidden.spare()
    }

    /// An estimate of the largest army on any of its hidden tiles, the general among them.
    pub fn likely_stack(self) -> Army {
        (self.opponent_state.reserve.largest() + 1).min(self.worst_stack())
    }

    /// The army that the largest of its hidden tiles stays under with the given `chance`, from 0 to 1.
    ///
    /// It is fitted to recorded games, in which good gathers make the median a fifth more than the
    /// [likely stack](Self::likely_stack).
    pub fn stack_quantile(self, chance: f32) -> Army {
        let [likely, worst] = [self.likely_stack(), self.worst_stack()].map(|army| (army as f32 + STACK_OFFSET).ln());
        let [constant, of_likely, of_worst, doubt] = STACK_FIT;
        let log_odds = (chance / (1.0 - chance)).ln();
        let army = (constant + of_likely * likely + of_worst * worst + doubt * log_odds).exp() - STACK_OFFSET;
        (army.round() as Army).max(1).min(self.worst_stack())
    }

    /// The most army that any of its hidden tiles can hold.
    pub fn worst_stack(self) -> Army {
        self.opponent_state.ceiling.largest()
    }

    /// The army on its general: exact in sight, and otherwise an estimate.
    pub fn garrison(self) -> Army {
        match self.general().filter(|&tile| self.belief.visible().contains(tile)) {
            Some(tile) => self.belief.board().army(tile),
            None => (self.opponent_state.reserve.garrison() + 1).min(self.worst_stack()),
        }
    }

    /// Whether one of its tiles has had our general in sight.
    pub fn has_seen_our_general(self) -> bool {
        self.opponent_state.has_seen_our_general
    }

    /// Where it would take our general to be, if it reasoned as we do from what we know that it has seen.
    pub fn posterior_of_our_general(self) -> &'a Posterior {
        let Belief { known_terrain, method, .. } = self.belief;
        self.opponent_state.answers.counter_posterior.get_or_init(|| {
            let board = self.belief.board();
            match board.general(board.viewer()).filter(|_| self.has_seen_our_general()) {
                Some(home) => Posterior::certain(home, known_terrain),
                None => self.opponent_state.counter_hunt.posterior(&self.hunter().elsewhere(self.guess()), method),
            }
        })
    }

    fn hunter(self) -> Hunter<'a> {
        Hunter::new(&self.belief.known_terrain, self.opponent_state.ledger.is_merged)
    }
}

impl fmt::Debug for Opponent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent").field("seat", &self.seat()).field("score", &self.score()).finish_non_exhaustive()
    }
}
