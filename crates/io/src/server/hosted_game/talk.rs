//! The chat and the pings of a game.

use generals_game::{CHAT_LIMIT, Signal};
use generals_map::Seat;
use serde_json::json;

use super::HostedGame;
use crate::server::Record;
use crate::server::peer::Peers;
use crate::server::screen::colour;
use crate::socket::Event;
use crate::wire::{Chat, map};

impl HostedGame {
    pub(super) fn chat(&mut self, from: Seat, event: &Event) {
        let (room, player) = (event.text(0), &mut self.players[from]);
        let team_only = player.team_room.as_deref() == Some(room);
        if !team_only && room != self.chat_room {
            return;
        }
        player.lines_this_tick += 1;
        if player.lines_this_tick > self.chat_limit {
            let warning = Chat { text: Some("You are sending messages too quickly.".to_owned()), ..Chat::default() };
            return self.mail.push((from, Event::new("chat_message", json!([room, warning]))));
        }
        let Record { game, names, .. } = &self.record;
        let player_color = Some(colour(from, game.board().teams()));
        let chat = Chat { player_color, turn: Some(game.turn()), ..spoken(event, &names[from]) };
        let message = Event::new("chat_message", json!([room, chat]));
        self.mail.push((from, message.clone()));
        self.post(Signal::Chat { from, text: chat.text.unwrap_or_default(), team_only }, &message);
    }

    pub(super) fn ping(&mut self, from: Seat, event: &Event) {
        let board = self.record.game.board();
        if let Some(tile) = event.arg(0).ok().and_then(|index| map::tile(board.size(), index)) {
            let message = Event::new("ping_tile", json!([board.size().index(tile), colour(from, board.teams())]));
            self.post(Signal::Ping { from, tile }, &message);
        }
    }

    fn post(&mut self, signal: Signal, message: &Event) {
        let teams = self.record.game.board().teams();
        self.mail.extend(teams.seats().filter(|&seat| signal.reaches(seat, teams)).map(|seat| (seat, message.clone())));
        self.record.signals.push(signal);
    }

    pub(super) fn deliver_mail(&mut self, peers: &mut Peers) {
        for (seat, event) in std::mem::take(&mut self.mail) {
            self.emit(seat, event, peers);
        }
    }
}

/// The line that `event` says, as others hear it from the player called `name`.
pub(in crate::server) fn spoken(event: &Event, name: &str) -> Chat {
    let units: Vec<u16> = event.text(1).encode_utf16().take(CHAT_LIMIT).collect();
    let (text, prefix) = (String::from_utf16_lossy(&units), event.text(2).to_owned());
    Chat { text: Some(text), username: Some(name.to_owned()), prefix: Some(prefix), ..Chat::default() }
}
