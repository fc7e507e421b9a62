use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use generals_map::{Board, Cell, Seat, Terrain};

const SEAT_COLOURS: [AnsiColor; 8] = [
    AnsiColor::Red,
    AnsiColor::Blue,
    AnsiColor::Green,
    AnsiColor::Magenta,
    AnsiColor::Yellow,
    AnsiColor::Cyan,
    AnsiColor::BrightRed,
    AnsiColor::BrightBlue,
];

/// Writes the `text` position of `board`, with each seat's tiles in colour. The stream drops unwanted colours.
pub(crate) fn write(out: &mut dyn Write, text: &str, board: &Board) -> io::Result<()> {
    let lines: Vec<&str> = text.lines().collect();
    let (headers, rows) = lines.split_at(lines.len() - board.size().height());
    headers.iter().try_for_each(|header| writeln!(out, "{header}"))?;
    for (row, cells) in rows.iter().zip(board.cells().as_slice().chunks(board.size().width())) {
        let mut rest = *row;
        for &cell in cells {
            let (word, style) = (cell.to_string(), style_of(cell));
            let (gap, after) = rest.split_once(&word).unwrap_or_default();
            write!(out, "{gap}{style}{word}{style:#}")?;
            rest = after;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(crate) fn colour_of(seat: Seat) -> Style {
    SEAT_COLOURS[seat.index() % SEAT_COLOURS.len()].on_default()
}

fn style_of(cell: Cell) -> Style {
    let colour = cell.owner().map(colour_of).unwrap_or_default();
    match cell.terrain() {
        Terrain::General => colour.bold().invert(),
        Terrain::Castle => colour.bold(),
        _ if cell.owner().is_none() => colour.dimmed(),
        _ => colour,
    }
}
