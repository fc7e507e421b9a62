use std::net::TcpListener;

use crate::{Shell, finish};

fn shell_with_a_game() -> Shell {
    let shell = Shell::new();
    shell.succeed("play hunter random --max-turns 20 --replay game.json");
    shell
}

#[test]
fn view_names_the_page_when_no_browser_starts() {
    let shell = shell_with_a_game();
    let finished = finish(shell.command("view game.json").env("BROWSER", "./absent").env("TMPDIR", shell.folder()));
    assert_eq!(finished.code, Some(0));
    assert!(finished.stderr.contains("Could not start a browser"), "{}", finished.stderr);
    shell.succeed("view game.json --out game.html");
    assert!(shell.read("game.html").starts_with("<!doctype html>"));
    assert!(shell.read("game.html") == shell.read(finished.stdout.trim()));
}

#[test]
fn view_names_the_cause_of_a_refusal_and_writes_nothing() {
    let shell = shell_with_a_game();
    let game = shell.read("game.json");
    shell.write("cut.json", &game[..game.len() / 2]);
    shell.write("foreign.json", r#"{"format":"chess","version":1}"#);
    shell.fail("view cut.json --out page.html", 1, "cut.json: line 1: EOF while parsing");
    shell.fail("view foreign.json --out page.html", 1, r#"not "chess""#);
    shell.fail("view game.json --explain c --out page.html", 2, "no seat c");
    shell.fail("view game.json --out ./game.json", 1, "is the replay itself");
    assert_eq!((shell.read("page.html"), shell.read("game.json")), (String::new(), game));
}

#[test]
fn a_strangers_control_characters_never_reach_a_terminal() {
    let shell = shell_with_a_game();
    let (game, sets_the_title) = (shell.read("game.json"), r"\u001b]0;title\u0007");
    shell.write("name.json", &game.replace("hunter", sets_the_title));
    shell.write("rule.json", &game.replace("win_only", sets_the_title));
    for line in ["show name.json", "report name.json", "view rule.json"] {
        let finished = finish(shell.command(line).env("CLICOLOR_FORCE", "1"));
        let shown = finished.stdout + &finished.stderr;
        assert!(shown.contains("0;title") && !shown.contains("\x1b]") && !shown.contains('\x07'), "{line}: {shown:?}");
    }
}

#[test]
fn serve_saves_a_replay_and_draws_a_new_map_each_time() {
    let shell = Shell::new();
    let [first, second] = ["first.json", "second.json"].map(|name| {
        let said = shell.succeed(&format!("serve hunter random --max-turns 30 --replay {name}"));
        assert!(said.ends_with(&format!("A draw by turn limit on turn 30. Saved {name}\n")), "{said}");
        shell.succeed(&format!("show {name} --turn 0"))
    });
    assert_ne!(first, second);
}

#[cfg(unix)]
#[test]
fn serve_saves_the_turns_so_far_when_it_is_stopped() {
    use std::os::unix::process::ExitStatusExt;

    // The server's own child stops it on turn 5, and never answers that turn.
    const BOT: &str = "
        read _
        while read turn _ && read _ && read _ && read _; do
            if [ $turn = 5 ]; then kill -s $1 $PPID; else echo 1 0 0 0 0; fi
        done";

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let shell = Shell::new();
        shell.write("bot.sh", BOT);
        shell.write("start.txt", "aG1 . bG1");
        let line = format!("serve 'stdio:sh bot.sh {name}' passive --maps start.txt --no-deadline --replay game.json");
        let stopped = shell.command(&line).output().unwrap();
        assert_eq!(stopped.status.signal(), Some(number));
        assert!(stopped.stderr.ends_with(b"Unfinished. Saved game.json\n"));
        assert!(shell.succeed("verify game.json").contains("5 turns agree"));
    }
}

#[test]
fn serve_refuses_before_anybody_sits_down() {
    let (shell, taken) = (Shell::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    shell.fail(&format!("serve remote random --port {port}"), 1, &format!("cannot listen on port {port}"));
    shell.fail("serve remote random --replay absent/game.json", 1, "cannot save absent/game.json");
    shell.fail("serve remote remote remote", 2, "takes 2 players, not 3");
}
