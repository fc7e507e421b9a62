use generals_game::{Action, Game, Reason, Release};
use generals_map::{Army, Board, Grids, MapMatrix, Seat};
use generals_testkit::data::records;
use serde::Deserialize;

use super::records::{Frame, Receipts, assert_totals, by_seat, seat_number};

#[derive(Deserialize)]
struct Trace {
    ruleset: String,
    seed: u64,
    max_turns: u32,
    start: Frame,
    turns: Vec<Step>,
    #[serde(rename = "final")]
    end: Frame,
    result: Ending,
}

#[derive(Deserialize)]
struct Step {
    actions: Vec<Action>,
    #[serde(flatten)]
    receipts: Receipts,
    army: Vec<Army>,
    land: Vec<u32>,
    crc32: u32,
    #[serde(default)]
    surrendered: Vec<Seat>,
    eliminated: Option<Vec<bool>>,
}

#[derive(Deserialize)]
struct Ending {
    scores: Vec<f64>,
    winner: i64,
    reason: Reason,
    turns: u32,
    placements: Option<Vec<u32>>,
    kills: Option<Vec<u32>>,
    captured_by: Option<Vec<i64>>,
    elimination_order: Option<Vec<Seat>>,
}

impl Ending {
    fn assert_matches(&self, game: &Game, case: &str) {
        let outcome = game.outcome().expect(case);
        assert_eq!(
            (seat_number(outcome.winner), outcome.reason, outcome.turns),
            (self.winner, self.reason, self.turns)
        );
        assert!(
            outcome.scores.values().iter().zip(&self.scores).all(|(ours, theirs)| (ours - theirs).abs() < 1e-9),
            "{case}"
        );
        if let Some(placements) = &self.placements {
            assert_eq!(outcome.placements.values(), placements, "{case}");
            assert_eq!(Some(by_seat(game, |seat| outcome.kills(seat))), self.kills, "{case}");
            assert_eq!(Some(by_seat(game, |seat| seat_number(outcome.captured_by[seat]))), self.captured_by, "{case}");
            assert_eq!(Some(&outcome.elimination_order), self.elimination_order.as_ref(), "{case}");
        }
    }
}

fn checksum(board: &Board) -> u32 {
    fn joined<T: ToString>(grid: &MapMatrix<T>) -> String {
        grid.as_slice().iter().map(T::to_string).collect::<Vec<_>>().join(",")
    }
    let grids = Grids::from(board);
    crc32fast::hash(
        [joined(&grids.type_grid), joined(&grids.owner_grid), joined(&grids.army_grid)].join(";").as_bytes(),
    )
}

fn check_traces(release: Release) {
    for variant in ["competition", "castles", "ffa"] {
        for trace in records::<Trace>(&format!("league/{release}/traces/{variant}.jsonl.gz")) {
            let mut game = trace.start.game(trace.start.rules(release, &trace.ruleset).with_max_turns(trace.max_turns));
            let mut eliminated = by_seat(&game, |_| false);
            for step in trace.turns {
                let case = format!("seed {}, turn {}", trace.seed, game.turn());
                assert!(step.surrendered.iter().all(|&seat| game.surrender(seat)), "{case}");
                game.step(&step.actions);
                assert_eq!(checksum(game.board()), step.crc32, "{case}");
                assert_totals(&game, &step.army, &step.land, &case);
                step.receipts.assert_matches(&game, &case);
                if release == Release::V0_7 {
                    eliminated = step.eliminated.unwrap_or(eliminated);
                    assert_eq!(by_seat(&game, |seat| !game.is_alive(seat)), eliminated, "{case}");
                }
            }
            let case = format!("the end of seed {}", trace.seed);
            trace.end.assert_matches(&game, &case);
            trace.result.assert_matches(&game, &case);
        }
    }
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn reproduces_the_games_of_release_0_3() {
    check_traces(Release::V0_3);
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn reproduces_the_games_of_release_0_7() {
    check_traces(Release::V0_7);
}
