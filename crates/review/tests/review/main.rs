//! Reviews through the public interface.

mod downfalls;
mod reports;
