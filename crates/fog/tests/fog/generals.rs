use generals_fog::{Method, Model, Tracker};
use generals_game::{Action, Game, Release, Variant};
use generals_map::{Seat, TileSet};

use crate::table::{Table, at, go};

const CORRIDOR: &str = "aG1 . . . bG1 . . . . . . .";

fn after_a_launch(method: Method) -> Table {
    let mut table = Table::new(CORRIDOR);
    table.tracker = Tracker::with_method(&table.game.info(Seat::A), method);
    table.wait(20);
    table.walk(Seat::B, &[(0, 4), (0, 3), (0, 2), (0, 1)]);
    table
}

#[test]
fn the_time_since_the_launch_limits_the_distance() {
    for method in [Method::default(), Method::HeatMap] {
        let table = after_a_launch(method);
        assert_eq!(table.enemy().possible_generals(), TileSet::from_iter([2, 3, 4].map(|col| at(0, col))));
        let total = table.enemy().posterior().within(&table.enemy().possible_generals());
        assert!((total - 1.0).abs() < 1e-5, "{total}");
    }
}

#[test]
fn a_path_reveals_what_lies_beside_it() {
    let table = after_a_launch(Method::default());
    let posterior = table.enemy().posterior();
    let revealed = posterior.revealed_by([at(0, 1), at(0, 2)]);
    assert!((revealed + posterior.probability(at(0, 4)) - 1.0).abs() < 1e-5);
    assert!(posterior.within(&posterior.region(0.9)) >= 0.9);
}

#[test]
fn consecutive_seeds_draw_each_tile_as_often_as_it_is_likely() {
    let table = after_a_launch(Method::default());
    let posterior = table.enemy().posterior();
    for tile in &table.enemy().possible_generals() {
        let share = (0..2000).filter(|&seed| posterior.sample(seed) == Some(tile)).count() as f32 / 2000.0;
        assert!((share - posterior.probability(tile)).abs() < 0.04, "{share} on {tile}");
    }
}

#[test]
fn the_prior_narrows_league_maps_down_from_300_tiles() {
    for (release, most) in [(Release::V0_7, 60.0), (Release::V0_3, 100.0)] {
        let log_loss = |seed| {
            let game = Game::new(Variant::Competition.rules(release), Variant::Competition.generate(release, seed));
            let mut tracker = Tracker::new(&game.info(Seat::A));
            tracker.observe(&game.observe(Seat::A));
            let posterior = tracker.belief().opponent(Seat::B).unwrap().posterior();
            -posterior.probability(game.board().general(Seat::B).unwrap()).ln()
        };
        let tiles = ((0..30).map(log_loss).sum::<f32>() / 30.0).exp();
        assert!(tiles < most, "as uncertain as {tiles} equal tiles under {release}");
    }
}

#[test]
fn recovers_when_the_evidence_contradicts_itself() {
    let mut table = Table::new(CORRIDOR);
    table.wait(20);
    // No game leads here: the enemy stands in front of us, behind a wall of tiles that we see to be neutral.
    let impossible = Table::new("turn: 21\nb1 aG11 . . . bG9 . . . . . .");
    table.tracker.observe(&impossible.game.observe(Seat::A));
    assert!(table.enemy().possible_generals().contains(at(0, 5)));
}

#[test]
fn the_enemy_learns_where_we_are_from_what_it_sees() {
    let mut table = Table::new(". . . . aG1 . . . . bG1");
    table.wait(20);
    table.walk(Seat::A, &[(0, 4), (0, 5), (0, 6), (0, 7), (0, 8)]);
    let theirs = table.enemy().posterior_of_our_general();
    assert!(!table.enemy().has_seen_our_general());
    assert!(theirs.probability(at(0, 4)) > 0.0 && theirs.probability(at(0, 3)) == 0.0);

    table.walk(Seat::B, &[(0, 9), (0, 8)]);
    table.wait(40);
    table.walk(Seat::B, &[(0, 9), (0, 8), (0, 7), (0, 6), (0, 5)]);
    assert!(table.enemy().has_seen_our_general());
    assert_eq!(table.enemy().posterior_of_our_general().guess(), Some(at(0, 4)));
}

#[test]
fn a_model_takes_only_finite_weights_for_features_that_it_has() {
    let changed = Model::default().with_weight("spawn", 0.25).unwrap();
    assert!(changed.weights().any(|weight| weight == ("spawn", 0.25)));
    assert_eq!(changed.with_weight("spawn", f32::NAN), None);
    assert_eq!(changed.with_weight("luck", 1.0), None);
}

#[test]
fn each_possible_tile_has_features_until_the_general_is_seen() {
    let mut table = Table::new("aG9 . bG1 . .");
    let rows = table.enemy().features();
    assert_eq!(rows.iter().map(|&(tile, _)| tile).collect::<TileSet>(), table.enemy().possible_generals());
    assert!(rows.iter().all(|(_, features)| features.len() == Model::default().weights().count()));
    table.walk(Seat::A, &[(0, 0), (0, 1)]);
    assert_eq!(table.enemy().features(), []);
}

#[test]
fn two_fights_that_look_like_a_trade_do_not_move_the_guess() {
    let mut table = Table::new(
        "aG1 .   . . bG1 . . . . . . . . . . . c1 c1 c20 cG1
         M   C40 M M M   M M M M M M M M M M M M  M  C40 M",
    );
    table.wait(20);
    table.walk(Seat::B, &[(0, 4), (0, 3), (0, 2), (0, 1)]);
    table.play(&[Action::Pass, go((0, 1), (1, 1)).into(), go((0, 18), (1, 18)).into()]);
    assert!(table.enemy().possible_generals().contains(at(0, 19)));
    assert!(table.enemy().posterior().within(&TileSet::from_iter([2, 3, 4].map(|col| at(0, col)))) > 0.95);
}

#[test]
fn does_not_look_for_a_conqueror_beside_the_general_that_it_took() {
    let mut table = Table::new(&format!("aG1 {gap} cG1 b9 {gap} bG1 {gap}", gap = ". ".repeat(14)));
    let too_near: TileSet = (16..28).map(|col| at(0, col)).collect();
    assert!(table.enemy().posterior().within(&too_near) > 0.3);
    table.walk(Seat::B, &[(0, 16), (0, 15)]);
    assert!(table.enemy().posterior().within(&too_near) < 0.2, "{:?}", table.enemy().posterior());
    assert!(table.enemy().guess().is_some_and(|guess| guess.col() >= 29));
}
