use generals_game::{Action, Game, Reason, Release, build_prices};
use generals_map::{Army, Grids, MapMatrix, Seat};
use generals_testkit::data::records;
use serde::Deserialize;

use super::records::{Frame, Receipts, seat_number};

#[derive(Deserialize)]
struct Step {
    id: u32,
    ruleset: String,
    before: Frame,
    actions: Vec<Action>,
    after: Frame,
    winner: i64,
    #[serde(flatten)]
    receipts: Receipts,
}

impl Step {
    fn game(&self, release: Release) -> Game {
        self.before.game(self.before.rules(release, &self.ruleset).with_max_turns(u32::MAX))
    }

    fn play(&self, game: &mut Game) -> String {
        let case = format!("case {}: {:?} on {:?}", self.id, self.actions, game.board());
        game.step(&self.actions);
        self.after.assert_matches(game, &case);
        self.receipts.assert_matches(game, &case);
        assert_eq!(seat_number(game.outcome().and_then(|outcome| outcome.winner)), self.winner, "{case}");
        case
    }
}

#[derive(Deserialize)]
struct RuleCase {
    #[serde(flatten)]
    step: Step,
    #[serde(default)]
    observations: Vec<Seen>,
}

#[derive(Deserialize)]
struct Seen {
    slot: Seat,
    type_grid: MapMatrix<u8>,
    visible_owner_grid: MapMatrix<u8>,
    army_grid: MapMatrix<Army>,
    build_cost_grid: Option<MapMatrix<Army>>,
}

fn check_rule_cases(release: Release) {
    for RuleCase { step, observations } in records(&format!("league/{release}/rule_cases.jsonl.gz")) {
        let mut game = step.game(release);
        let case = step.play(&mut game);
        for seen in observations {
            let board = game.observe(seen.slot).board;
            let recorded =
                Grids { type_grid: seen.type_grid, owner_grid: seen.visible_owner_grid, army_grid: seen.army_grid };
            assert_eq!(Grids::from(&board), recorded, "{:?} in {case}", seen.slot);
            assert_eq!(game.rules().building.then(|| build_prices(&board, seen.slot)), seen.build_cost_grid, "{case}");
        }
    }
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn reproduces_the_rule_cases_of_release_0_3() {
    check_rule_cases(Release::V0_3);
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn reproduces_the_rule_cases_of_release_0_7() {
    check_rule_cases(Release::V0_7);
}

#[derive(Deserialize)]
struct ForfeitCase {
    #[serde(flatten)]
    step: Step,
    forfeited: Vec<Seat>,
    after_forfeit: Frame,
    applied: bool,
    reason: Option<Reason>,
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn reproduces_the_forfeit_cases() {
    for case in records::<ForfeitCase>("league/0.3/forfeit_cases.jsonl") {
        let mut game = case.step.game(Release::V0_3);
        game.forfeit(&case.forfeited);
        case.after_forfeit.assert_matches(&game, &format!("case {}", case.step.id));
        assert_eq!(game.outcome().is_none(), case.applied, "case {}", case.step.id);
        let name = case.step.play(&mut game);
        assert_eq!(game.outcome().map(|outcome| outcome.reason), case.reason, "{name}");
    }
}
