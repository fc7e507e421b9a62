//! The plan under way, and the events that call for a new decision.

use std::collections::VecDeque;

use generals_fog::{Activity, Belief, Opponent, SeenMove};
use generals_game::Action;
use generals_map::{Army, Move, Seat, Side, Tile, TileSet, growth};

use crate::situation::LEAST_STACK;
use crate::{Goal, Plan, Situation};

/// Enough to catch a stack that paces up and down a path of half as many moves.
const MOVES_REMEMBERED: usize = 16;
/// The steps from our general within which enemy army is watched for standing still, and the turns that make it idle.
const SIEGE_STEPS: u32 = 6;
const IDLE_TURNS: u32 = 12;
/// The most that a tile grows by in a turn.
const GROWTH: Army = 2;

/// What the bot carries from one turn to the next.
#[derive(Clone, Debug, Default)]
pub struct Course {
    /// It decides among equal routes.
    pub seed: u64,
    pub(super) target: Option<Seat>,
    under_way: Option<Plan>,
    /// The turn of the last decision, and what was known then.
    decided: (u32, Landmarks),
    /// Newest first.
    recent: VecDeque<Option<Move>>,
    /// The recent moves of enemy stacks in sight.
    marches: Vec<SeenMove>,
    /// The enemy's tiles near our general, each with its army and the turn from which that has only grown.
    besiegers: Vec<(Tile, Army, u32)>,
}

/// The counts of which any change is news.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Landmarks {
    round: u32,
    opponents: usize,
    generals_seen: usize,
    their_castles: u32,
    our_structures: u32,
}

impl Landmarks {
    /// Those of `situation`.
    pub fn of(situation: &Situation<'_>) -> Self {
        let (board, opponents) = (situation.belief().board(), situation.belief().opponents());
        let met = opponents.clone().filter(|opponent| opponent.first_contact().is_some());
        Self {
            round: board.turn() / growth::ROUND,
            opponents: opponents.clone().count(),
            generals_seen: opponents.filter(|opponent| opponent.general().is_some()).count(),
            their_castles: met.map(Opponent::castles).sum(),
            our_structures: situation.structures(),
        }
    }
}

impl Course {
    /// The start of a game.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// What is left of the plan that the bot followed last turn.
    pub fn under_way(&self) -> Option<&Plan> {
        self.under_way.as_ref()
    }

    /// The plan under way, if the bot may go on with it unasked: a standard planner's, whose next move still works.
    pub fn viable(&self, situation: &Situation<'_>) -> Option<&Plan> {
        let board = situation.belief().board();
        let is_own =
            |plan: &&Plan| !plan.priority.is_urgent() && !matches!(plan.goal, Goal::Other | Goal::Duty | Goal::Charge);
        let works = |plan: &&Plan| {
            let takes = |mv: Move| board.is_friendly(mv.to()) || mv.sends(board.army(mv.from)) > board.army(mv.to());
            // Army may come to a prize from several sides.
            let is_siege = |mv: Move| plan.moves().skip(1).any(|later| later.to() == mv.to());
            plan.can_start(board) && plan.action().as_move().is_none_or(|mv| takes(mv) || is_siege(mv))
        };
        self.under_way().filter(is_own).filter(works)
    }

    /// Whether something has happened that the last decision did not know of, or it is time for another look.
    pub fn has_news(&self, situation: &Situation<'_>) -> bool {
        let (age, known) = (situation.observation().turn().saturating_sub(self.decided.0), self.decided.1);
        let is_news = |opponent: Opponent<'_>| {
            let seen = opponent.last_move().filter(|_| opponent.activity() == Activity::Seen);
            seen.is_some_and(|seen| seen.army >= LEAST_STACK && seen.to.is_some())
        };
        age as f32 >= situation.params().review_turns
            || situation.belief().opponents().any(is_news)
            || known != Landmarks::of(situation)
    }

    /// The bot's last action, if that was a move.
    pub fn last_move(&self) -> Option<Move> {
        self.recent.front().copied().flatten()
    }

    /// How many of the recent moves went between the two tiles of `mv`, either way.
    pub fn crossings(&self, mv: Move) -> usize {
        let both_ways = [(mv.from, mv.to()), (mv.to(), mv.from)];
        self.recent.iter().flatten().filter(|earlier| both_ways.contains(&(earlier.from, earlier.to()))).count()
    }

    pub(crate) fn marches(&self) -> impl Iterator<Item = &SeenMove> {
        self.marches.iter()
    }

    /// The enemy's tiles near our general whose army has long stood still by `turn`.
    pub(crate) fn idlers(&self, turn: u32) -> TileSet {
        self.besiegers.iter().filter(|&&(_, _, since)| turn >= since + IDLE_TURNS).map(|&(tile, ..)| tile).collect()
    }

    /// Notes what the enemy's stacks have just done. A march goes on although small moves come between its steps.
    pub fn watch(&mut self, belief: &Belief) {
        let moves = belief.opponents().filter(|it| it.activity() == Activity::Seen).filter_map(Opponent::last_move);
        self.marches.retain(|seen| belief.board().turn().abs_diff(seen.turn) as usize <= MOVES_REMEMBERED);
        self.marches.extend(moves.filter(|seen| seen.army >= LEAST_STACK));

        let board = belief.board();
        let Some(home) = board.general(board.viewer()) else { return };
        let besieger = |tile: Tile| {
            let has_grown =
                |&&(known, army, _): &&_| known == tile && (army..=army + GROWTH).contains(&board.army(tile));
            (tile, board.army(tile), self.besiegers.iter().find(has_grown).map_or(board.turn(), |&(_, _, since)| since))
        };
        let is_near = |&tile: &Tile| tile.manhattan(home) <= SIEGE_STEPS && board[tile].spare() > 0;
        self.besiegers = board.tiles_of(Side::Enemy).iter().filter(is_near).map(besieger).collect();
    }

    /// Notes that the judge has decided on `turn`.
    pub fn decide(&mut self, turn: u32, known: Landmarks, target: Option<Seat>) {
        (self.decided, self.target) = ((turn, known), target);
    }

    /// Notes that the bot played `action`, and what is left of the plan that it came from.
    pub fn follow(&mut self, action: Action, rest: Option<Plan>) {
        self.under_way = rest;
        self.recent.truncate(MOVES_REMEMBERED - 1);
        self.recent.push_front(action.as_move());
    }
}
