use generals_combat::Rates;
use generals_game::{Action, Game, Rules};
use generals_map::{Move, Seat, Tile, TileSet};
use generals_testkit::position;

use crate::{ample, combat};

const RAID: &str = "
    aG40  a1  a1  a1  a1  a1  a1  a1  b16  bG1
    M     M   M   M   M   M   a1  M   M    M
    M     M   M   M   M   M   a20 M   M    M
";

#[test]
fn the_damage_blocked_is_the_land_saved_in_the_engine() {
    let board = position(RAID);
    let options = combat(&board).interceptions(&TileSet::new(), &Rates::default(), &mut ample());
    assert!(options.len() == 2 && options[0].value_per_turn() > options[1].value_per_turn());
    let best = &options[0];
    let land_after = |line: &[Option<Move>]| {
        let mut game = Game::new(Rules::default(), board.clone());
        for (turn, raid) in best.predicted.moves().enumerate() {
            game.step(&[Action::from(line.get(turn).copied().flatten()), raid.into()]);
        }
        f64::from(game.scores()[Seat::A].land)
    };
    let after_waiting = |turns| std::iter::repeat_n(None, turns).chain(best.path.moves().map(Some)).collect::<Vec<_>>();
    assert_eq!((best.path.start(), best.slack, best.worst_turns), (Tile::new(2, 6), 1, Some(2)));
    for wait in [0, 1] {
        assert!(2.0 * (land_after(&after_waiting(wait)) - land_after(&[])) >= best.blocked);
    }
    assert!(best.blocked >= 10.0 && land_after(&after_waiting(2)) < land_after(&after_waiting(1)));
}

#[test]
fn reserved_stacks_stay() {
    let reserved = [Tile::new(0, 0), Tile::new(2, 6)].into_iter().collect();
    assert_eq!(combat(&position(RAID)).interceptions(&reserved, &Rates::default(), &mut ample()), []);
}

#[test]
fn a_raider_is_expected_to_go_for_the_castle() {
    let board = position("aC2 a1 b12 a1 a1 a1 aG9\nM M a15 M M M M");
    let options = combat(&board).interceptions(&TileSet::new(), &Rates::default(), &mut ample());
    assert_eq!((options[0].predicted.end(), options[0].path.end()), (Tile::new(0, 0), Tile::new(0, 2)));
}
