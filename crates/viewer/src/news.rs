//! What a person is told that the league's protocol has no words for. `page/types.d.ts` describes the same data.

use generals_game::{Game, Reason, Release, Reply, Score};
use generals_map::{Army, Grids, Seat, SeatMap, Teams};
use generals_replay::Ending;
use serde::Serialize;

/// Who is out, and who has stopped answering.
#[derive(Serialize)]
pub(crate) struct News {
    departures: Vec<Departure>,
    /// How many turns in a row each seat has missed.
    silences: SeatMap<u32>,
}

#[derive(Serialize)]
struct Departure {
    seat: Seat,
    turn: u32,
    captured: bool,
    /// Release 0.3 keeps the captor a secret.
    by: Option<Seat>,
}

/// A finished game, with nothing hidden.
#[derive(Serialize)]
pub(crate) struct Conclusion<'a> {
    ending: Option<Ending>,
    #[serde(flatten)]
    grids: Grids,
    land: SeatMap<u32>,
    army: SeatMap<Army>,
    news: &'a News,
}

impl News {
    pub(crate) fn new(teams: &Teams) -> Self {
        Self { departures: Vec::new(), silences: SeatMap::filled(teams, 0) }
    }

    /// Takes in the turn of `game` that was just played with the `replies` of the seats that were alive.
    pub(crate) fn update(&mut self, game: &Game, replies: impl Iterator<Item = (Seat, Reply)>) {
        // At a limit the engine ranks the seats by putting them out, which is no departure.
        let is_stopped = game.outcome().is_some_and(|outcome| is_limit(outcome.reason));
        for (seat, reply) in replies {
            let is_silent = reply == Reply::Missed && game.is_alive(seat) && game.outcome().is_none();
            self.silences[seat] = if is_silent { self.silences[seat] + 1 } else { 0 };
            let captor = game.captures().iter().find(|capture| capture.victim == seat).map(|capture| capture.captor);
            if !game.is_alive(seat) && (captor.is_some() || !is_stopped) {
                let by = captor.filter(|_| game.rules().release != Release::V0_3);
                self.departures.push(Departure { seat, turn: game.turn(), captured: captor.is_some(), by });
            }
        }
    }
}

impl<'a> Conclusion<'a> {
    pub(crate) fn of(game: &Game, news: &'a News) -> Self {
        Self {
            ending: game.outcome().map(Ending::from),
            grids: Grids::from(game.board()),
            land: game.scores().map(|score| score.land),
            army: game.scores().map(|score| score.army),
            news,
        }
    }
}

/// Whether a game that ended so was stopped undecided.
pub(crate) fn is_limit(reason: Reason) -> bool {
    matches!(reason, Reason::TurnLimit | Reason::IdleLimit)
}

/// Whether `seat` and all of its allies are out.
pub(crate) fn is_team_out(seat: Seat, teams: &Teams, scores: &SeatMap<Score>) -> bool {
    scores.entries().all(|(other, score)| score.eliminated || !teams.together(other, seat))
}
