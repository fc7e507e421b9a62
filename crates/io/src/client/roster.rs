//! Who is in a game, and which of them a line of chat or a ping is from.

use generals_game::Signal;
use generals_map::{Seat, Size, Teams};
use serde_json::Value;

use super::setback::Setback;
use crate::socket::Event;
use crate::wire::{CAPTURED, Chat, Options, Start, is_any, map};

#[derive(Debug)]
pub(super) struct Roster {
    pub(super) seat: Seat,
    pub(super) teams: Teams,
    pub(super) start: Start,
}

/// What a `chat_message` or a `ping_tile` amounts to.
pub(super) enum News {
    Signal(Signal),
    Capture { captor: Seat, victim: Seat },
}

impl Roster {
    /// Refuses a game whose rules the engine, and so any agent, does not know.
    pub(super) fn new(start: Start) -> Result<Self, Setback> {
        let refuse = |reason: &str| Setback::Unsupported(reason.to_owned());
        if start.options.as_ref().is_some_and(Options::has_modifiers) {
            return Err(refuse("the game has modifiers"));
        }
        if is_any(start.swamps.as_ref()) || is_any(start.lights.as_ref()) {
            return Err(refuse("the map has swamps or lights"));
        }
        let teams = start.teams.as_deref().map_or_else(|| Teams::solo(start.usernames.len()), Teams::labelled);
        let teams = teams.map_err(|error| refuse(&error.to_string()))?;
        let seat = map::seat(start.player_index).filter(|&seat| teams.contains(seat));
        Ok(Self { seat: seat.ok_or_else(|| refuse("the client has no seat"))?, teams, start })
    }

    /// The names of the players on other teams.
    pub(super) fn opponents(&self) -> impl Iterator<Item = &str> {
        let seats = self.teams.seats().filter(|&seat| !self.teams.together(seat, self.seat));
        seats.map(|seat| self.start.usernames.get(seat.index()).and_then(Option::as_deref).unwrap_or("Anonymous"))
    }

    /// Reads a `chat_message`. A player can write anything, but cannot choose the room's members or leave out a name.
    pub(super) fn hear(&self, event: &Event) -> Option<News> {
        let (room, chat): (&str, Chat) = (event.arg(0).ok()?, event.arg(1).ok()?);
        let team_only = self.start.team_chat_room.as_deref() == Some(room);
        if !team_only && self.start.chat_room.as_deref() != Some(room) {
            return None;
        }
        if chat.username.is_none() {
            return self.capture(&chat);
        }
        let from = self.identify(chat.player_color, chat.username.as_deref())?;
        self.admit(Signal::Chat { from, text: chat.text?, team_only })
    }

    /// Reads a `ping_tile`.
    pub(super) fn see(&self, event: &Event, size: Size) -> Option<News> {
        let from = self.identify(event.arg(1).ok()?, None)?;
        self.admit(Signal::Ping { from, tile: map::tile(size, event.arg(0).ok()?)? })
    }

    fn admit(&self, signal: Signal) -> Option<News> {
        signal.reaches(self.seat, &self.teams).then_some(News::Signal(signal))
    }

    fn capture(&self, chat: &Chat) -> Option<News> {
        let parts = chat.multi_text.as_ref().filter(|parts| parts.get(1).is_some_and(|verb| verb == CAPTURED))?;
        let named = |part: usize| {
            let colour = chat.multi_colors.as_ref().and_then(|colours| colours.get(part)).and_then(Value::as_i64);
            self.identify(colour, parts.get(part)?.as_str())
        };
        Some(News::Capture { captor: named(0)?, victim: named(2)? })
    }

    /// The one seat that fits all that is known of a sender. Names need not be unique, and a spectator has no seat.
    fn identify(&self, colour: Option<i64>, name: Option<&str>) -> Option<Seat> {
        let Start { player_colors, usernames, .. } = &self.start;
        let colour_of = |seat: usize| player_colors.as_ref().map_or(Some(seat as i64), |all| *all.get(seat)?);
        let name_of = |seat: usize| usernames.get(seat).and_then(Option::as_deref);
        let mut fitting = self.teams.seats().filter(|seat| {
            (colour.is_none() || colour == colour_of(seat.index())) && (name.is_none() || name == name_of(seat.index()))
        });
        fitting.next().filter(|_| fitting.next().is_none())
    }
}
