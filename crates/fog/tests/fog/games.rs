//! What must hold on every turn of whole games.

use generals_fog::{Belief, Tracker};
use generals_game::{Agent, Game, GameInfo, Observation, Release, Rules, Turn, Variant};
use generals_map::{Army, Board, Seat, Teams, Terrain};
use generals_sparring::Style;

fn play(variant: Variant, release: Release, seed: u64, turns: u32, mut watch: impl FnMut(&Game)) {
    let mut game = Game::new(variant.rules(release).with_max_turns(turns), variant.generate(release, seed));
    let styles = [Style::Hunter, Style::Economist, Style::Raider, Style::Builder].into_iter().cycle();
    let mut agents: Vec<_> =
        styles.skip(seed as usize).take(variant.seat_count()).map(|style| style.agent(seed)).collect();
    let mut agents: Vec<&mut dyn Agent> = agents.iter_mut().map(|agent| agent as _).collect();
    game.start(&mut agents);
    while game.outcome().is_none() && game.is_alive(Seat::A) {
        watch(&game);
        game.play_turn(&mut agents);
    }
}

fn assert_sound(belief: &Belief, truth: &Board) {
    for opponent in belief.opponents() {
        let context = format!("{:?} in\n{truth}", opponent.seat());
        let land = truth.land(opponent.seat());
        let mut generals = land.iter().filter(|&tile| truth[tile].terrain() == Terrain::General);
        assert!(generals.any(|tile| opponent.possible_generals().contains(tile)), "{context}");
        let largest = (land - *belief.visible()).iter().map(|tile| truth.army(tile)).max().unwrap_or(0);
        assert!(opponent.worst_stack() >= largest, "{} for {context}", opponent.worst_stack());
    }
}

fn assert_matches(board: &Board, observation: &Observation) {
    for (seat, score) in observation.opponents() {
        let land = board.land(seat);
        let army: Army = land.iter().map(|tile| board.army(tile)).sum();
        assert_eq!((army, land.len() as u32), (score.army, score.land), "{seat:?} in\n{board}");
        assert!(board.general(seat).is_some(), "{seat:?} in\n{board}");
    }
    for tile in &observation.board.tiles_where(|cell| cell.terrain().is_visible()) {
        assert_eq!(board[tile], observation.board[tile]);
    }
}

#[test]
fn bounds_hold_and_boards_match_the_scoreboard() {
    let variants = [Variant::Competition, Variant::Castles, Variant::ffa(4).unwrap()];
    for (seed, variant) in (0..6).zip(variants.into_iter().cycle()) {
        let mut tracker = None;
        play(variant, if seed < 3 { Release::V0_7 } else { Release::V0_3 }, seed, 400, |game| {
            let (tracker, observation) =
                (tracker.get_or_insert_with(|| Tracker::new(&game.info(Seat::A))), game.observe(Seat::A));
            tracker.observe(&observation);
            if game.turn() % 7 == 0 {
                assert_sound(tracker.belief(), game.board());
                assert_matches(tracker.belief().likely_board(), &observation);
                assert_matches(&tracker.belief().sample(game.turn().into()), &observation);
                for opponent in tracker.belief().opponents() {
                    let land = opponent.land_chances().view().sum();
                    assert!((land / opponent.score().land as f32 - 1.0).abs() < 0.01, "{land} for {opponent:?}");
                }
            }
        });
    }
}

#[test]
fn bounds_hold_when_observations_start_late_and_are_skipped() {
    for (seed, variant) in (0..4).zip([Variant::Competition, Variant::ffa(4).unwrap()].into_iter().cycle()) {
        let mut tracker = None;
        play(variant, Release::V0_7, seed, 400, |game| {
            if game.turn() >= 30 * seed as u32 && game.turn() % 11 > 2 {
                let tracker = tracker.get_or_insert_with(|| Tracker::new(&game.info(Seat::A)));
                tracker.observe(&game.observe(Seat::A));
                assert_sound(tracker.belief(), game.board());
            }
        });
    }
}

/// `board` with every opponent of seat `a` shown as seat `b`, as the stdio protocol shows it.
fn merged(board: &Board) -> Board {
    let cells = board.cells().map(|cell| cell.with_owner(cell.owner().map(|owner| owner.min(Seat::B))));
    let mut merged = Board::new(cells, Teams::DUEL, Seat::A).unwrap();
    merged.set_turn(board.turn());
    merged
}

#[test]
fn bounds_hold_when_several_opponents_show_as_one() {
    for seed in 0..2 {
        let mut tracker = None;
        play(Variant::ffa(4).unwrap(), Release::V0_7, seed, 500, |game| {
            let truth = merged(game.board());
            let mut observation = Observation::new(merged(&game.observe(Seat::A).board));
            observation.scores = Observation::new(truth.clone()).scores;
            let tracker = tracker.get_or_insert_with(|| Tracker::new(&GameInfo::new(Rules::default(), &truth)));
            tracker.observe(&observation);
            assert_sound(tracker.belief(), &truth);
            assert_matches(tracker.belief().likely_board(), &observation);
        });
    }
}

/// The debug form lists all that a tracker holds, so its commas count the values.
#[test]
#[ignore = "plays 50,000 turns"]
fn memory_does_not_grow_over_50_000_turns() {
    let mut game = Game::new(Rules::default().with_max_turns(50_002), Variant::Competition.generate(Release::V0_7, 1));
    let mut agents = [1, 2].map(|seed| Style::Random.agent(seed));
    let mut tracker = Tracker::new(&game.info(Seat::A));
    let mut sizes = Vec::new();
    while game.turn() <= 50_000 {
        tracker.observe(&game.observe(Seat::A));
        if game.turn().is_multiple_of(10_000) {
            sizes.push(format!("{tracker:?}").matches(',').count());
        }
        let actions = [Seat::A, Seat::B].map(|seat| {
            let observation = game.observe(seat);
            let action = agents[seat.index()].act(&mut Turn::new(&observation));
            // Nobody comes near a general, so that the game and the hunt go on.
            let other = game.board().general(if seat == Seat::A { Seat::B } else { Seat::A }).unwrap();
            action.as_move().filter(|mv| mv.to().manhattan(other) > 2).into()
        });
        game.step(&actions);
    }
    println!("values held at every 10,000th turn: {sizes:?}");
    assert!(sizes[5] * 10 <= sizes[2] * 11, "{sizes:?}");
}
