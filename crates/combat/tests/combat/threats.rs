use generals_combat::{Combat, HiddenStack, ThreatKind};
use generals_game::Action;
use generals_map::{Seat, Tile};
use generals_testkit::position;

use crate::samples::{crowded, sparse, stepped};
use crate::{ample, combat};

#[test]
fn lists_every_stack_and_kind_most_urgent_first() {
    let board = position(
        "
        b20  a1   a1  aG6  a1  a1  a1  b30
        M    M    M   a1   M   M   M   M
        b9   aC2  a9  a1   b5  M   M   M
        ",
    );
    let threats = combat(&board).threats(&mut ample());
    let of = |kind| threats.iter().filter(|threat| threat.kind == kind).map(|threat| threat.army).collect::<Vec<_>>();
    assert_eq!(of(ThreatKind::Kill), [20, 30]);
    assert!(of(ThreatKind::Vision).contains(&5));
    assert_eq!(of(ThreatKind::Castle)[0], 9);
    assert!(threats.is_sorted_by_key(|threat| (threat.kind, threat.arrival)));
}

#[test]
fn a_second_army_behind_the_first_is_a_threat_of_its_own() {
    let threats = combat(&position("aG2 a1 b10 b1 b40")).kill_threats(&mut ample());
    assert_eq!(threats.iter().map(|threat| (threat.army, threat.arrival)).collect::<Vec<_>>(), [(10, 2), (40, 4)]);
}

#[test]
fn a_hidden_stack_is_one_threat_from_its_worst_place() {
    let board = position("aG3 a1 . ? ? ?");
    let hidden = [HiddenStack::new(Seat::B, 20, (3..6).map(|col| Tile::new(0, col)).collect())];
    assert!(combat(&board).kill_threats(&mut ample()).is_empty());
    let threats = combat(&board).hidden(&hidden).kill_threats(&mut ample());
    assert_eq!(
        threats.iter().map(|threat| (threat.stack, threat.hidden)).collect::<Vec<_>>(),
        [(Tile::new(0, 3), true)]
    );
}

#[test]
fn an_ally_is_no_threat_and_every_enemy_is() {
    let board = position("teams: 0 0 1 1\nb20 aG2 c20\nM d20 M");
    let seats: Vec<usize> =
        combat(&board).kill_threats(&mut ample()).iter().map(|threat| threat.seat.index()).collect();
    assert!(seats.len() == 2 && seats.contains(&2) && seats.contains(&3));
}

#[test]
#[ignore = "slow"]
fn the_first_threat_takes_its_target_in_the_engine_with_the_army_given() {
    let mut walked = 0;
    for game in sparse(600).chain(crowded(600)) {
        let threats = Combat::new(game.board(), game.rules()).kill_threats(&mut ample());
        let Some(threat) = threats.first() else { continue };
        let mut moves = threat.path.moves();
        let last = moves.next_back().unwrap();
        let before = moves.fold(game.clone(), |game, mv| stepped(&game, Action::Pass, mv.into()));
        assert_eq!(before.board().army(last.from) - 1 - before.board().army(last.to()), threat.short_by);
        assert_eq!(stepped(&before, Action::Pass, last.into()).outcome().map(|end| end.turns), Some(threat.arrival));
        walked += 1;
    }
    assert!(walked > 300);
}
