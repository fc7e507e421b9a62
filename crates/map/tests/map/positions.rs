//! Text positions.

use generals_map::{Board, Cell, MAX_ARMY, MAX_SEATS, MapMatrix, Seat, Size, Teams, Terrain};
use generals_testkit::arbitrary::{self, seeded};
use generals_testkit::position;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const PRINTED: &str = "\
version: 1
turn: 120
seat: b
teams: a b a
aG3 a15 M   ^
.   7   C40 bC12
?   c0  bG1 cG2
";

/// Never edit the fixture: it stands for the files that users have saved.
#[test]
fn a_stored_position_of_version_1_opens_whole() {
    use Terrain::{Castle, Fog, General, Mountain, Obstacle, Plain};

    let board = position(include_str!("../fixtures/position-v1.txt"));
    let [a, b, c, p] = [0, 1, 2, 15].map(Seat::new);
    let rows = [
        [(General, a, 3), (Plain, a, 15), (Mountain, None, 0), (Obstacle, None, 0)],
        [(Plain, None, 0), (Plain, None, 7), (Castle, None, 40), (Castle, b, 12)],
        [(Fog, None, 0), (Plain, c, 0), (General, b, 1), (General, p, 1_000_000_000)],
    ];
    let cells = rows.as_flattened().iter().map(|&(terrain, owner, army)| Cell::new(terrain, owner, army));
    assert_eq!(Some(board.cells()), MapMatrix::from_vec(Size::new(3, 4).unwrap(), cells.collect()).as_ref());
    assert_eq!((board.turn(), board.viewer()), (120, Seat::B));
    assert_eq!(Ok(*board.teams()), Teams::labelled(&[0, 1, 0, 1, 2, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9, 0]));
}

#[test]
fn a_position_prints_in_columns_under_its_headers() {
    assert_eq!(position(PRINTED).to_string(), PRINTED);
}

#[test]
fn headers_are_optional() {
    assert_eq!(position("aG1 ."), position("version: 1 \n turn: 0 \n seat: a \n seats: 2 \n aG1 ."));
    assert_eq!(position("d1").teams().seat_count(), 4);
}

#[test]
fn a_position_is_read_however_it_was_saved() {
    for saved in [
        format!("\u{feff}{}", PRINTED.replace('\n', "\r\n")),
        PRINTED.replace('\n', "\r"),
        PRINTED.replace('\n', "  # note: a comment\n\n  "),
        PRINTED.replace('\n', " \t\n"),
        PRINTED.replace(' ', "\t"),
        PRINTED.replace(' ', "\u{a0}"),
        PRINTED.replace("turn:", "Turn :"),
    ] {
        assert_eq!(saved.parse(), Ok(position(PRINTED)), "{saved:?}");
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let (too_wide, too_tall) = (". ".repeat(65), ".\n".repeat(1000));
    for (text, message) in [
        ("# nothing", "line 1: the position has no grid"),
        (". .\r\n\r\n. x5", r#"line 3: "x5" is not a tile; tiles look like . M ? ^ 7 C40 a5 aC12 aG3"#),
        (". .\n.", "line 2: this row has 1 tiles, but the first has 2"),
        ("a1000000001", r#"line 1: "a1000000001" is past the limit of 1000000000 army"#),
        (
            "trun: 5",
            r#"line 1: unknown header "trun"; the headers are version, turn, seat, seats, teams, rules, max-turns, surrendered and kills"#,
        ),
        ("turn: 1\nturn: 1", r#"line 2: the header "turn" stands twice"#),
        ("turn: -1", r#"line 1: "-1" is not a whole number"#),
        ("turn: 4294967296", r#"line 1: "4294967296" is not a number that fits in 32 bits"#),
        ("teams: x, y, x, y", r#"line 1: "x, y, x, y" is not labels of letters and digits with spaces between them"#),
        ("seat: q", r#"line 1: "q" is not a seat from a to p"#),
        ("version: 2\nswamps: 1", "line 1: this position has version 2, and the newest known here is 1"),
        ("seats: 17", "line 1: 17 seats are outside the limits of 2 to 16"),
        ("seats: 3\nteams: x y\n.\n.", "line 2: `teams` lists 2 seats, but `seats` says 3"),
        ("seats: 2\nc1\n.", "line 2: seat c is not among the game's 2 seats"),
        ("seat: d\nseats: 2\n.", "line 1: seat d is not among the game's 2 seats"),
        (&too_wide, "line 1: a board of 1 × 65 is outside the limits of 1 × 1 to 64 × 64"),
        (&too_tall, "line 65: a board of 65 × 1 is outside the limits of 1 × 1 to 64 × 64"),
    ] {
        assert_eq!(text.parse::<Board>().unwrap_err().to_string(), message);
    }
}

#[test]
fn a_tile_that_could_mean_two_things_is_refused() {
    for word in ["a", "aG", "C", "G5", "A5", "a-1", "a+1", "a1.5", "aM", "é1", "aé"] {
        assert!(word.parse::<Board>().is_err(), "{word}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_position_survives_a_round_trip(
        full in arbitrary::board(4..=7, 2..=MAX_SEATS, MAX_ARMY),
        labels in vec(0..20, MAX_SEATS),
        viewer in any::<Index>(),
    ) {
        let teams = Teams::labelled(&labels[..full.teams().seat_count()]).unwrap();
        let viewer = Seat::new(viewer.index(teams.seat_count())).unwrap();
        let mut board = Board::new(full.cells().clone(), teams, viewer).unwrap();
        board.set_turn(full.turn());
        prop_assert_eq!(&position(&board.to_string()), &board);
        board.hide_all_but(&board.land(viewer).sight(board.size()));
        prop_assert_eq!(position(&board.to_string()), board);
    }

    #[test]
    fn any_text_is_a_position_or_has_a_line_at_fault(
        pieces in vec(select(&["a", "p", "G", "C", "M", ".", "1", "99999999999", " ", "\n", ":", "#", "é", "seats: 2\n", "seat", "teams:"]), 0..12),
    ) {
        let text = pieces.concat();
        match text.parse::<Board>() {
            Ok(board) => prop_assert_eq!(position(&board.to_string()), board),
            Err(error) => prop_assert!((1..=text.lines().count().max(1)).contains(&error.line)),
        }
    }
}
