//! The client and the server, over real sockets on the loopback address.

mod chat;
mod faults;
mod games;
mod lobbies;
mod patches;
mod secrecy;
mod server;
mod socket_io;
mod stage;
