//! Fitted weights: tables and networks.

mod file;
mod layout;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use generals_net::{Input, Network};

pub use self::file::WeightsError;
pub use self::layout::{Layout, Name};
use crate::Regime;

/// For each [`Regime`], a weight for each term and column of a [`Layout`], and any networks.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    layout: &'static Layout,
    /// By regime, then term, then column.
    values: Vec<f32>,
    networks: BTreeMap<(Regime, &'static str), Arc<Network>>,
    evaluation: Option<Arc<Weights>>,
}

impl Weights {
    /// A table in which nothing counts.
    pub fn zero(layout: &'static Layout) -> Self {
        let values = vec![0.0; Regime::ALL.len() * layout.area()];
        Self { layout, values, networks: BTreeMap::new(), evaluation: None }
    }

    /// Its terms and columns.
    pub fn layout(&self) -> &'static Layout {
        self.layout
    }

    /// The weights of `regime`, term by term.
    pub fn section(&self, regime: Regime) -> &[f32] {
        &self.values[regime as usize * self.layout.area()..][..self.layout.area()]
    }

    /// The same, to change.
    pub fn section_mut(&mut self, regime: Regime) -> &mut [f32] {
        &mut self.values[regime as usize * self.layout.area()..][..self.layout.area()]
    }

    /// The network of `regime` that is called `name`.
    pub fn network(&self, regime: Regime, name: &'static str) -> Option<&Network> {
        self.networks.get(&(regime, name)).map(Arc::as_ref)
    }

    /// Gives all of `regimes` one `network` for that, if the layout has one of that name.
    pub fn set_network(&mut self, regimes: &[Regime], name: &'static str, network: Network) {
        if self.layout.networks().contains(&name) {
            let network = Arc::new(network);
            self.networks.extend(regimes.iter().map(|&regime| ((regime, name), Arc::clone(&network))));
        }
    }

    /// For each regime, its network called `name`, changed to take the values of `inputs` in that order.
    pub fn networks_reading<'a>(
        &self,
        name: &'static str,
        inputs: &(impl Iterator<Item = &'a str> + Clone),
    ) -> Vec<Option<Network>> {
        let reading = |network: &Network| network.with_inputs(inputs.clone().map(Input::new));
        Regime::ALL.iter().map(|&regime| self.network(regime, name).map(reading)).collect()
    }

    /// The tables alone, those of its evaluation too.
    #[must_use]
    pub fn without_networks(self) -> Self {
        let evaluation = self.evaluation.map(|weights| Arc::new(Arc::unwrap_or_clone(weights).without_networks()));
        Self { networks: BTreeMap::new(), evaluation, ..self }
    }

    /// The weights of the evaluation that these were fitted with. A judge's file carries them.
    pub fn evaluation(&self) -> Option<&Self> {
        self.evaluation.as_deref()
    }

    /// The same weights, carrying those of `evaluator`.
    #[must_use]
    pub fn with_evaluation(self, evaluator: &crate::Evaluator) -> Self {
        Self { evaluation: Some(Arc::new(evaluator.weights().clone())), ..self }
    }

    /// Puts in `blended` each term's weight, when each column counts as much as `columns` says.
    pub fn blend(&self, regime: Regime, columns: &[f32], blended: &mut [f32]) {
        for (weight, row) in blended.iter_mut().zip(self.section(regime).chunks_exact(self.layout.columns().len())) {
            *weight = row.iter().zip(columns).map(|(weight, share)| weight * share).sum();
        }
    }
}
