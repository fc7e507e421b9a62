//! Kills, defences and vetoes against exhaustive search with the real engine.

use generals_combat::{Combat, Defence, DefenceKind};
use generals_game::{Action, Game};
use generals_map::{Budget, Direction, Move, Seat, Tile};
use generals_testkit::exhaustive::{Goal, Search, opponent};

use crate::ample;
use crate::samples::{crowded, sparse, stepped};

fn combat(game: &Game, horizon: u32) -> Combat<'_> {
    Combat::new(game.board(), game.rules()).horizon(horizon)
}

fn viewer(game: &Game) -> Seat {
    game.board().viewer()
}

fn target(game: &Game) -> Tile {
    game.board().general(opponent(viewer(game))).unwrap()
}

fn describe(game: &Game) -> String {
    format!("{:?}\n{}", game.rules().release, game.board())
}

/// How many of the things that exist were found.
#[derive(Debug, Default)]
struct Recall {
    found: u32,
    existing: u32,
}

impl Recall {
    fn count(&mut self, exists: bool, found: bool) {
        self.existing += u32::from(exists);
        self.found += u32::from(exists && found);
    }

    #[track_caller]
    fn assert_at_least(&self, percent: u32, of: &str) {
        println!("found {} of {} {of}", self.found, self.existing);
        assert!(self.existing >= 50 && self.found * 100 >= self.existing * percent, "{self:?}");
    }
}

#[test]
#[ignore = "slow"]
fn a_short_kill_is_called_forced_exactly_when_it_is() {
    let mut recall = Recall::default();
    for game in crowded(600) {
        let kill = combat(&game, 3).forced_kill(target(&game), &mut ample());
        let mut search = Search::new(viewer(&game), Goal::Kill);
        if let Some(kill) = &kill {
            assert!(search.is_forced_by(&game, kill.action(), kill.turns()), "{kill:?} on {}", describe(&game));
        }
        let fastest = (1..=3).find(|&turns| search.is_forced(&game, turns));
        recall.count(fastest.is_some(), fastest == kill.map(|kill| kill.turns()));
    }
    recall.assert_at_least(99, "forced kills of up to 3 turns");
}

#[test]
#[ignore = "takes half a minute"]
fn long_kills_are_forced_and_those_of_one_stack_are_found() {
    let mut recall = Recall::default();
    for game in sparse(500) {
        let kill = combat(&game, 5).forced_kill(target(&game), &mut Budget::unlimited());
        let exists = Search::new(viewer(&game), Goal::Kill).one_stack().is_forced(&game, 5);
        if let Some(kill) = kill.as_ref().filter(|kill| !exists || kill.turns() < 5) {
            let forced = Search::new(viewer(&game), Goal::Kill).is_forced_by(&game, kill.action(), kill.turns());
            assert!(forced, "{kill:?} on {}", describe(&game));
        }
        recall.count(exists, kill.is_some());
    }
    recall.assert_at_least(99, "one-stack forced kills of up to 5 turns");
}

#[test]
#[ignore = "slow"]
fn the_fastest_kill_takes_a_general_that_stands_still() {
    let mut kills = 0;
    for game in sparse(500).chain(crowded(500)) {
        let Some(kill) = combat(&game, 10).fastest_kill(target(&game), &mut ample()) else { continue };
        if kill.moves().count() == kill.turns() as usize {
            let end = kill.moves().fold(game.clone(), |game, mv| stepped(&game, mv.into(), Action::Pass));
            assert!(!end.is_alive(opponent(viewer(&game))), "{kill:?} on {}", describe(&game));
            kills += 1;
        }
    }
    assert!(kills > 300);
}

#[test]
#[ignore = "slow"]
fn a_proven_defence_survives_everything_and_is_found_when_one_exists() {
    let mut recall = Recall::default();
    for game in crowded(800) {
        let Some(defence) = combat(&game, 3).defence(&mut ample()) else { continue };
        let mut search = Search::new(viewer(&game), Goal::Survive);
        let proven = search.is_forced_by(&game, defence.action(), defence.proven_turns().clamp(1, 3));
        assert!(proven || defence.proven_turns() == 0, "{defence:?} on {}", describe(&game));
        recall.count(search.is_forced(&game, 3), search.is_forced_by(&game, defence.action(), 3));
    }
    recall.assert_at_least(99, "defences for 3 turns");
}

/// Whether the viewer survives `line` while the stack on `stack` walks any shortest route to its general.
fn survives_every_route(game: &Game, line: &[Action], stack: Tile) -> bool {
    let Some(home) = game.board().general(viewer(game)) else { return false };
    let (first, rest) = line.split_first().unwrap_or((&Action::Pass, &[]));
    game.board().distances_from([home]).nearer(stack).all(|next| {
        let after = stepped(game, *first, Move::between(stack, next).into());
        !after.board().is_enemy(next) && after.is_alive(viewer(game)) || survives_every_route(&after, rest, next)
    })
}

#[test]
#[ignore = "slow"]
fn a_line_that_holds_stops_every_shortest_route_after_its_slack() {
    let is_a_line = |defence: &Defence| {
        defence.holds()
            && defence.kind() != DefenceKind::CounterKill
            && (defence.proven_turns() == 0 || defence.slack() > 0)
    };
    let mut lines = 0;
    for game in sparse(3000).chain(crowded(1500)) {
        let Some(defence) = combat(&game, 10).defence(&mut Budget::new(40_000)).filter(is_a_line) else { continue };
        let waits = std::iter::repeat_n(Action::Pass, defence.slack() as usize);
        let line: Vec<Action> = waits.chain(defence.moves().iter().map(|&mv| mv.into())).collect();
        for stack in defence.threats().iter().flat_map(|threat| [threat.stack, threat.path.start()]) {
            assert!(survives_every_route(&game, &line, stack), "{defence:?} on {}", describe(&game));
        }
        lines += 1;
    }
    assert!(lines > 200, "{lines}");
}

#[test]
#[ignore = "slow"]
fn defences_against_one_distant_stack_are_found() {
    let mut recall = Recall::default();
    for game in sparse(200) {
        let Some(defence) = combat(&game, 5).defence(&mut ample()) else { continue };
        // Some of these can be survived only because the one stack may not stop to defend. They have no real defence.
        if !Search::new(viewer(&game), Goal::Survive).is_forced(&game, 4) {
            continue;
        }
        let mut search = Search::new(viewer(&game), Goal::Survive).one_stack();
        let found = search.is_forced_by(&game, defence.action(), 5);
        recall.count(found || search.is_forced(&game, 5), found);
    }
    recall.assert_at_least(99, "defences against one stack for 5 turns");
}

#[test]
#[ignore = "slow"]
fn the_guard_vetoes_what_loses_by_force_and_offers_what_does_not() {
    let mut recall = Recall::default();
    for game in crowded(250) {
        let mut search = Search::new(viewer(&game), Goal::Survive);
        let home = game.board().general(viewer(&game)).unwrap();
        for action in [Action::Pass, Move::new(home, Direction::Up).into(), Move::new(home, Direction::Right).into()] {
            let veto = combat(&game, 3).guard(action, &mut ample());
            if let Some(veto) = veto.filter(|veto| veto.proven && veto.turns <= 3) {
                assert!(!search.is_forced_by(&game, action, veto.turns), "{action:?} on {}", describe(&game));
                assert!(search.is_forced_by(&game, veto.replacement, veto.turns), "{veto:?} on {}", describe(&game));
            }
            recall.count(!search.is_forced_by(&game, action, 3) && search.is_forced(&game, 3), veto.is_some());
        }
    }
    recall.assert_at_least(99, "losing actions");
}
