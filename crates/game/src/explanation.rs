use std::time::Duration;

use generals_map::{MapMatrix, Move, Seat, Tile};
use serde::{Deserialize, Serialize};

/// Why an agent chose its action, in terms that a viewer can draw for any agent. Every part is optional.
///
/// ```
/// use generals_game::{Action, Turn};
///
/// fn wait(turn: &mut Turn<'_>) -> Action {
///     if let Some(explanation) = turn.explanation() {
///         explanation.choose("wait", 0.0);
///         explanation.rival("attack", -2.5);
///     }
///     Action::Pass
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Explanation {
    /// The name of the plan chosen.
    pub plan: String,
    /// What the agent takes it to be worth.
    pub value: f32,
    /// The plans passed over.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<Rival>,
    /// Values over the board.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    /// Paths, trees and threats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arrows: Vec<Arrows>,
    /// Anything else, a line each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Where the time went.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub phases: Vec<Phase>,
    /// Where it takes each living opponent's general to be.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub generals: Vec<GeneralGuess>,
}

impl Explanation {
    /// Names the plan chosen.
    pub fn choose(&mut self, plan: &str, value: f32) {
        (self.plan, self.value) = (plan.to_owned(), finite(value));
    }

    /// Adds a plan that was passed over.
    pub fn rival(&mut self, plan: &str, value: f32) {
        self.rivals.push(Rival { plan: plan.to_owned(), value: finite(value) });
    }

    /// Adds a heat layer.
    pub fn layer(&mut self, name: &str, values: &MapMatrix<f32>) {
        self.layers.push(Layer { name: name.to_owned(), values: values.map(|&value| finite(value)) });
    }

    /// Adds an arrow for each of `moves`.
    pub fn draw(&mut self, name: &str, moves: impl IntoIterator<Item = Move>) {
        let steps = moves.into_iter().map(|mv| (mv.from, mv.to())).collect();
        self.arrows.push(Arrows { name: name.to_owned(), steps });
    }

    /// Adds a line of text.
    pub fn note(&mut self, line: impl Into<String>) {
        self.notes.push(line.into());
    }

    /// Records the time that a phase took.
    pub fn time(&mut self, phase: &str, took: Duration) {
        self.phases.push(Phase { name: phase.to_owned(), micros: took.as_micros() as u64 });
    }

    /// Records where the general of `seat` is taken to be.
    pub fn guess(&mut self, seat: Seat, tile: Tile, probability: f32) {
        self.generals.push(GeneralGuess { seat, tile, probability: finite(probability) });
    }
}

/// JSON has no infinity and no NaN.
fn finite(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) }
}

/// A plan that was passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rival {
    /// Its name.
    pub plan: String,
    /// What the agent takes it to be worth.
    pub value: f32,
}

/// A named value for every tile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// What the values mean.
    pub name: String,
    /// The values, on any scale.
    pub values: MapMatrix<f32>,
}

/// A named group of arrows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arrows {
    /// What they show.
    pub name: String,
    /// Each arrow's tail and head.
    pub steps: Vec<(Tile, Tile)>,
}

/// The time spent on one part of a decision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Phase {
    /// The part.
    pub name: String,
    /// Wall-clock microseconds.
    pub micros: u64,
}

/// Where an opponent's general is taken to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GeneralGuess {
    /// The opponent.
    pub seat: Seat,
    /// The guess.
    pub tile: Tile,
    /// The chance that the general is on exactly that tile.
    pub probability: f32,
}
