//! From the game to one seat's updates.

use std::cmp::Reverse;

use generals_game::Game;
use generals_map::{Board, Cell, Seat, Teams, Terrain, TileSet};
use serde_json::json;

use crate::patch;
use crate::wire::{Countdown, Standing, Update, map};

/// What a seat has been shown so far.
#[derive(Debug)]
pub(crate) struct Screen {
    seat: Seat,
    map_blocks: u8,
    countdown: Countdown,
    map: Vec<i64>,
    castles: Vec<i64>,
    /// The generals' tiles that it has not seen as castles. Unlike the league, the site keeps them plain fog.
    homes: TileSet,
}

impl Screen {
    pub(crate) fn new(start: &Board, seat: Seat, map_blocks: u8, countdown: Countdown) -> Self {
        let homes = start.tiles_where(|cell| cell.terrain() == Terrain::General);
        Self { seat, map_blocks, countdown, map: Vec::new(), castles: Vec::new(), homes }
    }

    /// The next update, without `attackIndex`. The last of a game shows the whole board.
    pub(crate) fn update(&mut self, game: &Game) -> Update {
        let observation = game.observe(self.seat);
        let mut board = if game.outcome().is_some() { game.board().clone() } else { observation.board };
        let castles = board.tiles_where(|cell| cell.terrain() == Terrain::Castle);
        self.homes -= castles;
        for home in &(self.homes & board.tiles_where(|cell| !cell.terrain().is_visible())) {
            board[home] = Cell::EMPTY.fogged();
        }

        let (teams, index) = (board.teams(), |tile| board.size().index(tile) as i64);
        let standings = observation.scores.entries().map(|(seat, score)| Standing {
            seat: seat.index(),
            total: score.army,
            tiles: score.land.into(),
            dead: Some(score.eliminated),
            color: Some(colour(seat, teams)),
            has_kill: json!(score.has_kill.then_some(true)),
            warn_afk: json!((seat == self.seat && observation.inactivity_warning).then_some(true)),
            neutralize_in: json!(score.neutral_in.map(|turns| self.countdown.share_passed(turns))),
        });
        let mut scores: Vec<Standing> = standings.collect();
        scores.sort_by_key(|standing| (standing.dead, Reverse((standing.total, standing.tiles))));
        Update {
            turn: game.turn(),
            map_diff: replace(&mut self.map, map::write(&board, self.map_blocks)),
            cities_diff: replace(&mut self.castles, castles.iter().map(index).collect()),
            deserts_diff: Some(vec![0]),
            generals: teams.seats().map(|seat| Some(board.general(seat).map_or(-1, index))).collect(),
            scores,
            attack_index: None,
        }
    }
}

/// Every seat has the number of another as its colour, to expose a client that confuses the two.
pub(super) fn colour(seat: Seat, teams: &Teams) -> i64 {
    ((seat.index() + 1) % teams.seat_count()) as i64
}

fn replace(shown: &mut Vec<i64>, new: Vec<i64>) -> Vec<i64> {
    let patch = patch::diff(shown, &new);
    *shown = new;
    patch
}
