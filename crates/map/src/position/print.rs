use std::fmt;

use super::VERSION;
use crate::{Board, Cell, Terrain};

/// Prints the cell as a tile of a text position.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let structure = match self.terrain() {
            Terrain::Fog => return f.pad("?"),
            Terrain::Obstacle => return f.pad("^"),
            Terrain::Mountain => return f.pad("M"),
            Terrain::Plain if *self == Self::EMPTY => return f.pad("."),
            Terrain::Plain => "",
            Terrain::Castle => "C",
            Terrain::General => "G",
        };
        let owner = self.owner().map(|seat| seat.to_string()).unwrap_or_default();
        f.pad(&format!("{owner}{structure}{}", self.army()))
    }
}

/// Prints a text position that parses back to the same board, unless it has what no game has: a general without an
/// owner, or a seat outside the game.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let teams = self.teams();
        writeln!(f, "version: {VERSION}\nturn: {}\nseat: {}", self.turn(), self.viewer())?;
        if teams.has_allies() {
            let labels: Vec<String> = teams.seats().map(|seat| teams.captain(seat).to_string()).collect();
            writeln!(f, "teams: {}", labels.join(" "))?;
        } else {
            writeln!(f, "seats: {}", teams.seat_count())?;
        }
        let words = self.cells().map(Cell::to_string);
        let words = words.view();
        let widths: Vec<usize> =
            words.columns().into_iter().map(|column| column.iter().map(String::len).fold(2, usize::max)).collect();
        for row in words.rows() {
            let padded: Vec<String> = row.iter().zip(&widths).map(|(word, &width)| format!("{word:width$}")).collect();
            writeln!(f, "{}", padded.join(" ").trim_end())?;
        }
        Ok(())
    }
}

/// The text position, so that a failed test shows a board that can be pasted.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
