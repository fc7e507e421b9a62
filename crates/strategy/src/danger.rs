use generals_combat::{Combat, HiddenStack};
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
    pub(crate) horizon: u32,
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
        // A threat that lands well after our own likely kill is a race that we win.
        let race = under_way.filter(|plan| plan.goes_for_general).map(|plan| plan.turns() as f32 + params.race_margin);
        let wariness = if is_approached(belief, home) { params.approach_horizon } else { params.defence_horizon };
        let horizon = race.map_or(wariness, |turns| turns.min(wariness));
        Self { board, hidden: hidden.collect(), horizon: horizon as u32 }
    }

    /// The fight against this danger on `board`, which is ours or one that may follow from it.
    pub(crate) fn combat<'a>(&'a self, board: &'a Board, rules: &Rules) -> Combat<'a> {
        Combat::new(board, rules).hidden(&self.hidden).horizon(self.horizon)
    }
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
