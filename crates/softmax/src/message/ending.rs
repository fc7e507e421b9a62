use generals_game::{Game, Outcome, Scoring};
use generals_map::{Army, Seat, SeatMap};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::social::{numbered_seat, seat_number};
use super::{Event, Mailbox, lenient};

/// The `final` message.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Final {
    /// How the game ended, unless the server's account of it cannot be read.
    pub result: Option<GameResult>,
    /// The seat's unread mail.
    pub mailbox: Mailbox,
    /// The latest announcements.
    pub events: Vec<Event>,
}

impl Final {
    /// The last message of `game`. It has no result if the game is not over.
    pub fn new(game: &Game, players: &SeatMap<String>) -> Self {
        let captures = game.captures().iter().map(|&capture| Event::capture(capture, players));
        let ending = game.outcome().map(|outcome| Event::ending(outcome.turns, outcome.winner, players));
        Self {
            result: game.outcome().map(|outcome| GameResult::new(game, outcome)),
            mailbox: Mailbox::default(),
            events: captures.chain(ending).collect(),
        }
    }
}

/// The league's account of a finished game. Lists are in seat order, and the last four are empty unless seats are placed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GameResult {
    /// Each seat's score, from −1 to 1.
    #[serde(serialize_with = "json::write_scores")]
    pub scores: Vec<f64>,
    /// The winner. `None` is a draw.
    #[serde(serialize_with = "json::write_seat", deserialize_with = "json::read_seat")]
    pub winner: Option<Seat>,
    /// The league's name for why the game ended, such as `general_capture`. Later releases may add names.
    pub reason: String,
    /// The last turn.
    pub turns: u32,
    /// Each seat's army at the end.
    pub army: Vec<Army>,
    /// Each seat's land at the end.
    pub land: Vec<u32>,
    /// The replies that each seat missed.
    pub timeouts: Vec<u32>,
    /// Each seat's place, from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub placements: Vec<u32>,
    /// The kills credited to each seat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kills: Vec<u32>,
    /// Who is credited with each seat's elimination.
    #[serde(serialize_with = "json::write_seats", deserialize_with = "json::read_seats")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub captured_by: Vec<Option<Seat>>,
    /// The eliminated seats, first out first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub elimination_order: Vec<Seat>,
}

impl GameResult {
    fn new(game: &Game, outcome: &Outcome) -> Self {
        let seats = game.board().teams().seats();
        let scoreboard = game.scores().values();
        let reason = serde_json::to_value(outcome.reason).unwrap_or_default();
        let unplaced = Self {
            scores: outcome.scores.values().to_vec(),
            winner: outcome.winner,
            reason: reason.as_str().unwrap_or_default().to_owned(),
            turns: outcome.turns,
            army: scoreboard.iter().map(|score| score.army).collect(),
            land: scoreboard.iter().map(|score| score.land).collect(),
            timeouts: seats.clone().map(|seat| game.misses(seat)).collect(),
            ..Self::default()
        };
        if game.rules().scoring != Scoring::Placement {
            return unplaced;
        }
        Self {
            placements: outcome.placements.values().to_vec(),
            kills: seats.map(|seat| outcome.kills(seat)).collect(),
            captured_by: outcome.captured_by.values().to_vec(),
            elimination_order: outcome.elimination_order.clone(),
            ..unplaced
        }
    }
}

/// The league writes −1 for nobody, and a 1v1 score as an integer.
mod json {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Seat, Value, numbered_seat, seat_number};

    pub(super) fn write_scores<S: Serializer>(scores: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
        let number = |&score: &f64| if score.fract() == 0.0 { Value::from(score as i64) } else { Value::from(score) };
        serializer.collect_seq(scores.iter().map(number))
    }

    #[expect(clippy::ref_option, clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference to the field")]
    pub(super) fn write_seat<S: Serializer>(seat: &Option<Seat>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(seat_number(*seat))
    }

    pub(super) fn write_seats<S: Serializer>(seats: &[Option<Seat>], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(seats.iter().copied().map(seat_number))
    }

    pub(super) fn read_seat<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Seat>, D::Error> {
        Ok(Option::deserialize(deserializer)?.and_then(numbered_seat))
    }

    pub(super) fn read_seats<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Option<Seat>>, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().map(numbered_seat).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct FinalJson {
    #[serde(default, deserialize_with = "lenient::or_default")]
    result: Option<GameResult>,
    #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Option::is_none")]
    mailbox: Option<Mailbox>,
    #[serde(default, deserialize_with = "lenient::readable", skip_serializing_if = "Option::is_none")]
    events: Option<Vec<Event>>,
}

impl FinalJson {
    pub(super) fn new(ending: &Final, current: bool) -> Self {
        let Final { result, mailbox, events } = ending.clone();
        Self { result, mailbox: current.then_some(mailbox), events: current.then_some(events) }
    }
}

impl From<FinalJson> for Final {
    fn from(FinalJson { result, mailbox, events }: FinalJson) -> Self {
        Self { result, mailbox: mailbox.unwrap_or_default(), events: events.unwrap_or_default() }
    }
}
