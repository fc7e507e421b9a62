//! What a person is told that the league's protocol has no words for. `page/types.d.ts` describes the same data.

use generals_game::{Game, Reason, Release, Reply, Score};
use generals_map::{Army, Board, Grids, Seat, SeatMap, Teams, Tile};
use generals_replay::Ending;
use serde::Serialize;

/// Who is out, who has traded generals, and who has stopped answering.
#[derive(Serialize)]
pub(crate) struct News {
    departures: Vec<Departure>,
    trades: Vec<Trade>,
    /// How many turns in a row each seat has missed.
    silences: SeatMap<u32>,
    #[serde(skip)]
    generals: SeatMap<Option<Tile>>,
}

#[derive(Serialize)]
struct Departure {
    seat: Seat,
    turn: u32,
    cause: Cause,
    /// Release 0.3 keeps the captor a secret.
    by: Option<Seat>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Cause {
    Captured,
    Inactive,
    Left,
}

#[derive(Serialize)]
struct Trade {
    seats: [Seat; 2],
    turn: u32,
}

/// A finished game, with nothing hidden.
#[derive(Serialize)]
pub(crate) struct Conclusion<'a> {
    ending: Option<Ending>,
    #[serde(flatten)]
    grids: Grids,
    land: SeatMap<u32>,
    army: SeatMap<Army>,
    kills: SeatMap<u32>,
    news: &'a News,
    /// Where to ask for another game.
    rematch: Option<String>,
}

impl News {
    pub(crate) fn new(start: &Board) -> Self {
        let silences = SeatMap::filled(start.teams(), 0);
        Self { departures: Vec::new(), trades: Vec::new(), silences, generals: generals_on(start) }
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
                let cause = match captor {
                    Some(_) => Cause::Captured,
                    None if reply != Reply::Quit && game.rules().inactivity_check => Cause::Inactive,
                    None => Cause::Left,
                };
                self.departures.push(Departure { seat, turn: game.turn(), cause, by });
            }
        }
        self.note_trades(game.board());
    }

    /// A general moves only in a trade.
    fn note_trades(&mut self, board: &Board) {
        let before = std::mem::replace(&mut self.generals, generals_on(board));
        for (seat, general) in self.generals.entries().filter(|(_, general)| general.is_some()) {
            let partner = before.entries().find(|&(other, held)| other > seat && held == general);
            self.trades.extend(partner.map(|(other, _)| Trade { seats: [seat, other], turn: board.turn() }));
        }
    }
}

impl<'a> Conclusion<'a> {
    pub(crate) fn of(game: &Game, news: &'a News, rematch: Option<String>) -> Self {
        Self {
            ending: game.outcome().map(Ending::from),
            grids: Grids::from(game.board()),
            land: game.scores().map(|score| score.land),
            army: game.scores().map(|score| score.army),
            kills: SeatMap::from_fn(game.board().teams(), |seat| game.kills(seat)),
            news,
            rematch,
        }
    }
}

fn generals_on(board: &Board) -> SeatMap<Option<Tile>> {
    SeatMap::from_fn(board.teams(), |seat| board.general(seat))
}

/// Whether a game that ended so was stopped undecided.
pub(crate) fn is_limit(reason: Reason) -> bool {
    matches!(reason, Reason::TurnLimit | Reason::IdleLimit)
}

/// Whether `seat` and all of its allies are out.
pub(crate) fn is_team_out(seat: Seat, teams: &Teams, scores: &SeatMap<Score>) -> bool {
    scores.entries().all(|(other, score)| score.eliminated || !teams.together(other, seat))
}
