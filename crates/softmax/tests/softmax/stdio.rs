//! The stdio protocol.

use generals_game::{Action, Agent, Game, GameInfo, MAX_TURNS, Observation, Release, Rules, Score, Turn};
use generals_map::{Direction, Move, Seat, Side, Teams, Tile};
use generals_softmax::stdio;
use generals_testkit::arbitrary::{board, seeded};
use generals_testkit::position;
use proptest::prelude::*;

const TURN: &str = "0 1 9 1 2\n4 4\n1 2\n9 2\n";

/// Records what it is told, and moves right except on turn 13.
#[derive(Default)]
struct Witness {
    games: Vec<GameInfo>,
    observations: Vec<Observation>,
    behind: Vec<bool>,
}

impl Agent for &mut Witness {
    fn start(&mut self, game: &GameInfo) {
        self.games.push(*game);
    }

    fn observe(&mut self, observation: &Observation) {
        self.observations.push(observation.clone());
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        assert_ne!(turn.observation().turn(), 13, "the agent has a bug");
        self.behind.push(turn.is_behind());
        Move::new(Tile::new(0, 0), Direction::Right).into()
    }
}

fn play(input: impl AsRef<[u8]>) -> Result<(Witness, String), String> {
    let (mut witness, mut output) = (Witness::default(), Vec::new());
    stdio::play(&mut witness, Release::V0_7, false, input.as_ref(), &mut output).map_err(|error| error.to_string())?;
    Ok((witness, String::from_utf8(output).unwrap()))
}

fn first_turn(game: &Game, seat: Seat) -> String {
    stdio::handshake(&game.info(seat)) + &stdio::observation(&game.observe(seat))
}

#[test]
fn writes_every_opponent_as_owner_2() {
    let game = Game::new(Rules::default(), position("aG3 bG5 c2 cG1 M"));
    assert_eq!(first_turn(&game, Seat::B), "1 1 5\n0 1 5 3 6\n4 4 1 0 5\n2 1 2 0 0\n3 5 2 0 0\n");
}

#[test]
fn reads_a_reply_as_strictly_as_the_league() {
    let game = Game::new(Rules::default(), position("aG3 bG5")).info(Seat::A);
    let left = Move::new(Tile::new(0, 1), Direction::Left).halved();
    assert_eq!(stdio::parse_reply(" 0 0\t1 2 1\r\n", &game).unwrap(), left.into());
    for (line, fault) in [
        ("", "five integers"),
        ("1 0 0 0", "five integers"),
        ("1 0 0 0 0 0", "five integers"),
        ("thinking...", "\"thinking...\""),
        ("1 0 2 0 0", "column is 2"),
        ("2 0 0 0 0", "cannot be built"),
    ] {
        let error = stdio::parse_reply(line, &game).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn answers_every_turn_and_passes_after_a_panic_or_elimination() {
    let at = |turn: &str| TURN.replacen('0', turn, 1);
    let (witness, output) =
        play(["0 1 2\n", TURN, &at("13"), &at("14"), &at("16"), "17 0 0 2 9\n0 0\n0 0\n0 0"].concat()).unwrap();
    assert_eq!(output, "0 0 0 3 0\n1 0 0 0 0\n0 0 0 3 0\n0 0 0 3 0\n1 0 0 0 0\n");
    assert_eq!(witness.behind, [false, false, true]);
    assert_eq!(witness.games.iter().map(|game| game.rules).collect::<Vec<_>>(), [Rules::default()]);
}

#[test]
fn a_free_for_all_has_two_seats_and_its_own_turn_cap() {
    let game = Game::new(Rules::default(), position("aG1 bG1 cG1 dG1"));
    let info = play(first_turn(&game, Seat::new(3).unwrap())).unwrap().0.games[0];
    assert_eq!((info.seat, info.teams), (Seat::B, Teams::DUEL));
    assert_eq!(info.rules, Rules::default().with_max_turns(MAX_TURNS));
}

#[test]
fn takes_any_spacing_and_an_input_that_ends_before_a_turn() {
    assert_eq!(play(format!("\n 0\t1 2\n\n{TURN}\n").replace('\n', " \r\n")).unwrap().1, "0 0 0 3 0\n");
    assert_eq!(play("").unwrap().1 + &play("0 1 2").unwrap().1, "");
}

#[test]
fn names_the_line_and_the_fault_in_bad_input() {
    let changed = |from: &str, to: &str| format!("0 1 2\n{}", TURN.replace(from, to)).into_bytes();
    for (input, fault) in [
        (b"hello".to_vec(), "line 1: expected 3 integers: seat height width"),
        (b"-1 1 2".to_vec(), "negative"),
        (vec![0xff], "not text"),
        (changed("0 1 9", "0 3 9"), "line 2: the totals"),
        (changed("4 4", "4"), "line 3: expected a row of 2"),
        (changed("4 4", "4 x"), "line 3: expected a row of 2"),
        (changed("4 4", "4 9"), "unknown terrain 9"),
        (changed("\n1 2", "\n1 3"), "not among the game's 2 seats"),
        (changed("9 2\n", ""), "ends within an observation"),
    ] {
        let error = play(input).err().unwrap();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn input_is_read_up_to_each_limit_and_refused_past_it() {
    let at_turn = |turn: &str| format!("0 1 2\n{}", TURN.replacen('0', turn, 1));
    for (within, past, limit) in [
        (" ".repeat(4 << 20), " ".repeat((4 << 20) + 1), "limit of 4 MiB"),
        ("0 64 64".to_owned(), "0 65 2".to_owned(), "64 × 64"),
        ("15 1 2".to_owned(), "16 1 2".to_owned(), "limit of 16 seats"),
        (at_turn("50002"), at_turn("50003"), "line 2: the turn is outside the limits of 0 to 50002"),
    ] {
        assert_eq!(play(within).err(), None);
        let error = play(past).err().unwrap();
        assert!(error.contains(limit), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_agent_sees_its_own_side_and_one_opponent(board in board(3..=8, 2..=8, 50)) {
        let game = Game::new(Rules::default(), board);
        for seat in game.board().teams().seats() {
            let (sent, seen) = (game.observe(seat), play(first_turn(&game, seat)).unwrap().0.observations.remove(0));
            let without_owners = |observation: &Observation| observation.board.cells().map(|cell| cell.with_owner(None));
            prop_assert_eq!(without_owners(&seen), without_owners(&sent));
            for side in [Side::Mine, Side::Enemy] {
                prop_assert_eq!(seen.board.tiles_of(side), sent.board.tiles_of(side));
            }
            let (army, land) = sent.opponents().fold((0, 0), |sum, (_, score)| (sum.0 + score.army, sum.1 + score.land));
            prop_assert_eq!(seen.opponents().map(|(_, &score)| score).collect::<Vec<_>>(), [Score::new(army, land)]);
            prop_assert_eq!((seen.turn(), seen.my_score()), (sent.turn(), sent.my_score()));
        }
    }
}
