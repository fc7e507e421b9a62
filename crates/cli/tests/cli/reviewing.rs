use serde_json::json;

use crate::Shell;

/// A shell with `games/lost.json`, in which seat a passes beside a general that it could take.
fn with_a_loss() -> Shell {
    let shell = Shell::new();
    shell.write("games/start.txt", "turn: 100\naG1 . . b60 .\n. . . . .\na1 a1 a1 a30 bG9");
    shell.succeed("play passive hunter --maps games/start.txt --replay games/lost.json");
    shell
}

#[test]
fn review_names_the_mistake_and_report_points_to_the_same_turn() {
    let shell = with_a_loss();
    let mistake = &shell.json("review games/lost.json --seat a")["mistakes"][0];
    assert_eq!((&mistake["played"], &mistake["better"]), (&json!([1, 0, 0, 0, 0]), &json!([0, 2, 3, 3, 0])));
    assert!(mistake["cost"].as_f64() > Some(90.0));
    let turn = &mistake["turn"];
    let said = shell.succeed("review games/lost.json --player passive");
    assert!(said.contains(&format!("Turn {turn}, missed kill: ")) && said.contains("better (2, 3) right"), "{said}");
    let report = shell.succeed("report games/lost.json --review");
    assert!(report.contains(&format!("--turn {turn} --seat a  # missed kill")), "{report}");
}

#[test]
fn a_folder_gives_habits_and_names_what_it_leaves_out() {
    let shell = with_a_loss();
    let done = shell.run("review games --player passive --playouts 4");
    assert!(done.stdout.starts_with("1 mistake in 1 game\n") && done.stdout.contains("missed kill"), "{}", done.stdout);
    assert!(done.stderr.contains("Left out games/start.txt"), "{}", done.stderr);
    assert_eq!(shell.json("review games --seat a --playouts 4")["habits"][0]["kind"], "missed_kill");
    shell.fail("review games --player nobody", 1, "no player is called \"nobody\"");
}

#[test]
fn an_action_is_tried_as_typed_or_as_printed() {
    let shell = with_a_loss();
    for action in ["2,3 right half", "(2, 3) Right by half"] {
        let said = shell.succeed(&format!("review games/lost.json --seat a --turn 100 --try '{action}'"));
        assert!(said.starts_with("After (2, 3) right by half, the win chance is 100%"), "{said}");
    }
    shell.fail("review games/lost.json --seat a --turn 100 --try '2,3 north'", 2, "expected ROW,COLUMN");
    shell.fail("review games/lost.json --seat a --turn 100 --try '2,3 down'", 1, "cannot do that on turn 100");
    shell.fail("review games/lost.json --seat a --turn 7 --try pass", 1, "did not play turn 7");
    shell.fail("review games/lost.json --seat c", 1, "no seat c");
    shell.fail("review games/lost.json", 2, "--seat");
}
