//! What a seat saw and did in a recorded game.

use generals_game::{Action, Game, GameInfo};
use generals_map::{Seat, Size};
use generals_replay::Replay;

use crate::{ArraysMut, EnvError, FeatureArraysMut, FeatureSet, Features, Layout};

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
    each_turn(replay, seat, |game| layout.write(&game.observe(seat), game.rules(), arrays.take(layout, 1)))
}

/// As [`demonstration`], with the features of `set`, padded to `size`.
///
/// # Errors
///
/// As [`demonstration`].
pub fn demonstration_features(
    replay: &Replay,
    seat: Seat,
    set: FeatureSet,
    size: Size,
    mut arrays: FeatureArraysMut<'_>,
) -> Result<Vec<Action>, EnvError> {
    arrays.check(set, size, replay.steps().len())?;
    let mut features = Features::new(set, &GameInfo::new(*replay.rules(), replay.start()), size)?;
    each_turn(replay, seat, |game| {
        features.observe(&game.observe(seat))?;
        features.write(arrays.take(set, size, 1))
    })
}

fn each_turn(
    replay: &Replay,
    seat: Seat,
    mut write: impl FnMut(&Game) -> Result<(), EnvError>,
) -> Result<Vec<Action>, EnvError> {
    let (mut playback, mut actions) = (replay.playback(), Vec::new());
    while let Some((game, Some(step))) = playback.next_turn().filter(|(game, _)| game.is_alive(seat)) {
        write(game)?;
        actions.push(step.replies()[seat].action());
    }
    Ok(actions)
}
