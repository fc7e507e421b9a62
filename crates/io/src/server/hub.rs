//! All that the server knows, and which part of it each event is for.

use std::collections::HashMap;
use std::net::TcpStream;

use generals_map::Seat;
use serde_json::json;

use super::hosted_game::HostedGame;
use super::lobby::Lobby;
use super::peer::{Peer, PeerId, Peers};
use super::{Fault, Settings};
use crate::socket::Event;
use crate::socket::packet::{Opening, Packet};
use crate::wire::Room;

const NAME_TAG: &str = "[Bot]";
const LONGEST_NAME: usize = 18;

#[derive(Debug, Default)]
pub(super) struct Hub {
    pub(super) settings: Settings,
    pub(super) peers: Peers,
    pub(super) lobbies: Vec<Lobby>,
    pub(super) hosted_games: Vec<HostedGame>,
    pub(super) connections: usize,
    pub(super) is_stopped: bool,
    /// The name of each user id.
    names: HashMap<String, String>,
}

impl Hub {
    pub(super) fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub(super) fn greet(&mut self, stream: TcpStream) -> PeerId {
        let (id, peer) = (self.connections, Peer::new(stream));
        let [ping_interval, ping_timeout] = [self.settings.ping_interval, self.settings.ping_timeout]
            .map(|time| time.as_millis().try_into().unwrap_or(u32::MAX));
        peer.send(&Packet::Open(Opening { sid: id.to_string(), ping_interval, ping_timeout }));
        if self.is_stopped {
            peer.cut();
        }
        self.connections += 1;
        self.peers.0.insert(id, peer);
        id
    }

    pub(super) fn receive(&mut self, id: PeerId, packet: Packet) {
        let Some(peer) = self.peers.0.get_mut(&id) else { return };
        match packet {
            Packet::Join(_) => peer.send(&Packet::Join(Some(id.to_string()))),
            Packet::Pong => peer.note_pong(),
            Packet::Leave | Packet::Close => self.dismiss(id),
            Packet::Event(Event { name, args, reply_id: Some(question) }) if name == "get_username" => {
                let name = args.first().and_then(|user| self.names.get(user.as_str()?));
                peer.send(&Packet::Reply(question, vec![json!(name)]));
            }
            Packet::Event(event) => self.handle(id, &event),
            _ => {}
        }
    }

    /// To lose the connection is to leave.
    pub(super) fn dismiss(&mut self, id: PeerId) {
        self.handle(id, &Event::bare("leave_game"));
        self.handle(id, &Event::bare("cancel"));
        if let Some(peer) = self.peers.0.remove(&id) {
            peer.cut();
        }
    }

    /// Does what has come due.
    pub(super) fn pulse(&mut self) {
        self.peers.0.values_mut().for_each(|peer| peer.keep_heartbeat(&self.settings));
        self.hosted_games.iter_mut().for_each(|hosted_game| hosted_game.tick_if_due(&mut self.peers));
    }

    /// The connections of those who are in a game that is not over.
    pub(super) fn players(&self) -> impl Iterator<Item = PeerId> {
        self.hosted_games.iter().filter(|hosted_game| !hosted_game.is_over).flat_map(HostedGame::peers)
    }

    /// Tells everyone the `news`, drops them, and forgets all but the accounts and the records.
    pub(super) fn clear(&mut self, news: &Event) {
        self.lobbies.clear();
        self.hosted_games.iter_mut().for_each(|hosted_game| hosted_game.is_over = true);
        for mut peer in std::mem::take(&mut self.peers.0).into_values() {
            peer.emit(news.clone());
            peer.cut();
        }
    }

    pub(super) fn inject(&mut self, name: &str, fault: Fault) -> Option<()> {
        let is_named =
            |peer: &Peer| peer.user.as_ref().and_then(|user| self.names.get(user)).is_some_and(|own| own == name);
        let (&id, peer) = self.peers.0.iter_mut().find(|(_, peer)| is_named(peer))?;
        match fault {
            Fault::LateMove => {
                let (seat, hosted_game) = place_of(id, &mut self.hosted_games)?;
                hosted_game.delay_move(seat);
            }
            Fault::Burst(ticks) => peer.held_ticks = peer.held_ticks.max(ticks),
            Fault::Silence => peer.is_silenced = true,
            Fault::Event(event) => peer.emit(event),
        }
        Some(())
    }

    fn handle(&mut self, id: PeerId, event: &Event) {
        match event.name.as_str() {
            "set_username" => {
                let fault = self.name_account(event.text(0), event.text(1)).err().unwrap_or_default();
                self.peers.emit(id, Event::new("error_set_username", json!(fault)));
            }
            "join_private" => self.join(id, event.text(1), Room::Custom(event.text(0).to_owned())),
            "join_1v1" => self.join(id, event.text(0), Room::Duel),
            "play" => self.join(id, event.text(0), Room::Ffa),
            _ => {
                self.lobbies.iter_mut().for_each(|lobby| lobby.handle(id, event, &mut self.peers));
                if let Some((seat, hosted_game)) = place_of(id, &mut self.hosted_games) {
                    hosted_game.handle(seat, event, &mut self.peers);
                }
            }
        }
        self.lobbies.retain(|lobby| !lobby.members.is_empty());
        for lobby in self.lobbies.extract_if(.., |lobby| lobby.is_ready()) {
            self.hosted_games.extend(HostedGame::open(lobby, self.hosted_games.len(), &self.settings, &mut self.peers));
        }
    }

    fn name_account(&mut self, user: &str, name: &str) -> Result<(), String> {
        if self.names.contains_key(user) {
            Err("You already have a username.".to_owned())
        } else if !name.starts_with(NAME_TAG) || name.chars().count() > LONGEST_NAME {
            Err(format!("A username must begin with {NAME_TAG} and have at most {LONGEST_NAME} characters."))
        } else if self.names.values().any(|taken| taken == name) {
            Err("This username is taken.".to_owned())
        } else if self.settings.name_delays > 0 {
            self.settings.name_delays -= 1;
            Err("You must wait a bit longer before setting a username.".to_owned())
        } else {
            self.names.insert(user.to_owned(), name.to_owned());
            Ok(())
        }
    }

    fn join(&mut self, id: PeerId, user: &str, room: Room) {
        let complaint = |text: &str| Event::new("gio_error", json!(text));
        let Some(name) = self.names.get(user).cloned() else {
            return self.peers.emit(id, complaint("You must choose a username."));
        };
        if self.peers.0.iter().any(|(&other, peer)| other != id && peer.user.as_deref() == Some(user)) {
            return self.peers.emit(id, Event::bare("error_user_id"));
        }
        if self.lobbies.iter().any(|lobby| lobby.has(id))
            || self.hosted_games.iter().any(|hosted_game| hosted_game.seat_of(id).is_some())
        {
            return self.peers.emit(id, complaint("You must leave your game first."));
        }
        self.peers.0.entry(id).and_modify(|peer| peer.user = Some(user.to_owned()));
        let index = self.lobbies.iter().position(|lobby| lobby.room == room).unwrap_or_else(|| {
            self.lobbies.push(Lobby::new(room));
            self.lobbies.len() - 1
        });
        self.lobbies[index].admit(id, name, &mut self.peers);
    }
}

fn place_of(id: PeerId, hosted_games: &mut [HostedGame]) -> Option<(Seat, &mut HostedGame)> {
    hosted_games.iter_mut().find_map(|hosted_game| Some((hosted_game.seat_of(id)?, hosted_game)))
}
