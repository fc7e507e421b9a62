//! The players who wait for one game.

use serde_json::json;

use super::hosted_game::spoken;
use super::peer::{PeerId, Peers};
use super::settings::MOST_PLAYERS;
use crate::socket::Event;
use crate::wire::{Options, QueueUpdate, Room, SPECTATORS};

#[derive(Debug)]
pub(super) struct Member {
    pub(super) peer: PeerId,
    pub(super) name: String,
    pub(super) team: u8,
    votes: bool,
}

/// Its first member is its host.
#[derive(Debug)]
pub(super) struct Lobby {
    pub(super) room: Room,
    pub(super) members: Vec<Member>,
    pub(super) options: Options,
}

impl Lobby {
    pub(super) fn new(room: Room) -> Self {
        Self { room, members: Vec::new(), options: Options { game_speed: Some(1.0), modifiers: Some(Vec::new()) } }
    }

    pub(super) fn has(&self, peer: PeerId) -> bool {
        self.members.iter().any(|member| member.peer == peer)
    }

    /// A newcomer gets a team of its own.
    pub(super) fn admit(&mut self, peer: PeerId, name: String, peers: &mut Peers) {
        let is_free = |team: &u8| self.members.iter().all(|member| member.team != *team);
        match (1..SPECTATORS).find(is_free).filter(|_| self.members.len() < MOST_PLAYERS) {
            Some(team) => self.members.push(Member { peer, name, team, votes: false }),
            None => return peers.emit(peer, Event::bare("error_queue_full")),
        }
        self.report(peers);
    }

    pub(super) fn handle(&mut self, peer: PeerId, event: &Event, peers: &mut Peers) {
        let Some(index) = self.members.iter().position(|member| member.peer == peer) else { return };
        let id = if let Room::Custom(id) = &self.room { Some(id.as_str()) } else { None };
        let is_named = id == Some(event.text(0));
        let member = &mut self.members[index];
        match (event.name.as_str(), event.arg(1)) {
            ("cancel", _) => _ = self.members.remove(index),
            ("set_force_start", _) if is_named || id.is_none() => member.votes = event.arg(1).unwrap_or_default(),
            ("set_custom_team", Ok(team @ 1..=SPECTATORS)) if is_named => member.team = team,
            ("set_custom_options", _) if is_named && index == 0 => {
                let Options { game_speed, modifiers } = event.arg(1).unwrap_or_default();
                self.options.game_speed = game_speed.or(self.options.game_speed);
                self.options.modifiers = modifiers.or(self.options.modifiers.take());
            }
            ("chat_message", _)
                if event.text(0).strip_prefix("chat_custom_queue_").is_some_and(|to| id == Some(to)) =>
            {
                let message = Event::new("chat_message", json!([event.text(0), spoken(event, &member.name)]));
                return self.members.iter().for_each(|member| peers.emit(member.peer, message.clone()));
            }
            _ => return,
        }
        self.report(peers);
    }

    /// A full queue starts by itself. Otherwise it takes 70% of the players' votes, and two sides.
    pub(super) fn is_ready(&self) -> bool {
        let players: Vec<&Member> = self.members.iter().filter(|member| member.team != SPECTATORS).collect();
        let is_wanted = 10 * players.iter().filter(|player| player.votes).count() >= 7 * players.len();
        players.iter().any(|player| player.team != players[0].team)
            && match self.room {
                Room::Duel => true,
                Room::Ffa => is_wanted || players.len() == MOST_PLAYERS,
                Room::Custom(_) => is_wanted,
            }
    }

    fn report(&self, peers: &mut Peers) {
        let members = || self.members.iter();
        let is_custom = matches!(self.room, Room::Custom(_));
        let mut update = QueueUpdate {
            num_players: Some(self.members.len()),
            num_force: members().enumerate().filter(|(_, member)| member.votes).map(|(index, _)| index).collect(),
            lobby_index: None,
            usernames: members().map(|member| member.name.as_str()).collect(),
            teams: is_custom.then(|| members().map(|member| Some(member.team)).collect()),
            options: is_custom.then(|| self.options.clone()),
        };
        for (index, member) in members().enumerate() {
            update.lobby_index = Some(index);
            peers.emit(member.peer, Event::new("queue_update", json!(update)));
        }
    }
}
