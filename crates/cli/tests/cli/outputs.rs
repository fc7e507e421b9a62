//! No command loses a file.

use crate::Shell;

const PLAY: &str = "play random random --max-turns 9";
const MATCH: &str = "match random random --games 2 --max-turns 9";
const TUNE: &str = "tune --against random --steps 1 --step-maps 1 --max-turns 3";

#[test]
fn a_file_of_another_kind_is_replaced_only_by_force() {
    for command in [format!("{PLAY} --replay"), format!("{MATCH} --results"), format!("{TUNE} --out")] {
        let shell = Shell::new();
        shell.write("mine", "version = 1 # by hand\n");
        shell.fail(&format!("{command} mine"), 1, "mine: ");
        assert_eq!(shell.read("mine"), "version = 1 # by hand\n");
        shell.succeed(&format!("{command} mine --force"));
        assert!(!shell.read("mine").contains("by hand"));
        shell.succeed(&format!("{command} mine"));
    }
}

#[test]
fn an_input_is_not_replaced() {
    let shell = Shell::new();
    shell.write("map.txt", "aG3 . bG1");
    shell.fail(&format!("{PLAY} --maps map.txt --replay ./map.txt"), 1, "it is also an input");
    shell.succeed(&format!("{TUNE} --out best.toml"));
    shell.fail(&format!("{TUNE} human:params=best.toml --out best.toml"), 1, "it is also an input");
}

#[test]
fn force_resumes_what_can_be_resumed_and_begins_the_rest_anew() {
    for command in [format!("{MATCH} --results file --force"), format!("{TUNE} --out file --force")] {
        let shell = Shell::new();
        let resumes = |seed: u32| {
            let finished = shell.run(&format!("{command} --seed {seed}"));
            assert_eq!(finished.code, Some(0), "{}", finished.stderr);
            finished.stderr.contains("Resuming")
        };
        assert_eq!([1, 1, 2, 2].map(resumes), [false, true, false, true]);
    }
}

#[test]
fn tuning_respects_a_lock_on_either_of_its_files() {
    for name in ["best.toml", "best.toml.state"] {
        let shell = Shell::new();
        let held = std::fs::File::create(shell.folder().join(name)).unwrap();
        held.lock().unwrap();
        shell.fail(&format!("{TUNE} --out best.toml"), 1, &format!("{name}: another run is writing to it"));
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_keeps_the_old_file_behind_a_link() {
    for (command, further) in [
        (format!("{PLAY} --replay"), "--seed 1"),
        ("match random random --max-turns 9 --results".to_owned(), "--games 102"),
    ] {
        let shell = Shell::new();
        std::os::unix::fs::symlink("target", shell.folder().join("link")).unwrap();
        shell.succeed(&format!("{command} link"));
        let old = shell.read("target");
        // A limit on the size of files stands in for a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {command} link {further}");
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_generals")]).current_dir(shell.folder());
        assert_eq!(crate::finish(&mut limited).code, Some(1));
        assert_eq!((shell.read("target"), shell.folder().read_dir().unwrap().count()), (old, 2));
    }
}
