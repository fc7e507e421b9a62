//! Every frame of a game, as its difference from the one before.

use generals_arena::eval::{Evaluator, Trace};
use generals_arena::evaluated_frames;
use generals_game::{Action, Reason, Release, Reply, Rules, Signal};
use generals_map::{Army, Board, Cell, Seat, SeatMap, Terrain};
use generals_replay::{Frame, Replay};
use serde::Serialize;

use super::ChatReader;
use super::events::{self, Event};
use super::swings::{self, Swing};
use crate::news::{is_limit, is_team_out};

/// The lists up to `totals` have an entry for each frame, but the last frame has no `replies` or `signals`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Film {
    turns: Vec<u32>,
    /// The tiles that growth alone does not account for. The first frame starts from empty land.
    changes: Vec<Vec<Change>>,
    replies: Vec<SeatMap<i64>>,
    signals: Vec<Vec<Sent>>,
    totals: SeatMap<Totals>,
    events: Vec<Event>,
    swings: Vec<Swing>,
    /// The lines that a text position adds to its board, with each frame at which they change.
    headers: Vec<(usize, String)>,
    /// The frame from which each seat sees the whole board, if there is one.
    spectates_from: SeatMap<Option<usize>>,
}

/// A seat with its line of chat and whether that is public, or with the index of the tile that it pinged.
#[derive(Serialize)]
#[serde(untagged)]
enum Sent {
    Chat(Seat, String, bool),
    Ping(Seat, usize),
}

/// A tile's index, terrain, owner (or −1) and army.
#[derive(Serialize)]
struct Change(usize, u8, i8, Army);

#[derive(Clone, Default, Serialize)]
struct Totals {
    land: Series,
    army: Series,
    castles: Series,
    /// The chance of winning, in thousandths.
    win: Series,
}

/// Numbers kept as their differences, which compress far better.
#[derive(Clone, Default, Serialize)]
#[serde(transparent)]
struct Series {
    differences: Vec<i64>,
    #[serde(skip)]
    last: i64,
}

impl Film {
    pub(super) fn of(replay: &Replay, read_chat: ChatReader) -> Self {
        let (size, teams) = (replay.start().size(), *replay.start().teams());
        let replies = replay.steps().iter().map(|step| step.replies().map(|&reply| code(reply, replay.start())));
        let sent = |signal: &Signal| match *signal {
            Signal::Chat { from, ref text, team_only } => {
                Some(Sent::Chat(from, read_chat(text, size).unwrap_or_else(|| text.clone()), !team_only))
            }
            Signal::Ping { from, tile } => Some(Sent::Ping(from, size.index(tile))),
            _ => None,
        };
        let mut film = Self {
            turns: Vec::new(),
            changes: Vec::new(),
            replies: replies.collect(),
            signals: replay.steps().iter().map(|step| step.signals().iter().filter_map(sent).collect()).collect(),
            totals: SeatMap::filled(&teams, Totals::default()),
            events: Vec::new(),
            swings: Vec::new(),
            headers: Vec::new(),
            spectates_from: SeatMap::filled(&teams, None),
        };
        let (mut previous, mut chances) = (None::<Frame>, SeatMap::filled(&teams, Vec::new()));
        for (index, (frame, trace)) in evaluated_frames(replay, 1, &mut Evaluator::default()).enumerate() {
            film.events.extend(previous.iter().flat_map(|before| events::between(before, &frame, index)));
            let mut expected = previous.map_or_else(|| Board::empty(size, teams), |before| before.board);
            expected.advance(frame.board.turn().saturating_sub(expected.turn()));
            film.add(&frame, &trace, &expected);
            film.add_headers(index, &frame);
            // A forfeit or the turn cap settles the chances too, but nothing on the board did.
            if index < replay.steps().len() || replay.ending().is_none_or(|it| it.reason == Reason::GeneralCapture) {
                chances.entries_mut().for_each(|(seat, chances)| chances.push(trace.chances().win(seat)));
            }
            for seat in teams.seats().filter(|&seat| spectates(seat, &frame, replay.rules())) {
                film.spectates_from[seat].get_or_insert(index);
            }
            previous = Some(frame);
        }
        if replay.ending().is_some_and(|ending| is_limit(ending.reason)) {
            film.events.retain(|event| !event.is_retirement_at(replay.steps().len()));
        }
        Self { swings: swings::largest(&chances), ..film }
    }

    fn add(&mut self, frame: &Frame, trace: &Trace, expected: &Board) {
        let cells = frame.board.cells().as_slice();
        let differing = cells.iter().zip(expected.cells().as_slice()).enumerate().filter(|(_, (is, was))| is != was);
        self.changes.push(differing.map(|(index, (&cell, _))| Change::new(index, cell)).collect());
        self.turns.push(frame.board.turn());

        let castles = cells.iter().filter(|cell| cell.terrain() == Terrain::Castle);
        let castle_owners: Vec<Seat> = castles.filter_map(|cell| cell.owner()).collect();
        let chances = trace.chances();
        for (seat, totals) in self.totals.entries_mut() {
            totals.land.push(frame.scores[seat].land.into());
            totals.army.push(frame.scores[seat].army);
            totals.castles.push(castle_owners.iter().filter(|&&owner| owner == seat).count() as i64);
            totals.win.push((chances.win(seat) * 1000.0).round() as i64);
        }
    }

    fn add_headers(&mut self, index: usize, frame: &Frame) {
        let headers = frame.position().headers();
        if self.headers.last().is_none_or(|(_, last)| *last != headers) {
            self.headers.push((index, headers));
        }
    }
}

impl Change {
    fn new(index: usize, cell: Cell) -> Self {
        Self(index, cell.terrain() as u8, cell.owner().map_or(-1, |seat| seat.index() as i8), cell.army())
    }
}

impl Series {
    fn push(&mut self, value: i64) {
        self.differences.push(value.saturating_sub(self.last));
        self.last = value;
    }
}

/// Whether [`Frame::seen_by`] hides nothing from `seat`.
fn spectates(seat: Seat, frame: &Frame, rules: &Rules) -> bool {
    rules.release != Release::V0_3 && is_team_out(seat, frame.board.teams(), &frame.scores)
}

/// A pass is −1, a miss −2 and quitting −3. Otherwise 16 × the tile, plus 8 to build, or the direction and 4 for half.
fn code(reply: Reply, board: &Board) -> i64 {
    let at = |tile| 16 * board.size().index(tile) as i64;
    match reply {
        Reply::Action(Action::Move(mv)) => at(mv.from) + mv.direction as i64 + 4 * i64::from(mv.half),
        Reply::Action(Action::Build(tile)) => at(tile) + 8,
        Reply::Action(Action::Pass) => -1,
        Reply::Quit => -3,
        _ => -2,
    }
}
