//! Replay files: ours and the league's, gzipped or not.

#![no_main]

use std::fs;

use generals_arena::Replay;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("replay.json");
    fs::write(&path, bytes).unwrap();
    let Ok(replay) = Replay::load(&path) else { return };
    assert_eq!(replay.frames().count(), replay.steps().len() + 1);

    replay.save(&path).unwrap();
    let saved = Replay::load(&path).unwrap();
    assert_same_game(&saved, &replay);

    // A league replay is saved without its frames. If it verifies, its actions bring them back.
    if replay.verify().is_ok() {
        for (computed, recorded) in saved.frames().zip(replay.frames()) {
            assert_eq!(computed.board.cells(), recorded.board.cells());
        }
    }
});

/// Scores and explanations are left out, as reading a float from JSON may change its last bit.
fn assert_same_game(one: &Replay, other: &Replay) {
    assert_eq!((one.rules(), one.players(), one.seed()), (other.rules(), other.players(), other.seed()));
    assert_eq!((one.start(), one.fingerprint()), (other.start(), other.fingerprint()));
    assert_eq!(one.steps().len(), other.steps().len());
    for (one, other) in one.steps().iter().zip(other.steps()) {
        assert_eq!((one.replies(), one.signals()), (other.replies(), other.signals()));
    }
    let result = |replay: &Replay| replay.ending().map(|ending| (ending.winner, ending.reason, ending.turns));
    assert_eq!(result(one), result(other));
}
