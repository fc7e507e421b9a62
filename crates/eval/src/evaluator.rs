use std::sync::LazyLock;

use generals_game::Scoring;
use generals_map::{Distances, Seat, Size, Tile, TileSet};
use smallvec::SmallVec;

use crate::camp::{Camp, Survey};
use crate::terms::{self, LAYOUT, Terms};
use crate::trace::Row;
use crate::{Chances, Position, Regime, SideTrace, Trace, Weights};

/// Where the turn cap is a draw, a lead counts for less and less over this many turns before it.
const CLOSING_TURNS: u32 = 100;

static FITTED: LazyLock<Weights> = LazyLock::new(|| {
    Weights::zero(&LAYOUT).with_toml(include_str!("../weights.toml")).expect("a test opens the embedded weights")
});

/// Rates positions. It keeps the walks from each general while the ground is the same, so reuse it through a game.
#[derive(Clone, Debug)]
pub struct Evaluator {
    weights: Weights,
    added: Vec<AddedTerm>,
    /// The board and its open tiles that `walks` hold for.
    ground: (Size, TileSet),
    walks: Vec<(Tile, Distances)>,
}

/// A term of an author's.
#[derive(Clone, Copy, Debug)]
struct AddedTerm {
    name: &'static str,
    weight: f32,
    measure: fn(&Position<'_>, Seat) -> f32,
}

/// The evaluator with the weights that ship with the crate.
impl Default for Evaluator {
    fn default() -> Self {
        Self { weights: FITTED.clone(), added: Vec::new(), ground: (Size::MAX, TileSet::new()), walks: Vec::new() }
    }
}

impl Evaluator {
    /// The evaluator with `weights`, unless they are of another [`Layout`](crate::Layout) than its own.
    pub fn with_weights(weights: Weights) -> Option<Self> {
        (*weights.layout() == LAYOUT).then(|| Self { weights, ..Self::default() })
    }

    /// The same evaluator with a term of your own, which adds `weight` times its `measure` to the log odds of each side.
    /// It is given the first seat of the side, and counts for nothing where it is not finite.
    ///
    /// ```
    /// # use generals_eval::{Evaluator, Position, map::{Board, Seat}};
    /// let board: Board = "aG9 a1 . b1 bG9".parse()?;
    /// let mut evaluator = Evaluator::default().with_term("first_seat", 2.0, |_, seat| f32::from(seat == Seat::A));
    /// assert!(evaluator.evaluate(&Position::new(&board, &Default::default())).win(Seat::A) > 0.85);
    /// # Ok::<(), generals_eval::map::PositionError>(())
    /// ```
    #[must_use]
    pub fn with_term(mut self, name: &'static str, weight: f32, measure: fn(&Position<'_>, Seat) -> f32) -> Self {
        self.added.push(AddedTerm { name, weight, measure });
        self
    }

    /// Its weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Each seat's chances. Takes O(tiles × sides).
    pub fn evaluate(&mut self, position: &Position<'_>) -> Chances {
        self.trace(position).chances().clone()
    }

    /// The chances, and the terms that they come from.
    pub fn trace(&mut self, position: &Position<'_>) -> Trace {
        let (board, rules) = (position.board, position.rules);
        let survey = Survey::of(position);
        self.map_walks(board.size(), &survey);
        let walks = |general: Tile| &self.walks[self.walks.partition_point(|&(from, _)| from < general)].1;
        let measured = terms::measure(position, &survey, walks);

        let turns_left = rules.max_turns.saturating_sub(board.turn()).min(CLOSING_TURNS);
        let trust = if rules.scoring == Scoring::WinOnly { turns_left as f32 / CLOSING_TURNS as f32 } else { 1.0 };
        let phases = terms::phases(board.turn()).map(|share| share * trust);
        let regime = Regime::of(rules, board.teams(), survey.camps.len());
        let mut weights = [0.0; Terms::COUNT];
        self.weights.blend(regime, &phases, &mut weights);
        let mut weights = Row::from_buf(weights);
        weights.extend(self.added.iter().map(|term| term.weight * trust));

        let side = |(camp, terms): (&Camp, &Terms)| {
            let added = self.added.iter().map(|term| (term.measure)(position, camp.captain));
            let mut values = Row::from_buf(terms.to_array());
            values.extend(added.map(|value| if value.is_finite() { value } else { 0.0 }));
            SideTrace::new(camp.captain, values, &weights)
        };
        let sides: SmallVec<[SideTrace; 2]> = survey.camps.iter().zip(&measured).map(side).collect();
        let added = self.added.iter().map(|term| term.name).collect();
        Trace { chances: Chances::new(position, &sides), regime, phases, weights, added, sides }
    }

    /// Makes `walks` hold the steps from every general, in the order of their tiles.
    fn map_walks(&mut self, size: Size, survey: &Survey) {
        if self.ground != (size, survey.open) {
            self.ground = (size, survey.open);
            self.walks.clear();
        }
        let generals: TileSet = survey.camps.iter().flat_map(|camp| &camp.generals).map(|&(_, tile)| tile).collect();
        self.walks.retain(|&(from, _)| generals.contains(from));
        for general in &generals {
            if let Err(place) = self.walks.binary_search_by_key(&general, |&(from, _)| from) {
                self.walks.insert(place, (general, Distances::new(size, [general], &survey.open)));
            }
        }
    }
}
