use std::fs;
use std::net::TcpListener;

use crate::Shell;

fn names_in(shell: &Shell) -> Vec<String> {
    fs::read_dir(shell.folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn serve_keeps_every_game_under_a_name_of_its_own_and_draws_a_new_map_each_time() {
    let shell = Shell::new();
    let mut starts = [(); 4].map(|()| {
        let said = shell.succeed("serve hunter random --max-turns 3");
        let (_, name) = said.trim().split_once("A draw by turn limit on turn 3. Saved ").expect(&said);
        shell.succeed(&format!("show {name} --turn 0"))
    });
    assert_eq!(names_in(&shell).len(), 4);
    starts.sort();
    assert!(starts.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn serve_refuses_before_anybody_sits_down() {
    let (shell, taken) = (Shell::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    shell.write("notes.txt", "a week's work");
    shell.write("start.txt", "aG1 . bG1");
    shell.fail(&format!("serve remote random --port {port}"), 1, &format!("cannot listen on port {port}"));
    shell.fail("serve remote random --replay absent/game.json", 1, "absent/game.json");
    shell.fail("serve remote random --replay .", 1, "it is a folder");
    shell.fail("serve remote random --replay notes.txt", 1, "it is not one of our replays");
    shell.fail("serve remote random --maps start.txt --replay start.txt", 1, "it is also an input");
    shell.fail("serve remote remote remote", 2, "takes 2 players, not 3");
    assert_eq!((names_in(&shell).len(), shell.read("notes.txt").as_str()), (2, "a week's work"));
    shell.succeed("serve hunter random --max-turns 3 --replay notes.txt --force");
}

#[cfg(unix)]
mod signals {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Output};

    use super::{Shell, names_in};

    /// Sends its parent the signal `$1` on turn `$2`, and answers that turn only if there is a `$3`.
    const BOT: &str = r#"
        read _
        while read turn _ && read _ && read _ && read _; do
            if [ $turn = $2 ]; then kill -s $1 $PPID; fi
            if [ $turn != $2 ] || [ "$3" ]; then echo 1 0 0 0 0; fi
        done"#;

    /// Runs the server through `launcher`, against the bot with these `arguments`.
    fn serve(shell: &Shell, launcher: &str, arguments: &str) -> Output {
        shell.write("bot.sh", BOT);
        shell.write("start.txt", "aG1 . bG1");
        let mut command = Command::new(launcher);
        command.args([env!("CARGO_BIN_EXE_generals"), "serve", &format!("stdio:sh bot.sh {arguments}"), "passive"]);
        command.args("--maps start.txt --no-deadline --max-turns 200 --replay game.json".split(' '));
        command.current_dir(shell.folder()).output().unwrap()
    }

    #[test]
    fn serve_saves_the_turns_so_far_when_it_is_stopped() {
        // A test run under `nohup` cannot hang its children up.
        let hangs_up = !Command::new("sh").args(["-c", "kill -s HUP $$"]).status().unwrap().success();
        for (name, number) in [("INT", 2), ("TERM", 15)].into_iter().chain(hangs_up.then_some(("HUP", 1))) {
            let shell = Shell::new();
            let stopped = serve(&shell, "env", &format!("{name} 5"));
            assert_eq!(stopped.status.signal(), Some(number));
            assert!(stopped.stderr.ends_with(b"Unfinished. Saved game.json\n"));
            assert!(shell.succeed("verify game.json").contains("5 turns agree"));
        }
    }

    #[test]
    fn serve_leaves_no_file_when_it_is_stopped_before_a_turn_is_played() {
        let shell = Shell::new();
        assert_eq!(serve(&shell, "env", "TERM 0").status.signal(), Some(15));
        assert!(!names_in(&shell).contains(&"game.json".to_owned()));
    }

    #[test]
    fn serve_plays_on_under_nohup() {
        let shell = Shell::new();
        assert!(serve(&shell, "nohup", "HUP 5 answer").status.success());
        assert!(shell.succeed("verify game.json").contains("200 turns agree"));
    }
}
