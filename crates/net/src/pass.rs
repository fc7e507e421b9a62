use smallvec::SmallVec;

use crate::Network;

/// A layer of up to this many outputs needs no allocation.
type Sums = SmallVec<[f32; 96]>;

/// The sums that are worked on together, which fit in the registers, and the rows.
const BLOCK: usize = 32;
const BATCH: usize = 64;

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
    let width = sums.len();
    // Half of the factors are zero, in no pattern, so they are left out without a branch.
    let mut terms = [(0, 0.0); BATCH];
    let mut factors = factors.enumerate().peekable();
    while factors.peek().is_some() {
        let mut count = 0;
        for (row, factor) in factors.by_ref().take(BATCH) {
            terms[count] = (row * width, factor);
            count += usize::from(factor != 0.0);
        }
        let (blocks, rest) = sums.as_chunks_mut::<BLOCK>();
        for (place, block) in blocks.iter_mut().enumerate() {
            add_block(block, &terms[..count], &rows[place * BLOCK..]);
        }
        for (place, sum) in (width - rest.len()..).zip(rest) {
            add_block(std::array::from_mut(sum), &terms[..count], &rows[place..]);
        }
    }
}

/// Adds the `weights` from the start of each of `terms`, times its factor.
#[inline]
fn add_block<const N: usize>(sums: &mut [f32; N], terms: &[(usize, f32)], weights: &[f32]) {
    let mut local = *sums;
    for &(start, factor) in terms {
        for (sum, weight) in local.iter_mut().zip(&weights[start..start + N]) {
            *sum += factor * weight;
        }
    }
    *sums = local;
}
