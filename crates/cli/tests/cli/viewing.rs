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
    shell.fail("view game.json --out ./game.json", 1, "it is also an input");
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
