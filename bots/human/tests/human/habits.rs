//! What any command is expected to do.

use std::io::{self, PipeWriter, Write};

use generals_game::{Release, Variant};
use generals_map::Seat;

use crate::games::{AMPLE, new_game, open_seat};
use crate::{bare_human, human};

fn printed(args: &[&str]) -> String {
    let output = bare_human().args(args).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn closed_pipe() -> PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn help_ends_with_examples_whose_flags_exist() {
    let help = printed(&["--help"]);
    let (flags, examples) = help.split_once("Examples:\n").unwrap();
    assert!(examples.starts_with("  human") && examples.contains("--stdio"), "{help}");
    for flag in examples.split_whitespace().filter(|word| word.starts_with("--")) {
        assert!(flags.contains(flag), "{flag}");
    }
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(printed(&["--version"]), concat!("human ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn each_shell_gets_a_script_that_completes_flags_and_values() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(printed(&["--completions", shell]).contains("user-id-file"), "{shell}");
    }
    assert!(printed(&["--completions", "bash"]).contains("classic build_castles"));
}

#[test]
fn the_log_is_coloured_only_where_that_is_wanted() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let remote = open_seat(&new_game(Variant::Competition, Release::V0_7), Seat::A);
        let child = human().args(["--url", &remote.url()]).envs(variables.iter().copied()).spawn().unwrap();
        assert!(remote.wait_for_player(AMPLE));
        drop(remote);
        let log = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert!(log.contains("INFO"), "{log}");
        log.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    for args in [&["--stdio"][..], &["--completions", "bash"], &["--help"], &["--version"]] {
        let (first_turn, mut referee) = io::pipe().unwrap();
        referee.write_all(b"0 1 2\n0 1 1 1 1\n4 4\n1 2\n1 1\n").unwrap();
        drop(referee);
        let output = bare_human().args(args).stdin(first_turn).stdout(closed_pipe()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args:?}: {output:?}");
    }
}

#[test]
fn an_error_that_nobody_reads_keeps_its_exit_code() {
    assert_eq!(human().arg("--nonsense").stderr(closed_pipe()).output().unwrap().status.code(), Some(2));
}
