//! `fit` and `eval`, and the causes of losses.

use serde_json::Value;

use crate::Shell;

const FIT: &str = "fit --games competition=2 --effort 300 --pool hunter --starts late.txt --check-every 9";

/// A shell with a position from which a game lasts 30 turns.
fn with_position() -> Shell {
    let shell = Shell::new();
    shell.write("late.txt", "turn: 120\nmax-turns: 150\naG9 a5 a2 . . b2 bG9\na2 a3 . . . b2 b4\n. . . . . . .");
    shell
}

#[test]
#[ignore = "slow"]
fn fit_resumes_from_its_shards_and_writes_versions_that_play_and_evaluate() {
    let shell = with_position();
    shell.succeed(&format!("{FIT} --shard 1/2"));
    assert_eq!(shell.read("judge.toml"), "");
    let first = shell.run(&format!("{FIT} --rounds 1"));
    assert!(first.stdout.contains("competition") && first.stderr.contains("No version has won"), "{}", first.stderr);
    assert_eq!(shell.read("judge.toml"), shell.read("judge.toml.run/versions/0.toml"));
    assert_eq!(shell.succeed(&format!("{FIT} --rounds 2 --json")).lines().count(), 2);

    let version = "judge.toml.run/versions/2.toml";
    shell.succeed(&format!(
        "play human:judge={version},style=greedy,explore=0.01 passive --max-turns 60 --replay g.json"
    ));
    assert_ne!(shell.succeed(&format!("eval g.json --json --weights {version}")), shell.succeed("eval g.json --json"));
    shell.fail(&format!("{FIT} --seed 1"), 1, "seed is 0 there and 1 here");
}

#[test]
fn fit_replaces_no_file_that_it_did_not_write() {
    let shell = with_position();
    let by_hand = "version = 1\nkind = 'judge'\n\n# Terms\n";
    for (text, cause) in [("my notes", "not a file of weights"), (by_hand, "did not write")] {
        shell.write("judge.toml", text);
        shell.fail(FIT, 1, cause);
        assert_eq!(shell.read("judge.toml"), text);
    }
    shell.fail(&format!("{FIT} --from judge.toml"), 1, "also an input");
    shell.fail(&format!("{FIT} --rounds 0"), 2, "--rounds");
}

#[test]
fn eval_gives_a_line_for_each_turn_and_the_terms_of_one() {
    let shell = Shell::new();
    shell.succeed("play hunter passive --variant ffa-3 --max-turns 100 --replay game.json");
    let lines: Vec<Value> = shell.succeed("eval game.json --json").lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(lines.len(), 101);
    assert!(lines[99]["turn"] == 99 && lines[99]["win"][0].as_f64() > Some(0.5) && lines[99]["score"][2].is_f64());
    assert!(shell.succeed("eval game.json --turn 90").contains("gather_25"));
    shell.fail("eval game.json --turn 101", 1, "only turns 0 to 100");

    shell.write("bad.toml", "version = 1\nkind = 'evaluation'\n[duel]\namry = [1, 1, 1, 1]");
    let stderr = shell.run("eval game.json --weights bad.toml").stderr;
    assert!(
        stderr.contains("bad.toml") && stderr.contains('4') && stderr.contains("unknown term \"amry\""),
        "{stderr}"
    );
}

#[test]
fn report_says_where_a_loss_turned_and_keeps_its_class() {
    let shell = Shell::new();
    shell.succeed("match hunter expander --variant ffa-3 --games 3 --results results.jsonl");
    let loss = shell.json("report results.jsonl")["profiles"]["expander"]["losses"][0].clone();
    let downfall = &loss["downfall"];
    assert!(loss["kind"].is_string() && downfall["percent"][0].as_u64() > downfall["percent"][1].as_u64(), "{loss}");
    assert!(downfall["exit"]["attackers"].as_u64() >= Some(1), "{loss}");
    assert!(shell.succeed("report results.jsonl").contains("killed by"));
}
