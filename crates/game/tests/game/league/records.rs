//! The parts that the recorded files share.

use generals_game::{Game, Release, Rules};
use generals_map::{Army, Board, Grids, Seat, Teams};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Frame {
    turn: u32,
    #[serde(flatten)]
    grids: Grids,
    army: Vec<Army>,
    land: Vec<u32>,
    eliminated: Vec<bool>,
    kills: Option<Vec<u32>>,
    neutralize_in: Option<Vec<i64>>,
}

impl Frame {
    pub(super) fn rules(&self, release: Release, ruleset: &str) -> Rules {
        Rules::league(release, self.eliminated.len(), ruleset == "build_castles")
    }

    fn board(&self) -> Board {
        let mut board = self.grids.to_board(Teams::solo(self.eliminated.len()).unwrap(), Seat::A).unwrap();
        board.set_turn(self.turn);
        board
    }

    pub(super) fn game(&self, rules: Rules) -> Game {
        let mut game = Game::new(rules, self.board());
        for (seat, &turns) in game.board().teams().seats().zip(self.neutralize_in.iter().flatten()) {
            if let Ok(turns) = u32::try_from(turns) {
                assert!(game.surrender_with(seat, turns));
            }
        }
        game
    }

    #[track_caller]
    pub(super) fn assert_matches(&self, game: &Game, case: &str) {
        assert_eq!(game.board(), &self.board(), "{case}");
        assert_totals(game, &self.army, &self.land, case);
        assert_eq!(by_seat(game, |seat| !game.is_alive(seat)), self.eliminated, "{case}");
        if let Some(kills) = &self.kills {
            assert_eq!(&by_seat(game, |seat| game.kills(seat)), kills, "{case}");
        }
        if let Some(turns) = &self.neutralize_in {
            assert_eq!(&by_seat(game, |seat| game.scores()[seat].neutral_in.map_or(-1, i64::from)), turns, "{case}");
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Receipts {
    move_executed: Vec<Option<bool>>,
    build_executed: Vec<Option<bool>>,
}

impl Receipts {
    #[track_caller]
    pub(super) fn assert_matches(&self, game: &Game, case: &str) {
        assert_eq!(by_seat(game, |seat| game.receipt(seat).move_executed), self.move_executed, "{case}");
        assert_eq!(by_seat(game, |seat| game.receipt(seat).build_executed), self.build_executed, "{case}");
    }
}

#[track_caller]
pub(super) fn assert_totals(game: &Game, army: &[Army], land: &[u32], case: &str) {
    assert_eq!(by_seat(game, |seat| game.scores()[seat].army), army, "{case}");
    assert_eq!(by_seat(game, |seat| game.scores()[seat].land), land, "{case}");
}

pub(super) fn by_seat<T>(game: &Game, value_of: impl FnMut(Seat) -> T) -> Vec<T> {
    game.board().teams().seats().map(value_of).collect()
}

/// The league writes −1 for nobody.
pub(super) fn seat_number(seat: Option<Seat>) -> i64 {
    seat.map_or(-1, |seat| seat.index() as i64)
}
