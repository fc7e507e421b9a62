//! Writes weights as a TOML file.

use std::fmt::Write;

use super::file::VERSION;
use super::{Name, Weights};
use crate::Regime;

impl Weights {
    /// The weights as a TOML file. The meaning of each column and term comes first, and the networks last.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\nkind = {:?}\n", self.layout.kind());
        for (title, names) in [("Columns", self.layout.columns()), ("Terms", self.layout.terms())] {
            _ = writeln!(text, "\n# {title}");
            for name in names {
                _ = writeln!(text, "#   {}: {}", name.name(), name.meaning());
            }
        }
        let parts = || std::iter::once(("", self)).chain(self.evaluation().map(|weights| ("evaluation.", weights)));
        parts().for_each(|(prefix, weights)| weights.write_tables(prefix, &mut text));
        parts().for_each(|(prefix, weights)| weights.write_networks(prefix, &mut text));
        text
    }

    fn write_tables(&self, prefix: &str, text: &mut String) {
        let (terms, columns) = (self.layout.terms(), self.layout.columns());
        let width = terms.iter().map(|term| term.name().len()).max().unwrap_or(0);
        for &regime in Regime::ALL {
            _ = writeln!(text, "\n[{prefix}{regime}]");
            for (term, weights) in terms.iter().zip(self.section(regime).chunks_exact(columns.len())) {
                _ = writeln!(text, "{:width$} = {}", term.name(), row(weights, columns));
            }
        }
    }

    fn write_networks(&self, prefix: &str, text: &mut String) {
        for (&(regime, name), network) in &self.networks {
            let sharers = Regime::ALL.iter().filter(|&&other| self.network(other, name) == Some(network));
            if sharers.clone().next() == Some(&regime) {
                let sections = sharers.map(Regime::to_string).collect::<Vec<_>>().join("-");
                let fields = toml::to_string(network.as_ref()).expect("a network is a table of strings and lists");
                _ = write!(text, "\n[{prefix}networks.{sections}.{name}]\n{fields}");
            }
        }
    }
}

/// A row in which any weight is zero gives the others by name.
fn row(weights: &[f32], columns: &[Name]) -> String {
    let named = columns.iter().zip(weights).filter(|(_, weight)| weight.abs() >= 0.0005);
    let entry = |(column, weight): (&Name, &f32)| {
        let name = column.name();
        if name.contains(' ') { format!(" {name:?} = {weight:.3}") } else { format!(" {name} = {weight:.3}") }
    };
    let entries: Vec<String> = named.map(entry).collect();
    if entries.len() < weights.len() {
        format!("{{{} }}", entries.join(","))
    } else {
        format!("[{}]", weights.iter().map(|weight| format!("{weight:7.3}")).collect::<Vec<_>>().join(", "))
    }
}
