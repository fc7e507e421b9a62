//! `fit` and `eval`, and the causes of losses.

use serde_json::Value;

use crate::Shell;

const FIT: &str = "fit --games competition=6 --pool hunter raider --replays games --out weights.toml";

#[test]
fn fit_resumes_from_its_shards_and_writes_weights_that_eval_reads() {
    let shell = Shell::new();
    assert!(shell.run(&format!("{FIT} --shard 1/2")).stderr.contains("Played 3 new games"));
    assert_eq!(shell.read("weights.toml"), "");
    let finished = shell.run(FIT);
    assert!(finished.stderr.contains("Played 3 new games") && finished.stdout.contains("2 games held out"));
    let eval = "eval games/competition-0-0.json.gz --json";
    assert_ne!(shell.succeed(&format!("{eval} --weights weights.toml")), shell.succeed(eval));
}

#[test]
fn fit_replaces_no_file_of_another_kind() {
    let shell = Shell::new();
    shell.write("weights.toml", "my notes");
    shell.fail(FIT, 1, "weights.toml");
    assert_eq!(shell.read("weights.toml"), "my notes");
}

#[test]
#[ignore = "slow"]
fn a_fit_of_the_judge_goes_the_same_way_when_it_is_resumed() {
    let shell = Shell::new();
    let fit = |rest: &str| shell.succeed(&format!("fit judge --games competition=1 --effort 500 --pool hunter {rest}"));
    fit("--rounds 2 --out whole.toml");
    fit("--rounds 1 --out parts.toml");
    assert_ne!(shell.read("parts.toml"), shell.read("whole.toml"));
    fit("--rounds 2 --out parts.toml");
    assert_eq!(shell.read("parts.toml"), shell.read("whole.toml"));
    shell.succeed("play human:judge=whole.toml,style=greedy,explore=0.01 passive --max-turns 60");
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
