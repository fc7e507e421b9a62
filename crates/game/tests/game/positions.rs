use generals_game::{Action, Game, Position, Release, Rules, Variant};
use generals_map::{Board, Seat, Tile};

const TEXT: &str =
    "version: 1\nturn: 60\nseat: a\nseats: 4\nrules: ffa 0.7\nsurrendered: b 2\nkills: a\naG9 bG5 cG3 aC1\n";

fn read(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn a_position_prints_as_it_was_read_and_is_a_board_too() {
    assert_eq!(read(TEXT).to_string(), TEXT);
    assert_eq!(TEXT.parse::<Board>().unwrap(), read(TEXT).board);
    assert_eq!(read("KILLS: a,\nturn: 60\nSurrendered: b  2\nRules: FFA\nseats: 4\naG9 bG5 cG3 aC1"), read(TEXT));
}

#[test]
fn its_game_keeps_the_countdowns_and_kills() {
    let mut game = read(TEXT).game();
    assert!(!game.is_alive(Seat::B) && game.scores()[Seat::A].has_kill);
    let mut step = || {
        game.step(&[Action::Pass]);
        game.board()[Tile::new(0, 1)].to_string()
    };
    assert_eq!([step(), step()], ["bG5", "C6"]);
}

#[test]
fn every_preset_has_a_name_and_a_raised_cap_is_kept() {
    let variants = ["competition", "castles", "ffa-3", "ffa", "2v2"].map(|name| name.parse::<Variant>().unwrap());
    for variant in variants {
        let league = [Release::V0_3, Release::V0_7].map(|release| variant.rules(release));
        for rules in league.into_iter().chain([5, 11, 19].map(|version| Rules::generals_io_at(version).unwrap())) {
            let game = Game::new(rules, variant.generate(Release::V0_7, 1));
            let read_back = |cap: u32| {
                let position = Position::new(game.board().clone(), rules.with_max_turns(cap), game.scores().clone());
                read(&position.to_string()).rules
            };
            assert_eq!([read_back(9), read_back(60_000)], [Some(rules), Some(rules.with_max_turns(60_000))]);
        }
    }
}

#[test]
fn a_header_that_makes_no_sense_is_refused_on_its_line() {
    for (header, cause) in [
        ("rules: chess", "a variant and a release"),
        ("rules: ffa-8", "rules for this number of seats"),
        ("max-turns: many", "a whole number"),
        ("surrendered: b", "each with the turns"),
        ("surrendered: c 5", "seats in the game"),
        ("kills: 1", "seats in the game"),
    ] {
        let message = format!("\n{header}\naG1 bG1").parse::<Position>().unwrap_err().to_string();
        assert!(message.starts_with("line 2: ") && message.contains(cause), "{message}");
    }
}
