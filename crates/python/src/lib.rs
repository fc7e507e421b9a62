//! The native half of `generals_rs`. It only converts: the logic is in the workspace's crates.

mod action;
mod arguments;
mod arrays;
mod combat;
mod env;
mod explanation;
mod features;
mod fog;
mod history;
mod human;
mod league;
mod line_up;
mod observation;
mod plans;
mod replay;
mod review;
mod row_rules;
mod score;
mod symmetry;
mod work;

/// Makes a class of plain results print its fields.
macro_rules! repr_as_debug {
    ($class:ident) => {
        #[pyo3::pymethods]
        impl $class {
            fn __repr__(&self) -> String {
                format!("{self:?}")
            }
        }
    };
}
use repr_as_debug;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        action::{decode, encode},
        combat::{Defence, Threat, defence, threats},
        env::Games,
        explanation::Explanation,
        features::Features,
        fog::{Tracker, win_chance},
        human::Human,
        league::{play_stdio, play_web_socket},
        line_up::teams_of,
        observation::{Observation, load_maps},
        plans::{Gather, Opening, RoundPlan, gather, plan_opening, plan_round},
        replay::{Replay, load_replay},
        review::{Mistake, Review, review},
        score::score_of_sets,
        symmetry::symmetry_sources,
    };
}
