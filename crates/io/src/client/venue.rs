//! Where to look for a game, and when to vote for its start.

use std::fmt;

use serde_json::json;

use super::UserId;
use crate::socket::Event;
use crate::wire::{Options, QueueUpdate, Room, SPECTATORS};

/// A lobby or a queue, and the line-up for which the client waits there before it votes to start.
///
/// ```
/// use generals_io::Venue;
///
/// let two_against_two = Venue::lobby("practice").with_team(1).with_players(4).with_team_size(2);
/// assert_eq!(two_against_two.to_string(), "the lobby practice");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Venue {
    room: Room,
    team: Option<u8>,
    players: usize,
    team_size: Option<usize>,
}

impl Venue {
    /// The custom lobby called `id`, which the server creates if it is new.
    pub fn lobby(id: impl Into<String>) -> Self {
        Self::new(Room::Custom(id.into()))
    }

    /// The 1v1 queue, which needs no vote.
    pub fn duel_queue() -> Self {
        Self::new(Room::Duel)
    }

    /// The free-for-all queue.
    pub fn ffa_queue() -> Self {
        Self::new(Room::Ffa)
    }

    fn new(room: Room) -> Self {
        Self { room, team: None, players: 2, team_size: None }
    }

    /// Takes the side `team`, from 1 to 16. Only a custom lobby has sides.
    #[must_use]
    pub fn with_team(self, team: u8) -> Self {
        Self { team: Some(team), ..self }
    }

    /// Votes to start only with at least this many players, the client among them. The default is 2.
    #[must_use]
    pub fn with_players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Votes to start only when every team has this many players.
    #[must_use]
    pub fn with_team_size(self, team_size: usize) -> Self {
        Self { team_size: Some(team_size), ..self }
    }

    /// The team that was asked for, if it cannot be had here.
    pub(super) fn impossible_team(&self) -> Option<u8> {
        self.team.filter(|team| !(1..SPECTATORS).contains(team) || !matches!(self.room, Room::Custom(_)))
    }

    pub(super) fn join(&self, user: &UserId) -> Event {
        match &self.room {
            Room::Custom(id) => Event::new("join_private", json!([id, user.reveal()])),
            Room::Duel => Event::new("join_1v1", json!([user.reveal()])),
            Room::Ffa => Event::new("play", json!([user.reveal()])),
        }
    }

    /// The request for the chosen team, unless `lobby` shows that the client is on it.
    pub(super) fn team_request(&self, lobby: &QueueUpdate) -> Option<Event> {
        let (Room::Custom(id), Some(team)) = (&self.room, self.team) else { return None };
        (own_team(lobby) != Some(team)).then(|| Event::new("set_custom_team", json!([id, team])))
    }

    pub(super) fn vote(&self, in_favour: bool) -> Option<Event> {
        let queue_id = match &self.room {
            Room::Custom(id) => Some(id),
            Room::Ffa => None,
            Room::Duel => return None,
        };
        Some(Event::new("set_force_start", json!([queue_id, in_favour])))
    }

    /// Whether the game that `lobby` would start is wanted. What the server does not report is no objection.
    pub(super) fn approves(&self, lobby: &QueueUpdate) -> bool {
        let (spectators, mut teams): (Vec<u8>, Vec<u8>) =
            lobby.teams.iter().flatten().flatten().partition(|&&team| team == SPECTATORS);
        teams.sort_unstable();
        lobby.num_players.is_none_or(|present| present.saturating_sub(spectators.len()) >= self.players)
            && self.team_size.is_none_or(|size| teams.chunk_by(u8::eq).all(|team| team.len() == size))
            && self.team.zip(own_team(lobby)).is_none_or(|(wanted, own)| wanted == own)
            && !lobby.options.as_ref().is_some_and(Options::has_modifiers)
    }
}

fn own_team(lobby: &QueueUpdate) -> Option<u8> {
    *lobby.teams.as_ref()?.get(lobby.lobby_index?)?
}

impl fmt::Display for Venue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.room {
            Room::Custom(id) => write!(f, "the lobby {id}"),
            Room::Duel => f.write_str("the 1v1 queue"),
            Room::Ffa => f.write_str("the free-for-all queue"),
        }
    }
}
