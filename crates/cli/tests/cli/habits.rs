use std::io;

use crate::{Shell, finish};

#[test]
fn play_needs_no_arguments() {
    let summary = Shell::new().succeed("play --max-turns 60");
    assert!(summary.contains("human") && summary.contains("hunter"), "{summary}");
    assert!(summary.lines().last().unwrap().contains(" on turn "), "{summary}");
}

#[test]
fn the_last_player_takes_the_seats_that_are_left() {
    let game = Shell::new().json("play hunter random --variant ffa --max-turns 5");
    assert_eq!(game["players"], serde_json::json!(["hunter", "random", "random", "random"]));
}

/// The subcommands as the help lists them, so that a new one is tested without being named here.
fn subcommands(shell: &Shell) -> Vec<String> {
    let help = shell.succeed("--help");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let names: Vec<String> = names.map(str::to_owned).collect();
    assert!(names.len() > 10, "{help}");
    names
}

#[test]
fn every_command_has_help_with_examples() {
    let shell = Shell::new();
    for command in subcommands(&shell).into_iter().chain([String::new()]) {
        let help = shell.succeed(&format!("{command} --help"));
        assert!(help.contains(&format!("Examples:\n  generals {command}")), "{help}");
    }
}

#[test]
fn the_version_is_that_of_the_package() {
    assert_eq!(Shell::new().succeed("--version").trim(), concat!("generals ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_know_every_command_and_the_values_of_options() {
    let shell = Shell::new();
    let commands = subcommands(&shell);
    let script_for = |name: &str| shell.succeed(&format!("completions {name}"));
    let [bash, zsh, fish, elvish, powershell] = ["bash", "zsh", "fish", "elvish", "powershell"].map(script_for);
    for script in [&bash, &zsh, &fish, &elvish, &powershell] {
        assert!(commands.iter().all(|command| script.contains(command)) && script.contains("max-turns"), "{script}");
    }
    assert!([bash, zsh, fish].iter().all(|script| script.contains("ffa-5") && script.contains("mst-prune")));
}

#[test]
fn a_mistyped_name_is_answered_with_the_nearest() {
    let shell = Shell::new();
    for (line, suggestion) in [
        ("turnament human hunter", "'tournament'"),
        ("play --varaint ffa", "similar argument exists: '--variant'"),
        ("play --variant castels", "similar value exists: 'castles'"),
        ("gather problems.jsonl --algorithm stiener", "similar value exists: 'steiner'"),
        ("play huntr", r#"the nearest is "hunter""#),
        ("play human:efort=fast", r#"the nearest is "effort""#),
        ("serve persn", r#"the nearest is "person""#),
        ("serve huntr", r#"the nearest is "hunter""#),
    ] {
        shell.fail(line, 2, suggestion);
    }
}

#[test]
fn wrong_usage_exits_with_2_and_names_the_cause() {
    let shell = Shell::new();
    for (line, cause) in [
        ("play human:effort=lots", "fast, league or a whole number"),
        ("play human@HEAD:fog=off", "takes only effort=EFFORT and params=FILE"),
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
    let shell = Shell::new();
    for line in ["play random random --max-turns 1", "--help", "mach"] {
        let is_coloured = |variables: &[(&str, &str)]| {
            let finished = finish(shell.command(line).envs(variables.iter().copied()));
            (finished.stdout + &finished.stderr).contains('\x1b')
        };
        assert!(!is_coloured(&[]), "{line}");
        assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]), "{line}");
        assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), "{line}");
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit_that_still_saves_the_replay() {
    let shell = Shell::new();
    for line in [
        "play random random --max-turns 9 --replay game.json",
        "show game.json",
        "report game.json",
        "verify game.json",
        "completions bash",
        "--help",
    ] {
        let (_, closed) = io::pipe().unwrap();
        let finished = finish(shell.command(line).stdout(closed));
        assert_eq!((finished.code, &*finished.stderr), (Some(0), ""), "{line}");
    }
    assert!(shell.succeed("verify game.json").contains("9 turns agree"));
}
