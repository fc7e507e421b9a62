//! Both protocols, from both ends.

mod server;
