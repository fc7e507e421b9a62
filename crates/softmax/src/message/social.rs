//! What release 0.7 sends besides the game: events, chat, mail and ratings.

use generals_game::Capture;
use generals_map::{Seat, SeatMap};
use serde::{Deserialize, Serialize};

/// The number that stands for everybody where a seat is expected.
const EVERYBODY: i64 = -2;
/// The number that stands for nobody where a seat is expected.
const NOBODY: i64 = -1;

/// The league's number for `seat`.
pub(super) fn seat_number(seat: Option<Seat>) -> i64 {
    seat.map_or(NOBODY, |seat| seat.index() as i64)
}

/// The seat that the league's `number` stands for, if any.
pub(super) fn numbered_seat(number: i64) -> Option<Seat> {
    Seat::new(number.try_into().ok()?)
}

/// An announcement to every seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The turn that the step produced.
    #[serde(rename = "tick")]
    pub turn: u32,
    /// `capture`, `victory` or `draw`, so far.
    pub kind: String,
    /// The seat of the captor or the winner, or −1.
    pub player: i64,
    /// The seat of the victim, or −2.
    pub target: i64,
    /// The same for people to read.
    #[serde(default, deserialize_with = "super::lenient::or_default")]
    pub text: String,
}

impl Event {
    pub(super) fn capture(Capture { turn, captor, victim }: Capture, players: &SeatMap<String>) -> Self {
        let news = format!("{} captured {}.", name(players, captor), name(players, victim));
        Self { target: seat_number(Some(victim)), ..Self::new(turn, "capture", Some(captor), &news) }
    }

    pub(super) fn ending(turn: u32, winner: Option<Seat>, players: &SeatMap<String>) -> Self {
        match winner {
            Some(seat) => Self::new(turn, "victory", winner, &format!("{} wins!", name(players, seat))),
            None => Self::new(turn, "draw", None, "Draw."),
        }
    }

    fn new(turn: u32, kind: &str, player: Option<Seat>, news: &str) -> Self {
        let text = format!("[Game] {news} (tick {turn})");
        Self { turn, kind: kind.to_owned(), player: seat_number(player), target: EVERYBODY, text }
    }

    pub(super) fn as_capture(&self) -> Option<Capture> {
        let (captor, victim) = (numbered_seat(self.player)?, numbered_seat(self.target)?);
        (self.kind == "capture").then_some(Capture { turn: self.turn, captor, victim })
    }
}

fn name(players: &SeatMap<String>, seat: Seat) -> &str {
    players.get(seat).map_or("", String::as_str)
}

/// A line of public chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chat {
    /// The turn on which it appeared.
    #[serde(rename = "tick")]
    pub turn: u32,
    /// Who wrote it.
    #[serde(rename = "player")]
    pub seat: Seat,
    /// What they wrote.
    pub text: String,
}

/// A seat's unread mail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mailbox {
    /// The `id` of the last entry discarded, or −3.
    pub last_id: i64,
    /// The entries, oldest first.
    pub messages: Vec<Mail>,
}

impl Default for Mailbox {
    fn default() -> Self {
        Self { last_id: -3, messages: Vec::new() }
    }
}

/// An entry of a [`Mailbox`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mail {
    /// The sender's seat, or −2 for public chat and notices.
    pub id: i64,
    /// What it says.
    pub text: String,
}

/// The standing of the players in their league.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ratings {
    /// The league's name.
    pub league: String,
    /// What the scores measure.
    pub label: String,
    /// The ratings. A seat may be missing.
    pub players: Vec<Rating>,
}

/// One seat's entry in the [`Ratings`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The seat.
    #[serde(rename = "slot")]
    pub seat: Seat,
    /// Its rating, if it has one.
    pub score: Option<f64>,
}

/// The `player_ratings` field, which release 0.7 writes even when it is null.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct RatingsJson(pub(super) Option<Ratings>);
