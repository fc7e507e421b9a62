use std::io;

use crate::{Shell, finish};

#[test]
fn play_needs_no_arguments() {
    let summary = Shell::new().succeed("play --max-turns 60");
    assert!(summary.contains("human") && summary.contains("hunter"), "{summary}");
    assert!(summary.ends_with("A draw by turn limit on turn 60.\n"), "{summary}");
}

#[test]
fn the_last_player_takes_the_seats_that_are_left() {
    let game = Shell::new().json("play hunter random --variant ffa --max-turns 5");
    assert_eq!(game["players"], serde_json::json!(["hunter", "random", "random", "random"]));
}

#[test]
fn every_command_has_help_with_examples() {
    let shell = Shell::new();
    for command in ["", "play", "match", "tournament", "tune", "report", "show", "view", "serve", "verify"] {
        assert!(shell.succeed(&format!("{command} --help")).contains(&format!("Examples:\n  generals {command}")));
    }
    assert_eq!(shell.succeed("--version").trim(), concat!("generals ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_was_meant() {
    let shell = Shell::new();
    for (line, cause) in [
        ("mach human hunter", "'match'"),
        ("play huntr", r#"the nearest is "hunter""#),
        ("play human:efort=fast", r#"the nearest is "effort""#),
        ("play human:effort=lots", "fast, league or a whole number"),
        ("play human:off=nonsense", "nonsense"),
        ("play hunter hunter hunter", "takes 2 players, not 3"),
        ("play --variant ffa-8 --league 0.3", "release 0.3 of the league has no ffa-8"),
        ("play --max-turns 50003", "50002"),
        ("match hunter random --games 0", "--games"),
        ("match hunter random --sprt 10,0", "the lower first"),
        ("match hunter random --shard 3/2", "from 1 to N"),
        ("match hunter random --jobs 5000", "1024"),
        ("tournament hunter", "PLAYER"),
    ] {
        shell.fail(line, 2, cause);
    }
}

#[test]
fn a_missing_file_or_program_exits_with_1_and_is_named() {
    let shell = Shell::new();
    for line in
        ["show absent", "report absent", "play --maps absent", "play human:params=absent", "play stdio:./absent"]
    {
        shell.fail(line, 1, "absent");
    }
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let shell = Shell::new();
        finish(shell.command("play random random --max-turns 1").envs(variables.iter().copied()))
            .stdout
            .contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit_that_still_saves_the_replay() {
    let shell = Shell::new();
    let (_, closed) = io::pipe().unwrap();
    let finished = finish(shell.command("play random random --max-turns 9 --replay game.json").stdout(closed));
    assert_eq!((finished.code, &*finished.stderr), (Some(0), ""));
    assert!(shell.succeed("verify game.json").contains("9 turns agree"));
}
