use generals_combat::{Combat, Defence, DefenceKind, HiddenStack};
use generals_fog::{Belief, Stack};
use generals_game::Rules;
use generals_map::{Board, Distances, Side, Tile, TileSet};

use super::Course;
use crate::{Params, Plan};

/// The enemy army to defend against: what is in sight, and the stacks in fog that may still be coming.
///
/// It joins fog to combat. A stack that went into fog is soon forgotten, unless that was near our general.
///
/// ```
/// # use generals_game::{Game, Rules};
/// # use generals_map::{Budget, Seat};
/// # use generals_planning::Danger;
/// let game = Game::new(Rules::default(), "a20 aG2 a1 b15 bG1".parse()?);
/// let mut tracker = generals_fog::Tracker::new(&game.info(Seat::A));
/// tracker.observe(&game.observe(Seat::A));
/// let defence = Danger::of(tracker.belief()).combat(game.rules()).defence(&mut Budget::unlimited());
/// assert!(defence.is_some_and(|defence| defence.holds()));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Danger {
    /// What we remember, without the army in fog that has probably left.
    pub board: Board,
    /// The stacks whose place is not known.
    pub hidden: Vec<HiddenStack>,
    /// How many turns ahead they count.
    horizon: u32,
    /// Whether a stack is on its way towards our general.
    is_approached: bool,
    /// The enemy's tiles near it whose army has long stood still.
    idlers: TileSet,
}

impl Danger {
    /// The danger in `belief`, as the standard bot sees it. Takes O(tiles).
    pub fn of(belief: &Belief) -> Self {
        let board = belief.board();
        let mut course = Course::default();
        course.watch(belief);
        Self::new(belief, &board.distances_from(board.general(board.viewer())), &course, &Params::default())
    }

    pub(super) fn new(belief: &Belief, home: &Distances, course: &Course, params: &Params) -> Self {
        let (mut board, likely) = (belief.board().clone(), belief.likely_board());
        let age = |seen: u32| likely.turn().saturating_sub(seen) as f32;
        // Memory lets every unseen tile grow for ever, but their owner gathers them.
        for tile in &(board.tiles_of(Side::Enemy) - *belief.visible()) {
            if belief.last_seen(tile).is_none_or(|seen| age(seen) > params.stack_memory) {
                board[tile] = board[tile].with_army(board.army(tile).min(likely.army(tile)));
            }
        }
        let may_come = |stack: &&Stack| {
            let is_near = home.to(stack.last_tile()).is_some_and(|steps| steps as f32 <= params.defence_horizon);
            age(stack.last_turn()) <= if is_near { params.ambush_memory } else { params.stack_memory }
        };
        let hidden = belief.opponents().flat_map(|opponent| {
            let hide = move |stack: &Stack| HiddenStack::new(opponent.seat(), stack.army(), *stack.places());
            opponent.hidden_stacks().iter().filter(may_come).map(hide)
        });
        let garrison = home.reached().first().map_or(0, |&general| board.army(general));
        let steps = |tile: Option<Tile>| tile.and_then(|tile| home.to(tile)).unwrap_or(u32::MAX);
        let marches = course.marches().filter(|seen| age(seen.turn) <= params.alarm_turns && seen.army > garrison);
        let approaches = marches.filter(|seen| steps(seen.to) < steps(seen.from)).map(|seen| steps(seen.to));
        let farthest = approaches.filter(|&steps| steps as f32 <= params.approach_horizon).max();
        let horizon = farthest.map_or(0, |steps| steps + 1).max(params.defence_horizon as u32);
        let (hidden, horizon) = (hidden.collect(), horizon_during(horizon, course.under_way()));
        Self { idlers: course.idlers(board.turn()), board, hidden, horizon, is_approached: farthest.is_some() }
    }

    /// The fight against it.
    pub fn combat(&self, rules: &Rules) -> Combat<'_> {
        self.combat_on(&self.board, rules)
    }

    /// The same on a `board` that may follow from ours.
    pub fn combat_on<'a>(&'a self, board: &'a Board, rules: &Rules) -> Combat<'a> {
        Combat::new(board, rules).hidden(&self.hidden).horizon(self.horizon)
    }

    /// How many turns ahead threats count while we follow `plan`.
    pub fn horizon_during(&self, plan: &Plan) -> u32 {
        horizon_during(self.horizon, Some(plan))
    }

    /// Whether `defence` fails against a stack that is standing still: far off, or near and for long. It may do so for
    /// hundreds of turns, in which only growth helps.
    pub fn is_past_help(&self, defence: &Defence, params: &Params) -> bool {
        let is_idle = defence.threats().first().is_some_and(|threat| self.idlers.contains(threat.stack));
        !self.is_approached
            && turns_to_live(defence).is_some_and(|turns| is_idle || turns as f32 > params.hopeless_horizon)
    }
}

/// The part of `horizon` that counts during `plan`. A threat that lands after our own kill loses the race.
pub fn horizon_during(horizon: u32, plan: Option<&Plan>) -> u32 {
    plan.filter(|plan| plan.goal.is_general()).map_or(horizon, |plan| horizon.min(plan.turns()))
}

/// The turns until a threat lands that `defence` does not stop.
pub fn turns_to_live(defence: &Defence) -> Option<u32> {
    let is_lost = !defence.holds() && defence.kind() != DefenceKind::CounterKill;
    defence.threats().first().filter(|_| is_lost).map(|threat| threat.path.turns())
}
