use generals_combat::{Combat, Defence, DefenceKind, HiddenStack};
use generals_fog::{Belief, Opponent, Stack};
use generals_game::Rules;
use generals_map::{Board, Distances, Side, Tile};

use crate::{Params, Plan};

/// The enemy army that the general is defended against.
#[derive(Clone, Debug)]
pub(crate) struct Danger {
    /// What we remember, without the army in fog that has probably left.
    pub(crate) board: Board,
    /// The stacks whose place is not known.
    pub(crate) hidden: Vec<HiddenStack>,
    /// How many turns ahead they count.
    horizon: u32,
    /// Whether a stack is on its way towards our general.
    is_approached: bool,
}

impl Danger {
    /// What is in sight, and what has only just gone out of it.
    pub(crate) fn seen(belief: &Belief, home: &Distances, under_way: Option<&Plan>, params: &Params) -> Self {
        let (mut board, likely) = (belief.board().clone(), belief.likely_board());
        let is_fresh = |seen: u32| likely.turn().saturating_sub(seen) as f32 <= params.stack_memory;
        // Memory lets every unseen tile grow for ever, but their owner gathers them.
        for tile in &(board.tiles_of(Side::Enemy) - *belief.visible()) {
            if !belief.last_seen(tile).is_some_and(is_fresh) {
                board[tile] = board[tile].with_army(board.army(tile).min(likely.army(tile)));
            }
        }
        let hidden = belief.opponents().flat_map(|opponent| {
            let hide = move |stack: &Stack| HiddenStack::new(opponent.seat(), stack.army(), *stack.places());
            opponent.hidden_stacks().iter().filter(|stack| is_fresh(stack.last_turn())).map(hide)
        });
        let is_approached = is_approached(belief, home);
        let horizon = if is_approached { params.approach_horizon } else { params.defence_horizon } as u32;
        let danger = Self { board, hidden: hidden.collect(), horizon, is_approached };
        Self { horizon: under_way.map_or(horizon, |plan| danger.horizon_during(plan, params)), ..danger }
    }

    /// How many turns ahead threats count while we follow `plan`. One that lands after our own kill loses the race.
    pub(crate) fn horizon_during(&self, plan: &Plan, params: &Params) -> u32 {
        let race = (plan.turns() as f32 + params.race_margin) as u32;
        if plan.goes_for_general { self.horizon.min(race) } else { self.horizon }
    }

    /// Whether `defence` fails against a stack that is standing still. It may do so for hundreds of turns, in which
    /// only growth helps.
    pub(crate) fn is_past_help(&self, defence: &Defence, params: &Params) -> bool {
        !self.is_approached && doom(defence).is_some_and(|turns| turns as f32 > params.hopeless_horizon)
    }

    /// The fight against this danger on `board`, which is ours or one that may follow from it.
    pub(crate) fn combat<'a>(&'a self, board: &'a Board, rules: &Rules) -> Combat<'a> {
        Combat::new(board, rules).hidden(&self.hidden).horizon(self.horizon)
    }
}

/// The turns until a threat lands that `defence` does not stop.
pub(crate) fn doom(defence: &Defence) -> Option<u32> {
    let is_lost = !defence.holds() && defence.kind() != DefenceKind::CounterKill;
    defence.threats().first().filter(|_| is_lost).map(|threat| threat.path.turns())
}

/// Whether an enemy stack has just stepped towards our general, or out of fog, with more army than stands there.
fn is_approached(belief: &Belief, home: &Distances) -> bool {
    let board = belief.board();
    let garrison = home.reached().first().map_or(0, |&general| board.army(general));
    belief.opponents().filter_map(Opponent::last_move).any(|seen| {
        let steps = |tile: Option<Tile>| tile.and_then(|tile| home.to(tile)).unwrap_or(u32::MAX);
        seen.turn + 1 >= board.turn() && seen.army > garrison && steps(seen.to) < steps(seen.from)
    })
}
