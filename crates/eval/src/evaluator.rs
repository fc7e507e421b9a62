use std::sync::{Arc, LazyLock};

use generals_game::Scoring;
use generals_map::{Distances, Seat, Size, Tile, TileSet};
use generals_net::Network;
use smallvec::SmallVec;

use crate::details::{Circumstances, SideDetails};
use crate::holdings::Sides;
use crate::terms::{self, LAYOUT, Terms};
use crate::trace::Row;
use crate::{Chances, FeatureNames, Features, Name, Position, Regime, SideTrace, Trace, Weights};

/// Where the turn cap is a draw, a lead counts for less and less over this many turns before it.
const CLOSING_TURNS: u32 = 100;

static FITTED: LazyLock<Evaluator> = LazyLock::new(|| {
    let weights = Weights::zero(&LAYOUT).with_toml(include_str!("../weights.toml"));
    Evaluator::new(Arc::new(weights.expect("a test opens the embedded weights")), Vec::new())
});

/// Rates positions. It keeps the walks from each general while the ground is the same, so reuse it through a game.
#[derive(Clone, Debug)]
pub struct Evaluator {
    weights: Arc<Weights>,
    added: Vec<AddedTerm>,
    /// By regime, with their inputs in the order of this evaluator's features.
    networks: Arc<[Option<Network>]>,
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
        FITTED.clone()
    }
}

impl Evaluator {
    /// The name of its network among the [`Weights`].
    pub const NETWORK: &str = "value";

    /// The evaluator with `weights`, unless they are of another [`Layout`](crate::Layout) than its own.
    pub fn with_weights(weights: Weights) -> Option<Self> {
        (*weights.layout() == LAYOUT).then(|| Self::new(Arc::new(weights), Vec::new()))
    }

    /// The same evaluator with the added terms of `other` in place of its own.
    #[must_use]
    pub fn with_terms_of(self, other: &Self) -> Self {
        Self::new(self.weights, other.added.clone())
    }

    /// The same evaluator with a term of your own, which adds `weight` times its `measure` to the log odds of each side.
    /// It is given the first seat of the side, and counts for nothing where it is not finite. The network reads it
    /// too, so fitting corrects the weight.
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
        self.added.retain(|term| term.name != name);
        self.added.push(AddedTerm { name, weight, measure });
        Self::new(self.weights, self.added)
    }

    /// Its weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The names of the [features](Trace::features) that its network reads.
    pub fn feature_names(&self) -> FeatureNames {
        feature_names(&self.added)
    }

    /// Each seat's chances. Takes O(tiles × sides).
    pub fn evaluate(&mut self, position: &Position<'_>) -> Chances {
        self.trace(position).chances().clone()
    }

    /// The chances, and the terms that they come from.
    pub fn trace(&mut self, position: &Position<'_>) -> Trace {
        let (board, rules) = (position.board, position.rules);
        let sides = Sides::of(position);
        self.map_walks(board.size(), &sides);
        let walks = |general: Tile| &self.walks[self.walks.partition_point(|&(from, _)| from < general)].1;
        let (terms, strikes) = terms::measure(position, &sides, walks);

        let turns_left = rules.max_turns.saturating_sub(board.turn()).min(CLOSING_TURNS);
        let trust = if rules.scoring == Scoring::WinOnly { turns_left as f32 / CLOSING_TURNS as f32 } else { 1.0 };
        let phases = terms::phases(board.turn()).map(|share| share * trust);
        let regime = Regime::of(rules, board.teams(), sides.holdings.len());
        let mut weights = Row::from_elem(0.0, Terms::COUNT);
        self.weights.blend(regime, &phases, &mut weights);
        weights.extend(self.added.iter().map(|term| term.weight * trust).chain([trust]));

        let measure = |side: usize| {
            let added = self.added.iter().map(|term| (term.measure)(position, sides.holdings[side].captain));
            let mut row = Vec::with_capacity(2 * (Terms::COUNT + self.added.len() + SideDetails::COUNT));
            row.extend(terms[side].to_array());
            row.extend(added.map(|value| if value.is_finite() { value } else { 0.0 }));
            row.extend(SideDetails::of(position, &sides, side, strikes[side], walks).to_array());
            row
        };
        let shared = phases.into_iter().chain(Circumstances::of(position, &sides).to_array()).collect();
        let features = Features::new(shared, with_leads((0..terms.len()).map(measure).collect(), &sides));

        let pass = self.networks[regime as usize].as_ref().map(|network| network.pass().read(&features.shared));
        let side = |(side, row): (usize, &Vec<f32>)| {
            let network = pass.clone().map_or(0.0, |pass| pass.read(row).output());
            SideTrace::new(sides.holdings[side].captain, Row::from_slice(&row[..weights.len() - 1]), network, &weights)
        };
        let sides: SmallVec<[SideTrace; 2]> = features.rows.iter().enumerate().map(side).collect();
        Trace {
            chances: Chances::new(position, &sides, SideTrace::strength),
            table_chances: Chances::new(position, &sides, |side| side.table_strength),
            added: self.added.iter().map(|term| term.name).collect(),
            regime,
            features,
            weights,
            sides,
        }
    }

    fn new(weights: Arc<Weights>, added: Vec<AddedTerm>) -> Self {
        let networks = weights.networks_reading(Self::NETWORK, &feature_names(&added).all()).into();
        Self { weights, added, networks, ground: (Size::MAX, TileSet::new()), walks: Vec::new() }
    }

    /// Makes `walks` hold the steps from every general, in the order of their tiles.
    fn map_walks(&mut self, size: Size, sides: &Sides) {
        if self.ground != (size, sides.open) {
            self.ground = (size, sides.open);
            self.walks.clear();
        }
        let generals: TileSet = sides.holdings.iter().flat_map(|own| &own.generals).map(|&(_, tile)| tile).collect();
        self.walks.retain(|&(from, _)| generals.contains(from));
        for general in &generals {
            if let Err(place) = self.walks.binary_search_by_key(&general, |&(from, _)| from) {
                self.walks.insert(place, (general, Distances::new(size, [general], &sides.open)));
            }
        }
    }
}

fn feature_names(added: &[AddedTerm]) -> FeatureNames {
    let names = |names: &'static [Name]| names.iter().map(|name| name.name().to_owned());
    let added = added.iter().map(|term| format!("added.{}", term.name));
    let mut row: Vec<String> = names(Terms::NAMES).chain(added).chain(names(SideDetails::NAMES)).collect();
    row.extend(row.clone().into_iter().map(|name| name + ".lead"));
    FeatureNames::new(names(LAYOUT.columns()).chain(names(Circumstances::NAMES)).collect(), row)
}

/// Extends the row of each side by how far each of its features is above that of the strongest other side.
fn with_leads(mut rows: Vec<Vec<f32>>, sides: &Sides) -> Vec<Vec<f32>> {
    let count = rows.first().map_or(0, Vec::len);
    for side in 0..rows.len() {
        let rival = sides.strongest_but(side);
        for feature in 0..count {
            let lead = rows[side][feature] - rows[rival][feature];
            rows[side].push(lead);
        }
    }
    rows
}
