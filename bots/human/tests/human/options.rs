//! The program plays as the arena's `human:` does, with the same options.

use std::fs;
use std::time::Duration;

use generals_arena::{Conditions, Player, Protocol, play};
use generals_strategy::Judge;

/// The boards of a short game, in which `player` meets a passive opponent.
fn fingerprint(player: Player) -> u32 {
    let mut conditions = Conditions::default();
    (conditions.max_turns, conditions.deadline) = (Some(90), Some(Duration::from_mins(1)));
    let played = play(&[player, generals_players::registry().player("passive").unwrap()], &conditions).unwrap();
    assert!(played.faults.values().iter().all(Vec::is_empty), "{:?}", played.faults);
    played.replay.fingerprint()
}

/// The program, with `variable` set by `env`.
fn program(variable: &str, flags: &[&str]) -> Player {
    let variable = format!("HUMAN_OPTIONS={variable}");
    let words = [&[&variable, env!("CARGO_BIN_EXE_human"), "--seed={seed}"], flags].concat();
    Player::outside("program", Protocol::WebSocket, "env", &words.into_iter().map(str::to_owned).collect::<Vec<_>>())
}

#[test]
#[cfg(unix)]
fn flags_and_the_variable_give_the_bot_that_the_arena_measured() {
    let folder = tempfile::tempdir().unwrap();
    let judge = folder.path().join("judge.toml").display().to_string();
    fs::write(&judge, Judge::default().weights().to_toml().replace(" 0.", " -0.")).unwrap();
    let built_in =
        |options: &str| fingerprint(generals_players::registry().player(&format!("human:{options}")).unwrap());
    let others = "effort=500,style=greedy,off=flank+hunt,explore=0.5,expand_share=0.3";
    let options = format!("{others},judge={judge}");
    let measured = built_in(&options);
    assert_ne!(measured, built_in(others));

    assert_eq!(fingerprint(program(&options, &[])), measured);
    let flags = ["--effort=500", "--style=greedy", "--off=flank+hunt", "--explore=0.5", "--set=expand_share=0.3"];
    assert_eq!(fingerprint(program("style=rush", &[&flags[..], &["--judge", &judge]].concat())), measured);
}
