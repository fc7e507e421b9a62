//! Playing on from what `show` prints.

use std::path::Path;

use generals_game::{Position, Release, Rules, Variant};
use generals_replay::Replay;

use crate::Shell;

/// The game that `play` makes of a position, with `options`.
#[track_caller]
fn sequel(shell: &Shell, position: &str, options: &str) -> Replay {
    shell.write("position.txt", position);
    shell.succeed(&format!("play expander --maps position.txt --replay sequel.json {options}"));
    shell.succeed("verify sequel.json");
    Replay::load(&shell.folder().join("sequel.json")).unwrap()
}

#[test]
fn a_position_goes_on_under_its_games_rules_unless_others_are_chosen() {
    let shell = Shell::new();
    for (variant, release) in [("castles", "0.7"), ("competition", "0.3"), ("ffa-5", "0.7"), ("2v2", "0.7")] {
        shell
            .succeed(&format!("play expander --variant {variant} --league {release} --max-turns 9 --replay game.json"));
        let rules = variant.parse::<Variant>().unwrap().rules(release.parse().unwrap());
        let position = shell.succeed("show game.json --turn 8");
        assert_eq!(*sequel(&shell, &position, "--max-turns 20").rules(), rules.with_max_turns(20), "{position}");
    }
    let rules_with =
        |options: &str| *sequel(&shell, "rules: castles\nmax-turns: 2100\nturn: 1150\naG1 . bG1", options).rules();
    assert_eq!(rules_with("--variant castles"), Variant::Castles.rules(Release::V0_7).with_max_turns(2100));
    assert_eq!(rules_with("--variant competition"), Rules::default());
    assert_eq!(rules_with("--league 0.3"), Variant::Castles.rules(Release::V0_3));
}

#[test]
fn a_game_goes_on_after_seats_are_out_with_their_countdowns_and_kills() {
    let shell = Shell::new();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../replay/tests/fixtures/hosted/ffa-8-surrenders.replay");
    let original = Replay::load(&path).unwrap();
    for turn in [70, 130, 199] {
        let text = shell.succeed(&format!("show '{}' --turn {turn}", path.display()));
        let (frame, replay) = (original.frame_at(turn).unwrap(), sequel(&shell, &text, "--max-turns 220"));
        let start = replay.frames().next().unwrap();
        assert_eq!((&start.board, &start.scores), (&frame.board, &frame.scores), "{text}");
        assert_eq!(text.parse::<Position>().unwrap().rules, Some(original.rules().with_max_turns(50_002)));
    }
}

#[test]
fn a_seat_that_is_out_from_the_start_has_not_forfeited() {
    let shell = Shell::new();
    shell.write("position.txt", "aG50 . cG1");
    let result = shell.json("match hunter hunter --maps position.txt --games 3 --jobs 1 --max-turns 20");
    assert_eq!([&result["games"], &result["forfeits"], &result["opponent_forfeits"]], [3, 0, 0]);
}

#[test]
fn a_position_of_the_site_goes_on_with_more_seats_than_the_league_has() {
    let row: Vec<String> = ('a'..='l').map(|seat| format!("{seat}G1 .")).collect();
    let replay = sequel(&Shell::new(), &format!("rules: generals.io 5\n{}", row.join(" ")), "--max-turns 9");
    assert_eq!(Some(replay.rules().with_max_turns(50_002)), Rules::generals_io_at(5));
}

#[test]
fn what_is_no_start_is_refused_with_the_true_cause() {
    let shell = Shell::new();
    for (text, cause) in [
        ("aG1 . bG1\n\naG2 . bG2", "seat a has generals at (0, 0) and (1, 0); are these two boards in one?"),
        ("turn: 1\naG1 . bG1\nturn: 2\naG2 . bG2", "line 3: a second position begins here"),
        ("aG9 a1 aC2", "the game is over"),
        ("surrendered: b 9\naG1 . bG1", "the game is over"),
        ("aG1 ? ?", "take the position without a seat's view"),
        ("turn: 2000\naG1 . bG1", "raise --max-turns"),
    ] {
        shell.write("position.txt", text);
        shell.fail("play --maps position.txt", 1, cause);
    }
}
