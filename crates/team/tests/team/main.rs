//! The team chat, from outside.

mod codes;
mod talk;
