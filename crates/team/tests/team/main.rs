//! The team chat, from outside.

mod codes;
mod talk;
mod version_1;
