use generals_game::Action;
use generals_map::Seat;
use generals_replay::Replay;

use crate::{ArraysMut, EnvError, Layout};

/// Writes what `seat` saw on each turn of `replay` that it began alive, and gives what it did on each.
///
/// `arrays` must have a row for every step of the replay. Those past the last action are left as they are.
///
/// # Errors
///
/// If the game does not fit `layout`, or the arrays have another number of rows.
pub fn demonstration(
    replay: &Replay,
    seat: Seat,
    layout: Layout,
    mut arrays: ArraysMut<'_>,
) -> Result<Vec<Action>, EnvError> {
    arrays.check(layout, replay.steps().len())?;
    let (mut playback, mut actions) = (replay.playback(), Vec::new());
    while let Some((game, Some(step))) = playback.next_turn().filter(|(game, _)| game.is_alive(seat)) {
        layout.write(&game.observe(seat), game.rules(), arrays.take(layout, 1))?;
        actions.push(step.replies()[seat].action());
    }
    Ok(actions)
}
