//! Tests of `generals-topology`.

mod reference;
mod zones;
