//! Tests of the crate through its public interface.

mod brute_force;
mod islands;
mod knapsack;
mod opening;
mod play;
mod round;
mod round_properties;
