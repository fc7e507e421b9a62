//! Explanations, with their heat layers rounded and stored once each.

use std::borrow::Borrow;
use std::collections::HashMap;

use generals_game::Explanation;
use generals_map::{MapMatrix, Seat};
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Thoughts {
    minds: Vec<Mind>,
    /// Each distinct layer, with its number. As text, the browser need parse only the one that it shows.
    #[serde(serialize_with = "in_order")]
    grids: HashMap<String, usize>,
}

#[derive(Clone, Debug, Serialize)]
struct Mind {
    seat: Seat,
    /// The player that was asked afterwards, if these are not the seat's own thoughts.
    by: Option<String>,
    /// By frame.
    thoughts: Vec<Option<Thought>>,
}

#[derive(Clone, Debug, Serialize)]
struct Thought {
    /// Without its layers.
    #[serde(flatten)]
    explanation: Explanation,
    /// The name of each layer, and the number of its grid.
    heat: Vec<(String, usize)>,
}

impl Thoughts {
    /// Keeps `explanations`, one for each step, as the mind of `seat`, unless there are none.
    pub(super) fn record(
        &mut self,
        seat: Seat,
        by: Option<&str>,
        explanations: impl Iterator<Item = Option<impl Borrow<Explanation>>>,
    ) {
        let thoughts: Vec<_> = explanations.map(|said| said.map(|said| self.thought(said.borrow().clone()))).collect();
        if thoughts.iter().any(Option::is_some) {
            self.minds.retain(|mind| mind.seat != seat);
            self.minds.push(Mind { seat, by: by.map(str::to_owned), thoughts });
        }
    }

    fn thought(&mut self, mut explanation: Explanation) -> Thought {
        let layers = std::mem::take(&mut explanation.layers);
        let heat = layers.into_iter().map(|layer| (layer.name, self.number_of(&layer.values))).collect();
        Thought { explanation, heat }
    }

    /// Whole numbers are kept exactly, and others to three digits.
    fn number_of(&mut self, values: &MapMatrix<f32>) -> usize {
        let word = |value: &f32| if value.fract() == 0.0 { value.to_string() } else { format!("{value:.2e}") };
        let text = values.as_slice().iter().map(word).collect::<Vec<_>>().join(" ");
        let next = self.grids.len();
        *self.grids.entry(text).or_insert(next)
    }
}

fn in_order<S: Serializer>(grids: &HashMap<String, usize>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut numbered: Vec<_> = grids.iter().collect();
    numbered.sort_unstable_by_key(|&(_, number)| number);
    serializer.collect_seq(numbered.into_iter().map(|(text, _)| text))
}
