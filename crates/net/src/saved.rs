//! A network as it is stored.

use std::collections::HashSet;

use data_encoding::BASE64;
use serde::{Deserialize, Serialize};

use crate::{Input, Network};

/// Far beyond any fitted number, and small enough that a few layers of sums do not overflow.
const LARGEST: f32 = 1e4;
const MOST_HIDDEN_LAYERS: usize = 3;
const WIDEST: usize = 1024;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved {
    hidden: Vec<usize>,
    inputs: Vec<String>,
    centres: Numbers,
    scales: Numbers,
    parameters: Numbers,
}

/// Base64 of four little-endian bytes each, which is exact, short and quick to read.
#[derive(Serialize, Deserialize)]
struct Numbers(String);

#[derive(Debug, thiserror::Error)]
pub(crate) enum SavedError {
    #[error("a network has at most {MOST_HIDDEN_LAYERS} hidden layers, each of 1 to {WIDEST} units")]
    Shape,
    #[error("the network has the input {0:?} twice")]
    Twice(String),
    #[error("the network's {0} are not base64: {1}")]
    Encoding(&'static str, data_encoding::DecodeError),
    #[error("the network has {bytes} bytes of {field}, and needs {needed}")]
    Length { field: &'static str, bytes: usize, needed: usize },
    #[error("the network's {0} include {1}, and the limit is ±{LARGEST}")]
    Range(&'static str, f32),
}

impl Numbers {
    fn new(numbers: impl Iterator<Item = f32>) -> Self {
        Self(BASE64.encode(&numbers.flat_map(f32::to_le_bytes).collect::<Vec<u8>>()))
    }

    fn decode(&self, field: &'static str, count: usize) -> Result<Vec<f32>, SavedError> {
        let bytes = BASE64.decode(self.0.as_bytes()).map_err(|error| SavedError::Encoding(field, error))?;
        let needed = count * size_of::<f32>();
        if bytes.len() != needed {
            return Err(SavedError::Length { field, bytes: bytes.len(), needed });
        }
        let checked = |number: f32| {
            if number.abs() <= LARGEST { Ok(number) } else { Err(SavedError::Range(field, number)) }
        };
        bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).map(checked).collect()
    }
}

impl From<Network> for Saved {
    fn from(Network { inputs, mut widths, parameters }: Network) -> Self {
        widths.pop();
        Self {
            hidden: widths,
            centres: Numbers::new(inputs.iter().map(|input| input.centre)),
            scales: Numbers::new(inputs.iter().map(|input| input.scale)),
            inputs: inputs.into_iter().map(|input| input.name).collect(),
            parameters: Numbers::new(parameters.into_iter()),
        }
    }
}

impl TryFrom<Saved> for Network {
    type Error = SavedError;

    fn try_from(Saved { hidden, inputs: names, centres, scales, parameters }: Saved) -> Result<Self, SavedError> {
        if hidden.len() > MOST_HIDDEN_LAYERS || hidden.iter().any(|width| !(1..=WIDEST).contains(width)) {
            return Err(SavedError::Shape);
        }
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
            return Err(SavedError::Twice(name.clone()));
        }
        let scalings = centres.decode("centres", names.len())?.into_iter().zip(scales.decode("scales", names.len())?);
        let inputs = names.into_iter().zip(scalings).map(|(name, (centre, scale))| Input { name, centre, scale });
        let widths = hidden.into_iter().chain([1]).collect();
        let mut network = Self { inputs: inputs.collect(), widths, parameters: Vec::new() };
        network.parameters = parameters.decode("parameters", network.parameter_count())?;
        Ok(network)
    }
}
