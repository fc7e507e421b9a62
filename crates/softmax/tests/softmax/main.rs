//! Both protocols, from both ends.

mod client;
mod messages;
mod recorded;
mod server;
mod stage;
mod stdio;
mod trace;
