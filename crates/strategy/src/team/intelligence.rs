//! Telling the ally about the enemy, and using what it tells us.
//!
//! Sight is shared, so this matters when one ally has missed turns, or reasons better than the other.

use generals_combat::HiddenStack;
use generals_fog::{Belief, Opponent};
use generals_map::{Distances, Seat, Tile};
use generals_team::Note;

use super::pair::Pair;

/// A belief is told in steps of this many percent, so that a small change is no news.
const PERCENT_STEP: u8 = 20;

/// For each opponent, where its general is and its largest stack that has just left our sight.
pub(super) fn report(pair: Pair<'_>) -> impl Iterator<Item = Note> {
    pair.belief.opponents().flat_map(move |opponent| {
        let seat = opponent.seat();
        let general = opponent.guess().map(|tile| (tile, percent(opponent, tile))).filter(|&(_, percent)| percent > 0);
        let stack = opponent.hidden_stacks().iter().find(|stack| is_fresh(stack.last_turn(), pair));
        let sighting = stack.map(|stack| Note::Sighting {
            seat,
            tile: stack.last_tile(),
            army: stack.army() as u32,
            turn: stack.last_turn(),
        });
        sighting.into_iter().chain(general.map(|(tile, percent)| Note::General { seat, tile, percent }))
    })
}

/// The generals that the ally is clearly surer of than we are of our own guess, unless we know better.
pub(super) fn generals(heard: &[Note], belief: &Belief) -> Vec<(Seat, Tile)> {
    let surer = |note: &Note| {
        let &Note::General { seat, tile, percent: theirs } = note else { return None };
        let opponent = belief.opponent(seat).filter(|opponent| opponent.possible_generals().contains(tile))?;
        let ours = opponent.guess().map_or(0, |guess| percent(opponent, guess));
        (theirs > ours + PERCENT_STEP).then_some((seat, tile))
    };
    heard.iter().filter_map(surer).collect()
}

/// The stacks that the ally has just seen and we have no record of, with the fog that each can have reached.
pub(super) fn sightings(heard: &[Note], pair: Pair<'_>) -> Vec<HiddenStack> {
    let (belief, board) = (pair.belief, pair.belief.board());
    let missed = |note: &Note| {
        let &Note::Sighting { seat, tile, army, turn } = note else { return None };
        let is_known = belief.opponent(seat)?.stacks().any(|stack| stack.army() >= army.into());
        (!is_known && is_fresh(turn, pair)).then(|| {
            let fog = board.passable() - *belief.visible();
            let reach = Distances::within(board.size(), [tile], &fog, pair.turn().saturating_sub(turn));
            HiddenStack::new(
                seat,
                army.into(),
                reach.reached().iter().copied().filter(|&it| fog.contains(it)).collect(),
            )
        })
    };
    heard.iter().filter_map(missed).collect()
}

fn percent(opponent: Opponent<'_>, tile: Tile) -> u8 {
    let percent = (100.0 * opponent.posterior().probability(tile)).round() as u8;
    percent - percent % PERCENT_STEP
}

fn is_fresh(seen: u32, pair: Pair<'_>) -> bool {
    pair.turn().saturating_sub(seen) as f32 <= pair.params.stack_memory
}
