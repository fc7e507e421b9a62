use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::NameError;

/// A release of the league, which fixes its rules, maps and messages. It parses from and prints as `0.3` or `0.7`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Release {
    /// 0.3.0, which the league's wiki describes.
    #[serde(rename = "0.3")]
    V0_3,
    /// 0.7, which the league runs today.
    #[default]
    #[serde(rename = "0.7")]
    V0_7,
}

impl FromStr for Release {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        match name {
            "0.3" => Ok(Self::V0_3),
            "0.7" => Ok(Self::V0_7),
            _ => Err(NameError::new("league release", name, "0.3 or 0.7")),
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::V0_3 => "0.3",
            Self::V0_7 => "0.7",
        })
    }
}
