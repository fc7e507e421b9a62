use std::process::Command;

use crate::{Shell, finish};

/// Commits a bot that says `word` and its arguments, then exits. The arena reports both.
fn commit(shell: &Shell, word: &str) {
    let source =
        format!(r#"fn main() {{ eprintln!("{word} {{:?}}", std::env::args().skip(2).collect::<Vec<_>>()); }}"#);
    shell.write("bots/human/src/main.rs", &source);
    shell.write("bots/human/Cargo.toml", "package = { name = 'human', edition = '2024' }\n[workspace]");
    let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    for arguments in [&["init"][..], &["add", "bots"], &["commit", "-m", word]] {
        let done = finish(Command::new("git").current_dir(shell.folder()).args(identity).args(arguments));
        assert_eq!(done.code, Some(0), "{}", done.stderr);
    }
}

#[test]
#[ignore = "needs git and cargo"]
fn each_commit_is_built_once_and_played_as_it_was() {
    let shell = Shell::new();
    commit(&shell, "older");
    commit(&shell, "newer");
    let first = shell.run("play human@HEAD human@HEAD~1:effort=league --json");
    let game: serde_json::Value = serde_json::from_str(&first.stdout).expect(&first.stderr);
    assert_eq!(game["faults"][0][0]["stderr"], r#"newer ["--effort=fast"]"#);
    assert_eq!(game["faults"][1][0]["stderr"], r#"older ["--effort=league"]"#);
    assert!(first.stderr.contains("Building") && !shell.run("play human@HEAD~1").stderr.contains("Building"));
    shell.fail("play human@nowhere", 1, r#""nowhere" is not a commit"#);
}
