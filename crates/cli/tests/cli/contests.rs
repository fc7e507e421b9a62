use std::process::Stdio;

use crate::Shell;

const MATCH: &str = "match rusher expander --games 12 --max-turns 150 --seed 5";

#[test]
fn shards_played_by_separate_workers_merge_into_the_whole_match() {
    let shell = Shell::new();
    let start = |part| {
        let mut worker = shell.command(&format!("{MATCH} --jobs 1 --shard {part}/3 --results part-{part}.jsonl"));
        worker.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for mut worker in [1, 2, 3].map(start) {
        assert!(worker.wait().unwrap().success());
    }
    let merged = shell.json("report part-3.jsonl part-1.jsonl part-2.jsonl part-1.jsonl");
    assert_eq!(merged["games"], 12);
    assert_eq!(merged["contests"][0], shell.json(MATCH));
}

#[test]
fn a_torn_last_line_is_dropped_with_a_warning() {
    let shell = Shell::new();
    // With one job the last line is the last game.
    let command = format!("{MATCH} --jobs 1 --results results.jsonl");
    let whole = shell.succeed(&command);
    let lines = shell.read("results.jsonl");
    shell.write("results.jsonl", &lines[..lines.len() - 40]);

    let resumed = shell.run(&command);
    assert_eq!(resumed.stdout, whole);
    assert!(resumed.stderr.contains("line 12: dropped this torn last line"), "{}", resumed.stderr);
    assert!(resumed.stderr.contains("Played 1 game "), "{}", resumed.stderr);
    shell.fail(&format!("{command} --league 0.3"), 1, r#"league is "0.7" there and "0.3" here"#);
}

#[test]
fn a_resumed_match_counts_the_games_on_both_sides_of_a_gap() {
    let shell = Shell::new();
    shell.succeed(&format!("{MATCH} --shard 1/3 --results results.jsonl"));
    let said = shell.run(&format!("{MATCH} --results results.jsonl")).stderr;
    assert!(said.starts_with("Resuming after 4 games.\nPlayed 8 games "), "{said}");
}

#[test]
fn a_report_points_to_a_turn_of_each_loss_that_can_be_shown() {
    let shell = Shell::new();
    shell.succeed("match passive rusher --games 2 --results results.jsonl --replays 'my losses' --keep losses");
    let report = shell.succeed("report results.jsonl 'my losses' --player passive");
    assert!(report.contains("passive: 2 games, 2 lost"), "{report}");
    let pointers: Vec<&str> = report.lines().filter_map(|line| line.trim().strip_prefix("generals ")).collect();
    assert_eq!(pointers.len(), 2, "{report}");
    assert!(pointers.iter().all(|pointer| shell.succeed(pointer).parse::<generals_map::Board>().is_ok()));
}

#[test]
fn a_report_gives_the_longest_idle_run_with_its_seed_and_turn() {
    let shell = Shell::new();
    shell.succeed("match passive passive --games 2 --max-turns 60 --results short.jsonl");
    shell.succeed("match passive passive --games 2 --jobs 1 --max-turns 75 --seed 1 --results long.jsonl");
    let seed =
        &serde_json::from_str::<serde_json::Value>(shell.read("long.jsonl").lines().next().unwrap()).unwrap()["seed"];
    for command in ["report short.jsonl long.jsonl", "report long.jsonl short.jsonl"] {
        let report = shell.succeed(command);
        assert!(report.contains(&format!("Longest idle run  25 turns: seed {seed}, seat a, turn 50\n")), "{report}");
        assert_eq!(shell.json(command)["profiles"]["passive"]["longest_idle"]["length"], 25);
    }
}

#[test]
fn a_tournament_ranks_its_players_and_labels_one_without_fog() {
    let table = Shell::new().succeed("tournament passive hunter:fog=off random --games 4 --max-turns 400");
    assert!(table.lines().nth(2).unwrap().starts_with("1  hunter:fog=off [no fog]"), "{table}");
}

#[cfg(unix)]
#[test]
fn a_killed_match_leaves_no_bot_behind_and_resumes() {
    use std::fs::{self, File};
    use std::io::Read;
    use std::process::Command;

    // It passes, but hangs in its fourth game for as long as there is an alarm to hold open.
    const BOT: &str = "
        echo >> starts
        [ -p alarm ] && [ $(wc -l < starts) -eq 4 ] && { sleep 600 & sleep 600; } > alarm
        read seat height width
        while read turn; do
            row=0; while [ $row -lt $((3 * height)) ]; do read line; row=$((row + 1)); done
            echo 1 0 0 0 0
        done";
    const MATCH: &str = "match 'stdio:sh bot.sh' random --games 6 --max-turns 8 --jobs 1 --no-deadline";

    let shell = Shell::new();
    shell.write("bot.sh", BOT);
    let alarm = shell.folder().join("alarm");
    assert!(Command::new("mkfifo").arg(&alarm).status().unwrap().success());
    let command = format!("{MATCH} --results results.jsonl");
    let mut arena = shell.command(&command).spawn().unwrap();
    let mut held_by_the_bot = File::open(&alarm).unwrap();
    shell.fail(&command, 1, "another run is writing to it");
    arena.kill().unwrap();
    arena.wait().unwrap();
    // The pipe ends only when the bot and its child have both died.
    assert_eq!(held_by_the_bot.read(&mut [0]).unwrap(), 0);
    assert_eq!(shell.read("results.jsonl").lines().count(), 3);

    fs::remove_file(alarm).unwrap();
    let resumed = shell.json(&command);
    assert_eq!(shell.read("starts").lines().count(), 4 + 3);
    assert_eq!(resumed, shell.json(MATCH));
}

#[test]
fn a_2v2_is_played_saved_verified_viewed_and_matched() {
    let shell = Shell::new();
    let summary = shell.succeed("play hunter passive --variant 2v2 --replay game.json");
    assert!(summary.contains("teams: a a c c") && summary.contains("hunter (team a and b) wins"), "{summary}");
    shell.succeed("verify game.json");
    shell.succeed("view game.json --out game.html");

    let mixed = shell.json("play human random hunter passive --variant 2v2 --max-turns 5");
    assert_eq!(mixed["players"], serde_json::json!(["human", "random", "hunter", "passive"]));
    let result = shell.json("match hunter passive --variant 2v2 --games 2 --chat-loss 50");
    assert_eq!([&result["wins"], &result["settings"]["chat_loss_percent"]], [2, 50]);
    shell.fail("play human random hunter --variant 2v2", 2, "2v2 takes 2 or 4 players, not 3");
    shell.fail("play --variant 2v2 --league 0.3", 2, "has no 2v2");
}

#[test]
fn a_match_plays_whole_sets_and_a_report_gives_no_score_without_one() {
    let shell = Shell::new();
    let finished = shell.run("match random passive --variant ffa-8 --games 3 --max-turns 9 --results all.jsonl");
    assert!(finished.stderr.contains("Rounded up to 8 games") && finished.stdout.contains(": 8 games of"));
    shell.write("one.jsonl", shell.read("all.jsonl").lines().next().unwrap());
    assert!(shell.succeed("report one.jsonl").contains("Score   unknown"));
    assert!(shell.json("report one.jsonl")["contests"][0]["paired_score"].is_null());
}

#[test]
#[ignore = "slow"]
fn a_match_in_a_field_is_tested_resumed_and_reported() {
    let shell = Shell::new();
    let command = "match expander passive --variant ffa --max-turns 40 --sprt 0,100 --results field.jsonl \
                   --field 'random, passive:fog=off,fog=on' --field passive";
    let text = shell.succeed(command);
    assert!(
        text.contains("in a field of random, passive:fog=off,fog=on, passive:") && text.contains("passed"),
        "{text}"
    );
    let json = shell.json(command);
    assert!(json["league_lead"]["low"].as_f64().unwrap() > 0.0 && json["opponent"]["league_score"].is_f64());
    assert_eq!(shell.json("report field.jsonl --sprt 0,100")["contests"][0]["sprt"]["decision"], "passed");
    shell.fail("match hunter rusher --field ,", 2, "a field takes 1 to 62 players, not 0");
}
