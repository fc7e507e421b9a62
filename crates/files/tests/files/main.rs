//! Files through the public interface.

mod outputs;
