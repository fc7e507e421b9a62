//! What a person is told about a broken bot.

use crate::Shell;

const GAMES: &str = "--maps map.txt --max-turns 30 --jobs 1";

/// A folder with a board of one row, and a bot that runs `body` for each `$turn`.
fn shell_with_bot(body: &str) -> Shell {
    let shell = Shell::new();
    shell.write("map.txt", "aG9 . bG9");
    shell.write("bot.sh", &format!("read _; while read turn _ && read _ && read _ && read _; do {body}; done"));
    shell
}

#[test]
fn a_bot_that_never_replies_stops_the_run_and_leaves_nothing_to_resume_from() {
    let shell = shell_with_bot("echo 1 0 0 0 0");
    let games = format!("match passive 'stdio:sh new.sh' {GAMES} --no-deadline --results results.jsonl --games 4");
    for command in [
        games.clone(),
        format!("tournament passive random 'stdio:sh new.sh' {GAMES} --no-deadline --games 2"),
        format!("tune --against 'stdio:sh new.sh' {GAMES} --no-deadline --out best.toml"),
    ] {
        shell.fail(&command, 1, "stdio:sh new.sh has never replied");
    }
    shell.write("new.sh", &shell.read("bot.sh"));
    assert_eq!(shell.json(&games)["draws"], 4);
}

#[test]
fn forfeits_stand_beside_the_verdict() {
    // It crashes on turn 0 of its first game, and a turn later in each of the others, so that no game is a repeat.
    let shell =
        shell_with_bot("[ $turn = 0 ] && echo >> games; [ $((turn + 1)) = $(wc -l < games) ] && exit; echo 1 0 0 0 0");
    let flags = "--maps map.txt --jobs 1 --no-deadline --sprt 0,400 --results results.jsonl";
    let command = format!("match passive 'stdio:sh bot.sh' {flags}");
    let text = shell.succeed(&command);
    let games = shell.read("results.jsonl").lines().count();
    assert!(text.contains("passed") && text.contains(&format!("Forfeits  {games} by stdio:sh bot.sh")), "{text}");
    assert_eq!(shell.json(&command)["opponent_forfeits"], games);
    let table = shell.succeed(&format!("tournament passive 'stdio:sh bot.sh' {GAMES} --no-deadline --games 2"));
    assert!(table.contains("Forfeits"), "{table}");
}

#[test]
fn errors_and_repeats_stand_beside_the_result() {
    let shell = shell_with_bot("echo arena: error $turn NameError >&2; echo 1 0 0 0 0");
    let finished = shell.run(&format!("match 'stdio:sh bot.sh' passive {GAMES} --no-deadline --games 4"));
    let text = finished.stdout;
    assert!(text.contains("120 by stdio:sh bot.sh") && text.contains("2 of 4 games repeat"), "{text}");
    assert!(finished.stderr.contains("error on turn 0: NameError"), "{}", finished.stderr);
}

#[test]
#[ignore = "slow"]
fn a_pause_of_the_arena_is_not_charged_to_a_bot() {
    // The bot stops its parent for longer than the deadline, and replies once that runs again.
    let shell =
        shell_with_bot("[ $turn = 3 ] && { kill -STOP $PPID; sleep 4; kill -CONT $PPID; sleep 0.2; }; echo 1 0 0 0 0");
    let result = shell.json("play 'stdio:sh bot.sh' passive --maps map.txt --max-turns 5 --deadline 3000");
    assert_eq!(result["faults"], serde_json::json!([[], []]));
}

#[test]
fn the_first_fault_is_shown_once_with_its_cure_before_the_run_ends() {
    let shell = shell_with_bot(":");
    let finished = shell.run(&format!("match 'stdio:sh bot.sh' passive {GAMES} --deadline 10 --startup 0.01"));
    let lines: Vec<&str> = finished.stderr.lines().collect();
    assert!(lines.len() == 2 && lines[0].contains("WARN") && lines[0].contains("flush the output"), "{lines:?}");
}

#[test]
fn tuning_a_command_gives_the_player_to_use_and_does_not_resume_with_another_range() {
    let shell = shell_with_bot("echo 1 0 0 0 0");
    let command =
        format!("tune 'stdio:sh bot.sh {{launch}}' {GAMES} --no-deadline --steps 1 --step-maps 1 --out a.toml");
    let text = shell.succeed(&format!("{command} --param launch=25:10..45"));
    assert!(text.ends_with("The tuned player is 'stdio:sh bot.sh 25'\n"), "{text}");
    shell.fail(&format!("{command} --param launch=25:10..50"), 1, "placeholders[0]");
    shell.fail(&command, 2, "--param");
}

#[test]
fn no_name_or_path_reaches_a_terminal_as_a_command() {
    const BAD: &str = "\x1b]0;title\x07";
    let shell = shell_with_bot("echo noise; echo 1 0 0 0 0");
    let bot = format!("'stdio:sh bot.sh {BAD}' passive --maps map.txt --max-turns 2");
    for line in [
        format!("play {bot}"),
        format!("match {bot} --games 2 --results '{BAD}'"),
        format!("report '{BAD}'"),
        format!("play --maps 'absent{BAD}'"),
        format!("play --variant '{BAD}'"),
    ] {
        // Forced colour turns off the filter that a pipe would have, as a terminal does.
        let finished = crate::finish(shell.command(&line).env("CLICOLOR_FORCE", "1"));
        let text = finished.stdout + &finished.stderr;
        assert!(text.contains("title") && !text.contains(BAD), "{line}: {text}");
    }
    assert!(!shell.run(&format!("play {bot}")).stderr.contains('\x1b'));
}
