//! From a fresh connection to the start of a game.

use std::time::{Duration, Instant};

use serde_json::json;

use super::setback::Setback;
use super::{UserId, Venue};
use crate::socket::{Event, Socket};
use crate::wire::QueueUpdate;

/// How long the server may take over an answer, or over starting a game that it has announced.
const PATIENCE: Duration = Duration::from_secs(10);
/// A vote is repeated this often, in case the lobby has forgotten it.
const REMINDER: Duration = Duration::from_millis(2500);
/// The words of a refusal that passes.
const TOO_SOON: &str = "wait a bit longer";

/// Gives the account `name`, unless it has one: a name is for good.
pub(super) fn claim_name(socket: &mut Socket, user: &UserId, name: &str) -> Result<(), Setback> {
    let reply = socket.ask(Event::new("get_username", json!([user.reveal()])), PATIENCE)?.unwrap_or_default();
    if let Some(present) = reply.first().and_then(|name| name.as_str()).filter(|name| !name.is_empty()) {
        if present != name {
            tracing::warn!("the account is already called {}, and keeps that name", user.scrub(present));
        }
        return Ok(());
    }
    socket.emit(Event::new("set_username", json!([user.reveal(), name, null])))?;
    let answer = await_event(socket, "error_set_username")?;
    match answer.text(0) {
        "" => Ok(()),
        reason if reason.to_lowercase().contains(TOO_SOON) => {
            Err(Setback::other(format!("the server gives no name yet: {reason}")))
        }
        reason => Err(Setback::NameRefused(reason.to_owned())),
    }
}

/// Joins `venue`, takes a side and votes, for as long as it takes. Gives the `game_start` event.
pub(super) fn await_game(socket: &mut Socket, user: &UserId, venue: &Venue) -> Result<Event, Setback> {
    socket.emit(venue.join(user))?;
    let mut lobby: Option<QueueUpdate> = None;
    let mut reminded = Instant::now();
    loop {
        if let Some(event) = socket.receive(REMINDER.saturating_sub(reminded.elapsed()))? {
            Setback::check(&event)?;
            match event.name.as_str() {
                "pre_game_start" => return await_event(socket, "game_start"),
                "game_start" => return Ok(event),
                "queue_update" => {
                    let news = event.arg(0).unwrap_or_default();
                    for request in responses(venue, lobby.as_ref(), &news) {
                        socket.emit(request)?;
                    }
                    lobby = Some(news);
                }
                _ => {}
            }
        }
        if reminded.elapsed() >= REMINDER {
            reminded = Instant::now();
            for request in responses(venue, None, &lobby.clone().unwrap_or_default()) {
                socket.emit(request)?;
            }
        }
    }
}

/// What to send on seeing `lobby`, which was last seen as `before`. Each request brings an update, so none is repeated.
fn responses(venue: &Venue, before: Option<&QueueUpdate>, lobby: &QueueUpdate) -> impl Iterator<Item = Event> + use<> {
    let (voted, approves) = (before.is_some_and(|before| venue.approves(before)), venue.approves(lobby));
    let team_request = venue.team_request(lobby).filter(|_| before.is_none());
    team_request.into_iter().chain(venue.vote(approves).filter(|_| approves != voted))
}

fn await_event(socket: &mut Socket, name: &str) -> Result<Event, Setback> {
    let since = Instant::now();
    while let Some(event) = socket.receive(PATIENCE.saturating_sub(since.elapsed()))? {
        Setback::check(&event)?;
        if event.name == name {
            return Ok(event);
        }
    }
    Err(Setback::other(format!("the server sent no {name} in {PATIENCE:?}")))
}
