//! The sending half of each connection, and its heartbeat.

use std::collections::BTreeMap;
use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::time::Instant;

use super::Settings;
use crate::socket::Event;
use crate::socket::packet::Packet;

/// Connections are numbered in the order in which they came.
pub(super) type PeerId = usize;

#[derive(Debug, Default)]
pub(super) struct Peers(pub(super) BTreeMap<PeerId, Peer>);

impl Peers {
    /// A peer that has gone is skipped.
    pub(super) fn emit(&mut self, id: PeerId, event: Event) {
        if let Some(peer) = self.0.get_mut(&id) {
            peer.emit(event);
        }
    }
}

#[derive(Debug)]
pub(super) struct Peer {
    stream: TcpStream,
    /// The user id that it has joined a lobby with.
    pub(super) user: Option<String>,
    pub(super) is_silenced: bool,
    pongs_due: u32,
    pinged: Instant,
    /// The ticks for which events are still held back.
    pub(super) held_ticks: u32,
    held: Vec<u8>,
}

impl Peer {
    pub(super) fn new(stream: TcpStream) -> Self {
        let pinged = Instant::now();
        Self { stream, user: None, is_silenced: false, pongs_due: 0, pinged, held_ticks: 0, held: Vec::new() }
    }

    pub(super) fn send(&self, packet: &Packet) {
        self.write(&packet.frame(None));
    }

    pub(super) fn emit(&mut self, event: Event) {
        let bytes = Packet::Event(event).frame(None);
        if self.held_ticks > 0 { self.held.extend(bytes) } else { self.write(&bytes) }
    }

    /// Counts a tick of holding back. After the last, all that was held leaves in one write.
    pub(super) fn end_tick(&mut self) {
        if self.held_ticks == 1 {
            let burst = std::mem::take(&mut self.held);
            self.write(&burst);
        }
        self.held_ticks = self.held_ticks.saturating_sub(1);
    }

    pub(super) fn ping(&mut self) {
        if !self.is_silenced {
            self.send(&Packet::Ping);
            (self.pongs_due, self.pinged) = (self.pongs_due + 1, Instant::now());
        }
    }

    pub(super) fn note_pong(&mut self) {
        self.pongs_due = self.pongs_due.saturating_sub(1);
    }

    pub(super) fn owes_pong(&self) -> bool {
        self.pongs_due > 0
    }

    pub(super) fn keep_heartbeat(&mut self, settings: &Settings) {
        match (self.owes_pong(), self.pinged.elapsed()) {
            (true, waited) if waited >= settings.ping_timeout => self.cut(),
            (false, waited) if waited >= settings.ping_interval => self.ping(),
            _ => {}
        }
    }

    /// Ends the connection. The thread that reads it then clears up.
    pub(super) fn cut(&self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }

    fn write(&self, bytes: &[u8]) {
        if !self.is_silenced && (&self.stream).write_all(bytes).is_err() {
            self.cut();
        }
    }
}
