//! Reviews through the public interface.

mod downfalls;
mod mistakes;
mod reports;
