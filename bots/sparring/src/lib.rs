#![doc = include_str!("../README.md")]

mod approach;
mod castles;
mod chart;
mod expand;
mod fighter;
mod gather;
mod profile;
mod scout;
mod simple;
mod style;
mod tactics;

pub use style::{Style, UnknownStyle};
