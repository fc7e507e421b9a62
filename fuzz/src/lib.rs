//! What the targets for replays share. A panic is how a check fails.
#![expect(clippy::missing_panics_doc)]

use generals_replay::{Format, Replay};

/// Reads `bytes` as a replay file and, if they are one, checks what holds for every replay.
#[must_use]
pub fn checked_replay(bytes: &[u8]) -> Option<Replay> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let replay = Replay::load(file.path()).ok()?;
    assert_eq!(replay.frames().count(), replay.steps().len() + 1);

    replay.save(file.path()).unwrap();
    let saved = Replay::load(file.path()).unwrap();
    assert_same_game(&saved, &replay);

    // The league's JSON is saved without its frames. If it verifies, its actions bring them back.
    if replay.verify().is_ok() || replay.format() != Format::LeagueJson {
        for (computed, recorded) in saved.frames().zip(replay.frames()) {
            assert_eq!(computed.board.cells(), recorded.board.cells());
        }
    }
    if matches!(replay.format(), Format::Hosted | Format::GeneralsIo) {
        assert_eq!(saved.verify(), Ok(()));
    }
    Some(replay)
}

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
