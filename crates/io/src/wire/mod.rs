//! The objects in generals.io's events, as both ends see them. Unknown fields are ignored, and most may be missing.
//! A field that only the server writes is never read, so a change in its form cannot spoil a message.

mod countdown;
pub(crate) mod map;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use self::countdown::Countdown;

/// The team number of those who only watch. Players have 1 to 16.
pub(crate) const SPECTATORS: u8 = 17;
/// What the web client puts before a line in the team's room.
pub(crate) const TEAM_PREFIX: &str = "[team] ";
/// The second part of the server's announcement of a capture.
pub(crate) const CAPTURED: &str = " captured ";
/// The length of a tick at speed 1.
pub(crate) const NORMAL_TICK: Duration = Duration::from_millis(500);

/// Where players wait for a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Room {
    Custom(String),
    Duel,
    Ffa,
}

/// A lobby's settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Options {
    pub(crate) game_speed: Option<f64>,
    pub(crate) modifiers: Option<Vec<Value>>,
}

impl Options {
    /// How long a tick lasts that would last `normal` at speed 1.
    pub(crate) fn tick(&self, normal: Duration) -> Duration {
        normal.div_f64(self.speed())
    }

    fn speed(&self) -> f64 {
        self.game_speed.unwrap_or(1.0).clamp(0.25, 4.0)
    }

    pub(crate) fn has_modifiers(&self) -> bool {
        is_any(self.modifiers.as_ref())
    }
}

/// The argument of `queue_update`. The lists are in the order of the lobby.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct QueueUpdate {
    pub(crate) num_players: Option<usize>,
    /// The voters, or from older servers their number.
    pub(crate) num_force: Value,
    pub(crate) lobby_index: Option<usize>,
    pub(crate) usernames: Value,
    pub(crate) teams: Option<Vec<Option<u8>>>,
    pub(crate) options: Option<Options>,
}

/// The argument of `game_start`. The lists of players are by seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Start {
    #[serde(rename = "playerIndex")]
    pub(crate) player_index: i64,
    pub(crate) usernames: Vec<Option<String>>,
    #[serde(rename = "playerColors")]
    pub(crate) player_colors: Option<Vec<Option<i64>>>,
    pub(crate) teams: Option<Vec<i64>>,
    pub(crate) replay_id: Option<String>,
    pub(crate) chat_room: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) team_chat_room: Option<String>,
    #[serde(skip_deserializing)]
    pub(crate) game_type: Option<String>,
    pub(crate) swamps: Option<Vec<Value>>,
    pub(crate) lights: Option<Vec<Value>>,
    pub(crate) options: Option<Options>,
}

/// The argument of `game_update`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Update {
    pub(crate) turn: u32,
    pub(crate) map_diff: Vec<i64>,
    pub(crate) cities_diff: Vec<i64>,
    pub(crate) deserts_diff: Option<Vec<i64>>,
    pub(crate) generals: Vec<Option<i64>>,
    /// In ranking order.
    pub(crate) scores: Vec<Standing>,
    #[serde(rename = "attackIndex")]
    pub(crate) attack_index: Option<u64>,
}

/// One seat's line of the scoreboard.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    #[serde(rename = "i")]
    pub(crate) seat: usize,
    pub(crate) total: i64,
    pub(crate) tiles: i64,
    pub(crate) dead: Option<bool>,
    #[serde(skip_deserializing)]
    pub(crate) color: Option<i64>,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub(crate) has_kill: Value,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub(crate) warn_afk: Value,
    /// The share of a [`Countdown`] that has passed. Idle players in teams have one too, while they live.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub(crate) neutralize_in: Value,
}

/// The second argument of a `chat_message` from the server. Its own announcements have no `username`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Chat {
    pub(crate) text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) username: Option<String>,
    #[serde(skip_deserializing)]
    pub(crate) prefix: Option<String>,
    pub(crate) player_color: Option<i64>,
    #[serde(skip_deserializing)]
    pub(crate) turn: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) multi_text: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) multi_colors: Option<Vec<Value>>,
}

/// Whether a list that may be missing has anything in it.
pub(crate) fn is_any<T>(list: Option<&Vec<T>>) -> bool {
    list.is_some_and(|list| !list.is_empty())
}
