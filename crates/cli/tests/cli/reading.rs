//! How commands read what they are given: by content, from pipes, and with a word on anything amiss.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::{Finished, Shell};

const MAP: &str = r#"{"type_grid": [[4, 1, 4]], "owner_grid": [[1, 0, 2]], "army_grid": [[1, 0, 1]], "problems": [{"root": [0, 0], "turns": 1}]}"#;
const SITE_GAME: &str = r#"{"version": 18, "mapWidth": 3, "mapHeight": 1, "usernames": ["\u001b[31mAnn\nx", "Bo"],
    "generals": [0, 2], "afks": [{"index": 1, "turn": 5}]}"#;

impl Shell {
    fn copy_fixture(&self, fixture: &str, name: &str) {
        self.write(name, "");
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../replay/tests/fixtures");
        fs::copy(fixtures.join(fixture), self.folder().join(name)).unwrap();
    }

    /// What the command prints when the file `input` is piped into it.
    #[track_caller]
    fn piped(&self, input: &str, line: &str) -> String {
        let mut child = self.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(&fs::read(self.folder().join(input)).unwrap()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{line}");
        String::from_utf8(output.stdout).unwrap()
    }
}

fn pretty(json_lines: &str) -> String {
    let values: Vec<String> =
        json_lines.lines().map(|line| format!("{:#}\n", line.parse::<Value>().unwrap())).collect();
    values.concat()
}

#[test]
fn every_command_takes_every_format_whatever_its_name() {
    let shell = Shell::new();
    shell.copy_fixture("hosted/ffa-8-surrenders-v3.replay", "hosted.json");
    shell.copy_fixture("forfeit.json.gz", "league.gior");
    shell.write("site.replay", SITE_GAME);
    for file in ["hosted.json", "league.gior", "site.replay"] {
        for command in ["show --seat a", "verify", "report", "view --explain a --by hunter --out page.html"] {
            let Finished { code, stderr, .. } = shell.run(&format!("{command} {file}"));
            assert_eq!((code, &*stderr), (Some(0), ""), "{command} {file}");
        }
    }
    shell.fail("verify league.gior --league 0.9", 2, "0.3");
}

#[test]
fn a_report_takes_a_folders_games_by_content_and_names_the_rest() {
    let shell = Shell::new();
    shell.copy_fixture("hosted/castles.replay", "games/replay");
    shell.copy_fixture("forfeit.json.gz", "games/B.JSON.GZ");
    shell.write("games/site.txt", SITE_GAME);
    shell.write("games/index.json", r#"{"entries": []}"#);
    shell.write("games/empty.jsonl", "");
    shell.write("games/older/game.json", SITE_GAME);
    shell.write("games/swamp.gioreplay", &SITE_GAME.replace(r#""afks""#, r#""swamps""#));
    let Finished { stdout, stderr, .. } = shell.run("report games --json");
    assert_eq!(stdout.parse::<Value>().unwrap()["games"], 3);
    let left_out = [
        "empty.jsonl: it holds no game",
        "index.json: this JSON is not a replay, as it names no format",
        "older: it is a folder",
        "swamp.gioreplay: this game has what the engine lacks: swamps",
    ];
    assert_eq!(stderr.lines().collect::<Vec<_>>(), left_out.map(|line| format!("Left out games/{line}")));
    shell.fail("report games/index.json", 1, "not a replay");
}

#[test]
fn a_replay_whose_checksum_differs_is_shown_with_a_warning() {
    let shell = Shell::new();
    shell.succeed("play hunter rusher --max-turns 20 --replay game.json");
    let mut replay: Value = shell.read("game.json").parse().unwrap();
    replay["turns"][9]["checksum"] = 0.into();
    shell.write("changed.json", &replay.to_string());
    for command in ["show", "report", "view --out page.html"] {
        let Finished { code, stderr, .. } = shell.run(&format!("{command} changed.json"));
        assert_eq!(code, Some(0));
        assert!(stderr.starts_with("warning: changed.json: turn 10 differs"), "{command}: {stderr}");
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_gives_what_its_file_gives() {
    let shell = Shell::new();
    shell.succeed("match hunter rusher --games 2 -j1 --max-turns 20 --results results.gz");
    shell.copy_fixture("hosted/ffa-8.replay", "hosted");
    shell.write("position", "aG3 . bG1");
    shell.write("maps", MAP);
    for (file, command) in [
        ("results.gz", "report"),
        ("hosted", "show"),
        ("position", "play hunter hunter --json --maps"),
        ("maps", "play hunter hunter --json --maps"),
    ] {
        assert_eq!(shell.piped(file, &format!("{command} /dev/stdin")), shell.succeed(&format!("{command} {file}")));
    }
    assert!(shell.piped("hosted", "report /dev/stdin").contains("human-4: 1 game, 0 lost"));
}

#[test]
fn pretty_printed_json_gives_what_its_lines_give() {
    let shell = Shell::new();
    shell.succeed("match hunter rusher --games 2 -j1 --max-turns 20 --results results");
    shell.write("pretty", &pretty(&shell.read("results")));
    assert_eq!(shell.succeed("report pretty"), shell.succeed("report results"));

    shell.write("maps", &pretty(&[MAP, MAP].join("\n")));
    shell.succeed("play hunter hunter --max-turns 9 --maps maps");
    assert_eq!(shell.succeed("gather maps").lines().count(), 2);
    shell.write("typo", "\n{\n \"type_grid\": [[4, 1, 4]],\n \"owner_grid\": [[1, 0, two]]\n}");
    shell.fail("play --maps typo", 1, "typo: line 4: expected");
    shell.write("list", &format!("[\n {MAP}\n]"));
    shell.fail("play --maps list", 1, "line 1: this is a JSON list");
    shell.write("deep", &format!("{{\"id\": {}", "[".repeat(100)));
    shell.fail("gather deep", 1, "line 1: the JSON is nested past the limit of 100 levels");
}

#[test]
fn a_name_is_text_in_every_output_and_whole_in_json() {
    const NAME: &str = "a\u{9b}2J\u{202e}b\u{2066}\u{2028}\u{7f}";
    let shell = Shell::new();
    let game = serde_json::json!({
        "version": 19, "mapWidth": 3, "mapHeight": 1, "usernames": ["other", NAME], "cities": [], "cityArmies": [],
        "generals": [0, 2], "mountains": [], "moves": [], "afks": [{"index": 0, "turn": 9}],
    });
    shell.write("game", &game.to_string());
    for line in ["show game", "verify game", "eval game", "report game", "report game --json"] {
        let printed = shell.succeed(line);
        assert!(
            printed.contains("2J") && !printed.contains(['\u{9b}', '\u{202e}', '\u{2066}', '\u{2028}', '\u{7f}']),
            "{line}"
        );
    }
    assert_eq!(shell.json("report game")["profiles"][NAME]["games"], 1);
}

#[test]
#[cfg(unix)]
fn names_and_paths_are_printed_as_plain_text() {
    let shell = Shell::new();
    let name = "\u{1b}]0;title\u{7}\u{9b}2J\ngame";
    shell.write(&format!("folder/{name}"), SITE_GAME);
    shell.write(&format!("folder/{name}.txt"), "");
    let path = format!("'folder/{name}'");
    let lines = ["show", "show --turn 99", "verify", "report", "gather"].map(|command| format!("{command} {path}"));
    for line in lines.iter().map(String::as_str).chain(["report folder"]) {
        let Finished { stdout, stderr, .. } = shell.run(line);
        let printed = stdout + &stderr;
        assert!(!printed.contains(|letter: char| letter.is_control() && letter != '\n'), "{line}: {printed:?}");
        assert!(!printed.contains("\ngame") && !printed.contains("Ann\n"), "{line}: {printed:?}");
    }
}
