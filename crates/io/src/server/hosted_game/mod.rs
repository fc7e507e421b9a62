//! One game on the server.

mod talk;

use std::time::{Duration, Instant};

use generals_game::{Action, Game};
use generals_map::{Seat, SeatMap, Teams};
use serde_json::{Value, json};

pub(super) use self::talk::spoken;
use super::lobby::{Lobby, Member};
use super::orders::Orders;
use super::peer::{Peer, PeerId, Peers};
use super::screen::{Screen, colour};
use super::{Clock, Record, Settings};
use crate::socket::Event;
use crate::wire::{CAPTURED, Chat, Countdown, Room, SPECTATORS, Start, Update};

/// From `pre_game_start` to `game_start`: 1.5 s at the site's pace.
const PRE_GAME_TICKS: u32 = 3;
/// An event that no client knows is sent once in this many turns.
const ODDITY_PERIOD: u32 = 7;

#[derive(Debug)]
pub(super) struct HostedGame {
    pub(super) record: Record,
    players: SeatMap<Player>,
    /// What every player is told at the start, but for the parts that are its own.
    start: Start,
    chat_room: String,
    chat_limit: u32,
    countdown: Countdown,
    /// The length of a tick and the time of the next, unless the clock is stepped.
    pace: Option<(Duration, Instant)>,
    /// The chat and pings that wait for the next step.
    mail: Vec<(Seat, Event)>,
    pub(super) is_over: bool,
}

#[derive(Debug)]
struct Player {
    /// Nothing once it has left.
    peer: Option<PeerId>,
    team_room: Option<String>,
    orders: Orders,
    screen: Screen,
    lines_this_tick: u32,
}

impl HostedGame {
    /// Seats the players by team and then by name, so that the order of their arrival does not matter.
    pub(super) fn open(lobby: Lobby, number: usize, settings: &Settings, peers: &mut Peers) -> Option<Self> {
        let Lobby { room, mut members, options } = lobby;
        members.retain(|member| member.team != SPECTATORS);
        let is_custom = matches!(room, Room::Custom(_));
        members.sort_by_key(|member| (is_custom.then_some(member.team), member.name.clone()));
        let labels: Vec<i64> = members.iter().map(|member| member.team.into()).collect();
        let teams = Teams::labelled(&labels).ok()?;
        let (board, members) = (settings.board(teams, number)?, SeatMap::<Member>::try_from(members).ok()?);

        let chat_room = format!("game_{number}");
        let countdown = Countdown::new(Some(&options));
        let players = SeatMap::from_fn(&teams, |seat| Player {
            peer: Some(members[seat].peer),
            team_room: teams.has_allies().then(|| format!("{chat_room}_team_{}", members[seat].team)),
            orders: Orders::default(),
            screen: Screen::new(&board, seat, settings.map_blocks, countdown),
            lines_this_tick: 0,
        });
        let pace = match settings.clock {
            Clock::Real(tick) => Some((options.tick(tick), Instant::now() + tick * PRE_GAME_TICKS)),
            Clock::Stepped => None,
        };
        let game_type = match room {
            Room::Custom(_) => "custom",
            Room::Duel => "1v1",
            Room::Ffa => "classic",
        };
        let start = Start {
            usernames: members.values().iter().map(|member| Some(member.name.clone())).collect(),
            player_colors: Some(teams.seats().map(|seat| Some(colour(seat, &teams))).collect()),
            teams: is_custom.then_some(labels),
            replay_id: Some(format!("local{number}")),
            chat_room: Some(chat_room.clone()),
            game_type: Some(game_type.to_owned()),
            swamps: Some(Vec::new()),
            lights: Some(Vec::new()),
            options: Some(options),
            ..Start::default()
        };
        let names = members.map(|member| member.name.clone());
        let record = Record { names, game: Game::new(settings.rules, board), signals: Vec::new() };
        let chat_limit = settings.chat_limit;
        let mut hosted_game =
            Self { record, players, start, chat_room, chat_limit, countdown, pace, mail: Vec::new(), is_over: false };
        hosted_game.broadcast(&Event::bare("pre_game_start"), peers);
        if pace.is_none() {
            hosted_game.tick(peers);
        }
        Some(hosted_game)
    }

    /// The connections of the players who have not left.
    pub(super) fn peers(&self) -> impl Iterator<Item = PeerId> {
        self.players.values().iter().filter_map(|player| player.peer)
    }

    pub(super) fn seat_of(&self, peer: PeerId) -> Option<Seat> {
        self.players.entries().find(|(_, player)| player.peer == Some(peer)).map(|(seat, _)| seat)
    }

    pub(super) fn delay_move(&mut self, seat: Seat) {
        self.players[seat].orders.is_delayed = true;
    }

    pub(super) fn handle(&mut self, seat: Seat, event: &Event, peers: &mut Peers) {
        match event.name.as_str() {
            "chat_message" => self.chat(seat, event),
            "ping_tile" => self.ping(seat, event),
            "surrender" | "leave_game" => {
                if event.name == "leave_game" {
                    self.players[seat].peer = None;
                }
                if !self.is_over && self.record.game.surrender_with(seat, self.countdown.turns_left(0.0)) {
                    self.emit(seat, Event::new("game_lost", json!({ "surrender": true })), peers);
                }
            }
            _ => self.players[seat].orders.handle(event, self.record.game.board().size()),
        }
        if self.pace.is_some() {
            self.deliver_mail(peers);
        }
    }

    pub(super) fn tick_if_due(&mut self, peers: &mut Peers) {
        if let Some((tick, due)) = self.pace.filter(|&(_, due)| !self.is_over && Instant::now() >= due) {
            self.pace = Some((tick, due + tick));
            self.tick(peers);
        }
    }

    pub(super) fn tick(&mut self, peers: &mut Peers) {
        if self.record.game.turn() == 0 {
            self.announce_start(peers);
        }
        self.deliver_mail(peers);
        let game = &mut self.record.game;
        let living: Vec<Seat> = game.board().teams().seats().filter(|&seat| game.is_alive(seat)).collect();
        let actions: Vec<Action> =
            self.players.entries_mut().map(|(seat, player)| player.orders.take(game.board(), seat)).collect();
        game.step(&actions);

        for &seat in living.iter().filter(|&&seat| !self.record.game.is_alive(seat)) {
            self.announce_fall(seat, peers);
        }
        self.send_updates(peers);
        if let Some(outcome) = self.record.game.outcome() {
            for &seat in living.iter().filter(|&&seat| outcome.winner.is_some() && self.record.game.is_alive(seat)) {
                self.emit(seat, Event::bare("game_won"), peers);
            }
            self.broadcast(&Event::bare("game_over"), peers);
            self.is_over = true;
        }
        for id in self.peers() {
            peers.0.entry(id).and_modify(Peer::end_tick);
        }
    }

    fn announce_start(&self, peers: &mut Peers) {
        for (seat, player) in self.players.entries() {
            let (player_index, team_chat_room) = (seat.index() as i64, player.team_room.clone());
            let start = Start { player_index, team_chat_room, ..self.start.clone() };
            self.emit(seat, Event::new("game_start", json!([start, null])), peers);
        }
    }

    fn announce_fall(&self, victim: Seat, peers: &mut Peers) {
        let Record { game, names, .. } = &self.record;
        let Some(captor) = game.captures().iter().find(|capture| capture.victim == victim).map(|fall| fall.captor)
        else {
            return self.emit(victim, Event::new("game_lost", json!({ "surrender": true, "afk": true })), peers);
        };
        let colour_of = |seat| json!(colour(seat, game.board().teams()));
        let parts = [&names[captor], CAPTURED, &names[victim], "."];
        let chat = Chat {
            text: Some(parts.concat()),
            multi_text: Some(parts.map(Value::from).into()),
            multi_colors: Some(vec![colour_of(captor), Value::Null, colour_of(victim), Value::Null]),
            ..Chat::default()
        };
        self.emit(victim, Event::new("game_lost", json!({ "killer": captor.index() })), peers);
        self.broadcast(&Event::new("chat_message", json!([self.chat_room, chat])), peers);
    }

    fn send_updates(&mut self, peers: &mut Peers) {
        let game = &self.record.game;
        for (_, player) in self.players.entries_mut() {
            player.lines_this_tick = 0;
            let Some(peer) = player.peer else { continue };
            if game.turn().is_multiple_of(ODDITY_PERIOD) {
                peers.emit(peer, Event::new("weather", json!({ "turn": game.turn() })));
            }
            let update = Update { attack_index: Some(player.orders.highest_taken), ..player.screen.update(game) };
            peers.emit(peer, Event::new("game_update", json!([update, null])));
        }
    }

    fn emit(&self, seat: Seat, event: Event, peers: &mut Peers) {
        if let Some(peer) = self.players[seat].peer {
            peers.emit(peer, event);
        }
    }

    fn broadcast(&self, event: &Event, peers: &mut Peers) {
        self.peers().for_each(|peer| peers.emit(peer, event.clone()));
    }
}
