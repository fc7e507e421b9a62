//! `generals gather`.

use serde_json::{Value, json};

use crate::Shell;

/// A shell with `problems.jsonl`, whose one position is the row `aG1 a5 b2 a9`.
fn shell_with(problems: &Value) -> Shell {
    let position = json!({
        "id": 7,
        "type_grid": [[4, 1, 1, 1]],
        "owner_grid": [[1, 1, 2, 1]],
        "army_grid": [[1, 5, 2, 9]],
        "problems": problems,
    });
    let shell = Shell::new();
    shell.write("problems.jsonl", &position.to_string());
    shell
}

fn answers(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn keeps_to_our_own_tiles_unless_told_to_cross() {
    let shell = shell_with(&json!([{"root": [0, 0], "turns": 3}]));
    let own = &answers(&shell.succeed("gather problems.jsonl"))[0];
    assert_eq!([&own["id"], &own["army"], &own["moves"]], [&json!(7), &json!(4), &json!([[0, 0, 1, 2, 0]])]);
    assert_eq!(answers(&shell.succeed("gather problems.jsonl --cross --algorithm max_set"))[0]["army"], 9);
    assert!(shell.succeed("gather problems.jsonl --picture").contains("aG1*  a5←  b2   a9"));
}

#[test]
fn a_problem_without_an_answer_does_not_stop_the_rest() {
    let shell = shell_with(&json!([{"root": [3, 3], "turns": 1}, {"root": [0, 0], "turns": 1}]));
    let finished = shell.run("gather problems.jsonl");
    let armies: Vec<_> = answers(&finished.stdout).iter().map(|answer| answer["army"].as_i64()).collect();
    assert_eq!((finished.code, armies), (Some(1), vec![None, Some(4)]));
    assert!(finished.stderr.contains("line 1: (3, 3) is off the board"), "{}", finished.stderr);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let shell = shell_with(&json!([{"root": [0, 0]}]));
    shell.fail("gather problems.jsonl", 1, "line 1: missing field `turns`");
    shell.fail("gather problems.jsonl --algorithm best", 2, "mst-prune");
}
