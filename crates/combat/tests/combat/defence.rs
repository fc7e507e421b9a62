use generals_combat::{Combat, DefenceKind};
use generals_game::{Action, Game, Release, Rules};
use generals_map::{Budget, Direction, Move, Tile};
use generals_testkit::position;

use crate::samples::{sparse, stepped};
use crate::{ample, combat};

#[test]
fn takes_the_cheapest_kind() {
    let kind = |text| combat(&position(text)).defence(&mut ample()).map(|defence| (defence.kind(), defence.holds()));
    assert_eq!(kind("a20 aG2 a1 a1 b15"), Some((DefenceKind::Gather, true)));
    assert_eq!(kind("aG2 a1 a1 a1 b15\nM M a20 M M"), Some((DefenceKind::Block, true)));
    assert_eq!(kind("aG2 a1 a1 b15 a20"), Some((DefenceKind::Chase, true)));
    assert_eq!(kind("b15 a1 a1 aG2 a1 a1 a1 a9 bG2"), Some((DefenceKind::CounterKill, true)));
    assert_eq!(kind("aG2 a1 b15"), Some((DefenceKind::Stay, false)));
    assert_eq!(kind("aG20 a1 b15"), None);
}

#[test]
fn says_how_long_it_can_wait_and_what_must_stay() {
    let defence = combat(&position("a3 a20 a1 aG2 a1 a4 a1 a1 a1 b30")).defence(&mut ample()).unwrap();
    assert_eq!((defence.moves().len(), defence.slack()), (2, 4));
    assert_eq!(defence.pinned(), &[1, 3, 5].map(|col| Tile::new(0, col)).into_iter().collect());
}

#[test]
fn a_spent_budget_does_not_make_it_urgent() {
    let board = position("a3 a20 a1 aG2 a1 a4 a1 a1 a1 b30");
    let defence = combat(&board).defence(&mut Budget::new(0)).unwrap();
    assert_eq!((defence.holds(), defence.slack()), (true, 4));
}

#[test]
fn when_nothing_comes_in_time_it_still_sets_out() {
    let defence = combat(&position("a30 a1 a1 a1 aG2 a1 b15")).defence(&mut ample()).unwrap();
    assert_eq!((defence.holds(), defence.moves().len()), (false, 4));
}

#[test]
#[ignore = "slow"]
fn asked_again_each_turn_it_keeps_holding_and_never_undoes_a_move() {
    let mut games = 0;
    for mut game in sparse(1200) {
        let ask = |game: &Game, planned: &[Move]| {
            Combat::new(game.board(), game.rules()).defence_continuing(planned, &mut Budget::new(40_000))
        };
        let Some(mut defence) = ask(&game, &[]).filter(|defence| defence.holds() && defence.moves().len() > 1) else {
            continue;
        };
        games += 1;
        while let Some(mv) = defence.action().as_move() {
            let attack = defence.threats()[0].path.moves().next();
            game = stepped(&game, mv.into(), attack.into());
            assert!(game.is_alive(game.board().viewer()), "{defence:?}\n{}", game.board());
            let next = ask(&game, &defence.moves()[1..]).filter(|_| game.outcome().is_none());
            let Some(next) = next.filter(|next| next.threats()[0].arrival <= defence.threats()[0].arrival) else {
                break;
            };
            let undoes =
                next.kind() != DefenceKind::Chase && next.action().as_move() == Move::between(mv.to(), mv.from);
            assert!(!undoes, "{defence:?}\n{next:?}\n{}", game.board());
            defence = next;
        }
    }
    assert!(games > 50, "{games}");
}

#[test]
fn the_guard_halves_a_move_that_would_lose_to_a_distant_stack() {
    let board = position("b20 a1 a1 a1 a1 a1 aG30 C28");
    let whole = Move::new(Tile::new(0, 6), Direction::Right);
    let veto = combat(&board).guard(whole.into(), &mut ample()).unwrap();
    assert_eq!((veto.replacement, veto.turns, veto.proven), (whole.halved().into(), 6, false));
    assert_eq!(combat(&board).guard(veto.replacement, &mut ample()), None);
}

#[test]
fn the_guard_stops_a_build_that_spends_the_defenders() {
    let board = position("aG2 a60 b45");
    let combat = Combat::new(&board, &Rules::league(Release::V0_7, 2, true));
    assert!(combat.guard(Action::Build(Tile::new(0, 1)), &mut ample()).is_some());
    assert_eq!(combat.guard(Action::Pass, &mut ample()), None);
}

#[test]
fn two_stacks_that_fail_alone_are_a_pincer_if_they_would_win_together() {
    let pincer = |text| combat(&position(text)).pincer(&mut ample()).map(|it| (it.turns, it.short_by, it.holds));
    assert_eq!(combat(&position("b20 a1 aG25 a1 b20")).defence(&mut ample()), None);
    assert_eq!(pincer("b20 a1 aG25 a1 b20"), Some((4, 8, false)));
    assert_eq!(pincer("b20 a1 aG25 a1 b20 \n M M a30 M M"), Some((4, 8, true)));
    assert_eq!(pincer("b20 a1 aG35 a1 b20"), None);
    assert_eq!(pincer("aG25 a1 a1 b20 \n M M b20 M"), Some((4, 8, false)), "the second joins the first's way");
}
