use smallvec::SmallVec;

use crate::Network;

/// A layer of up to this many outputs needs no allocation.
type Sums = SmallVec<[f32; 96]>;

/// A run of a [`Network`] that has read its first inputs.
///
/// ```
/// # use generals_net::{Input, Network};
/// let mut network = Network::new(["turn", "army"].map(Input::new).into(), &[4]);
/// network.parameters_mut().fill(0.5);
/// let on_this_turn = network.pass().read(&[120.0]);
/// assert_eq!(on_this_turn.clone().read(&[30.0]).output(), network.run(&[120.0, 30.0]));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Pass<'a> {
    network: &'a Network,
    read: usize,
    /// Those of the first layer.
    sums: Sums,
}

impl<'a> Pass<'a> {
    pub(crate) fn new(network: &'a Network) -> Self {
        let width = network.widths[0];
        Self { network, read: 0, sums: Sums::from_slice(&network.parameters[network.inputs.len() * width..][..width]) }
    }

    /// Reads the `values` of the next inputs. Any beyond the last input are ignored.
    pub fn read(mut self, values: &[f32]) -> Self {
        let Network { inputs, parameters, .. } = self.network;
        let scaled = inputs[self.read..].iter().zip(values).map(|(input, &value)| input.scaled(value));
        let rows = &parameters[self.read * self.sums.len()..];
        add_rows(&mut self.sums, scaled, rows);
        self.read = (self.read + values.len()).min(inputs.len());
        self
    }

    /// The output. An input that was not read counts for nothing.
    pub fn output(self) -> f32 {
        let Self { network, mut sums, .. } = self;
        let mut rest = &network.parameters[(network.inputs.len() + 1) * sums.len()..];
        for &width in &network.widths[1..] {
            let (weights, later) = rest.split_at(sums.len() * width);
            let mut next = Sums::from_slice(&later[..width]);
            add_rows(&mut next, sums.iter().map(|sum| sum.max(0.0)), weights);
            (sums, rest) = (next, &later[width..]);
        }
        sums[0]
    }
}

/// Adds each of `rows` times its factor. Row by row, the sums vectorise without a change of their order.
fn add_rows(sums: &mut [f32], factors: impl Iterator<Item = f32>, rows: &[f32]) {
    for (factor, row) in factors.zip(rows.chunks_exact(sums.len())).filter(|&(factor, _)| factor != 0.0) {
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum += factor * weight;
        }
    }
}
