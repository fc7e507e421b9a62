use generals_eval::{Chances, Evaluator, Position, Regime, Sightings};
use generals_game::{Game, Release, Rules, Variant};
use generals_map::{Board, Seat, Terrain, Tile};
use generals_sparring::Style;
use generals_testkit::{arbitrary, position};
use proptest::prelude::*;

fn chances(board: &Board, rules: &Rules) -> Chances {
    Evaluator::default().evaluate(&Position::new(board, rules))
}

/// Two equal halves on turn 200, with `ours` and `theirs` on the tile behind each general.
fn duel(ours: &str, theirs: &str) -> Board {
    let land = |seat: &str| format!("{seat}3 ").repeat(12);
    let (a, b) = (land("a"), land("b"));
    position(&format!("turn: 200 \n a2 a2 {a} {b} b2 b2 \n {ours} aG9 {a} {b} bG9 {theirs} \n a2 a2 {a} {b} b2 b2"))
}

fn chance_of_a(board: &Board) -> f32 {
    chances(board, &Rules::default()).win(Seat::A)
}

#[test]
fn a_mirrored_position_is_even() {
    assert!((chance_of_a(&duel("a12", "b12")) - 0.5).abs() < 1e-4);
}

#[test]
fn army_and_a_sheltered_castle_each_raise_the_chance() {
    assert!(chance_of_a(&duel("a29", "b9")) > 0.65);
    assert!(chance_of_a(&duel("aC9", "b9")) > 0.65);
}

#[test]
fn a_stack_at_the_gate_is_worth_more_than_one_at_home() {
    let at_home = duel("a60", "b60");
    let (mut at_the_gate, gate, home) = (at_home.clone(), Tile::new(1, 24), Tile::new(1, 0));
    (at_the_gate[gate], at_the_gate[home]) = (at_home[home], at_home[home].with_army(1));
    at_the_gate[Tile::new(1, 27)] = at_home[Tile::new(1, 27)].with_army(1);
    at_the_gate[Tile::new(0, 14)] = at_home[Tile::new(1, 27)];
    let mut sightings = Sightings::default();
    sightings.add(Seat::A, Seat::B);
    let rules = Rules::default();
    let chance =
        Evaluator::default().evaluate(&Position::new(&at_the_gate, &rules).with_sightings(sightings)).win(Seat::A);
    assert!(chance > 0.75, "{chance}");
}

#[test]
fn a_lead_counts_for_nothing_at_a_cap_that_is_a_draw() {
    assert!((chances(&duel("a90", "b9"), &Rules::default().with_max_turns(200)).win(Seat::A) - 0.5).abs() < 1e-4);
}

#[test]
fn allies_share_their_chance_even_when_one_is_out() {
    let board = position("teams: x x y y \n turn: 200 \n aG30 a9 . . c9 cG9 . dG9");
    let chances = chances(&board, &Variant::TwoVsTwo.rules(Release::V0_7));
    assert!(chances.win(Seat::A) > 0.0 && (chances.win(Seat::A) - chances.win(Seat::B)).abs() < f32::EPSILON);
}

#[test]
fn a_kill_raises_the_league_score_at_the_same_chance() {
    let rules = Rules::league(Release::V0_7, 4, false);
    let game = Game::new(rules, position("seats: 4 \n turn: 200 \n aG9 . . bG9 . . cG90"));
    let mut scores = game.scores().clone();
    scores[Seat::A].has_kill = true;
    // Only the network reads who has a kill.
    let mut tables = Evaluator::with_weights(Evaluator::default().weights().clone().without_networks()).unwrap();
    let [without, with] = [game.scores(), &scores].map(|it| tables.evaluate(&Position::of(&game).with_scores(it)));
    assert!(with.score(Seat::A) > without.score(Seat::A) + 0.05);
    assert!((with.win(Seat::A) - without.win(Seat::A)).abs() < f32::EPSILON);
    assert!((with.score(Seat::new(3).unwrap()) + 1.0).abs() < 1e-4);
}

#[test]
fn the_terms_of_a_trace_add_up_to_the_log_odds() {
    let (board, rules) = (duel("a29", "bC9"), Rules::default());
    let trace = Evaluator::default().trace(&Position::new(&board, &rules));
    let sum: f32 = trace.contributions(&trace.sides()[0]).map(|(_, adds)| adds).sum();
    let chance = trace.chances().win(Seat::A);
    assert!((2.0 * sum - (chance / (1.0 - chance)).ln()).abs() < 1e-3);
    assert_eq!(trace.regime(), Regime::Duel);
    assert!(trace.to_string().contains("gather_25"));
}

#[test]
fn an_evaluator_that_is_reused_agrees_with_a_fresh_one_and_ends_sure_of_the_winner() {
    let variant = Variant::ffa(3).unwrap();
    let mut game = Game::new(variant.rules(Release::V0_7), variant.generate(Release::V0_7, 1));
    let [mut a, mut b, mut c] = [Style::Hunter, Style::Builder, Style::Expander].map(|style| style.agent(0));
    let mut reused = Evaluator::default();
    game.start(&mut [&mut a, &mut b, &mut c]);
    while game.outcome().is_none() {
        game.play_turn(&mut [&mut a, &mut b, &mut c]);
        assert_eq!(reused.evaluate(&Position::of(&game)), Evaluator::default().evaluate(&Position::of(&game)));
    }
    let winner = game.outcome().unwrap().winner.unwrap();
    assert!(reused.evaluate(&Position::of(&game)).score(winner) > 0.999);
}

proptest! {
    #![proptest_config(arbitrary::seeded(256))]

    #[test]
    fn the_chances_of_the_sides_add_up_to_one_on_any_board(board in arbitrary::board(3..=9, 2..=8, 1_000_000_000)) {
        let teams = *board.teams();
        let chances = chances(&board, &Rules::league(Release::V0_7, teams.seat_count(), false));
        let total: f32 = teams.seats().filter(|&seat| teams.captain(seat) == seat).map(|seat| chances.win(seat)).sum();
        let is_played = !board.tiles_where(|cell| cell.terrain() == Terrain::General && cell.owner().is_some()).is_empty();
        prop_assert!((total - f32::from(is_played)).abs() < 1e-3, "{total}");
        prop_assert!(teams.seats().all(|seat| (-1.001..=1.001).contains(&chances.score(seat))));
    }
}
