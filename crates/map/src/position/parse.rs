use std::str::FromStr;

use super::{PositionError, PositionFault, VERSION};
use crate::{Army, Board, Cell, MAX_ARMY, MapMatrix, Seat, Size, Teams, Terrain};

/// Reads a text position: optional headers, then a row of tiles on each line.
///
/// | Tile | Meaning |
/// |---|---|
/// | `.` `M` | Empty land, a mountain |
/// | `?` `^` | Fog, an obstacle in fog |
/// | `7` `C40` | Neutral land or a neutral castle, with its army |
/// | `a5` `aC12` `aG3` | Land, a castle and the general of seat `a`, with their army |
///
/// | Header | Default |
/// |---|---|
/// | `version: 1` | 1 |
/// | `turn: 120` | 0 |
/// | `seat: b`, the viewer | `a` |
/// | `seats: 4` | Up to the last seat named, and at least 2 |
/// | `teams: x y x y`, a label for each seat | No allies |
///
/// `#` starts a comment. Blank lines, indentation, CRLF and a byte order mark do not matter.
impl FromStr for Board {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let mut draft = Draft::default();
        let mut last_line = 1;
        for (line, content) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let content = content.split('#').next().unwrap_or_default().trim();
            if content.is_empty() {
                continue;
            }
            last_line = line;
            match content.split_once(':') {
                Some((name, value)) => draft.read_header(name.trim(), value.trim()),
                None => draft.read_row(content),
            }
            .map_err(|fault| PositionError { line, fault })?;
        }
        draft.finish().map_err(|fault| PositionError { line: last_line, fault })
    }
}

#[derive(Default)]
struct Draft {
    version: Option<u32>,
    turn: Option<u32>,
    viewer: Option<Seat>,
    seats: Option<Teams>,
    teams: Option<Teams>,
    size: Option<Size>,
    cells: Vec<Cell>,
}

impl Draft {
    fn read_header(&mut self, name: &str, value: &str) -> Result<(), PositionFault> {
        let wrong = |expected: &'static str| PositionFault::HeaderValue { expected, found: value.to_owned() };
        let number = || value.parse::<u32>().map_err(|_| wrong("a whole number"));
        let repeated = match name.to_ascii_lowercase().as_str() {
            "version" => match number()? {
                VERSION => self.version.replace(VERSION).is_some(),
                other => return Err(PositionFault::Version(other)),
            },
            "turn" => self.turn.replace(number()?).is_some(),
            "seat" => {
                let seat = value.parse().ok().and_then(Seat::from_letter);
                self.viewer.replace(seat.ok_or_else(|| wrong("a seat from a to p"))?).is_some()
            }
            "seats" => self.seats.replace(Teams::solo(number()? as usize)?).is_some(),
            "teams" => self.teams.replace(Teams::labelled(&value.split_whitespace().collect::<Vec<_>>())?).is_some(),
            _ => return Err(PositionFault::UnknownHeader(name.to_owned())),
        };
        if repeated { Err(PositionFault::RepeatedHeader(name.to_owned())) } else { Ok(()) }
    }

    fn read_row(&mut self, row: &str) -> Result<(), PositionFault> {
        let found = row.split_whitespace().count();
        let (height, expected) = self.size.map_or((0, found), |size| (size.height(), size.width()));
        self.size = Some(Size::new(height + 1, found)?);
        for word in row.split_whitespace() {
            self.cells.push(read_cell(word)?);
        }
        if found == expected { Ok(()) } else { Err(PositionFault::Ragged { expected, found }) }
    }

    fn finish(self) -> Result<Board, PositionFault> {
        let viewer = self.viewer.unwrap_or(Seat::A);
        let last_named = self.cells.iter().filter_map(|cell| cell.owner()).fold(viewer.max(Seat::B), Seat::max);
        let teams = match (self.seats, self.teams) {
            (Some(seats), Some(teams)) if seats.seat_count() != teams.seat_count() => {
                return Err(PositionFault::TeamsMismatch { seats: seats.seat_count(), teams: teams.seat_count() });
            }
            (_, Some(teams)) | (Some(teams), None) => teams,
            (None, None) => Teams::solo(last_named.index() + 1)?,
        };
        let cells = self.size.and_then(|size| MapMatrix::from_vec(size, self.cells)).ok_or(PositionFault::NoGrid)?;
        let mut board = Board::new(cells, teams, viewer)?;
        board.set_turn(self.turn.unwrap_or(0));
        Ok(board)
    }
}

fn read_cell(word: &str) -> Result<Cell, PositionFault> {
    match word {
        "." => return Ok(Cell::EMPTY),
        "M" => return Ok(Cell::MOUNTAIN),
        "?" => return Ok(Cell::EMPTY.fogged()),
        "^" => return Ok(Cell::MOUNTAIN.fogged()),
        _ => {}
    }
    let owner = word.chars().next().and_then(Seat::from_letter);
    let rest = &word[usize::from(owner.is_some())..];
    let (terrain, digits) = match rest.split_at_checked(1) {
        Some(("C", digits)) => (Terrain::Castle, digits),
        Some(("G", digits)) if owner.is_some() => (Terrain::General, digits),
        _ => (Terrain::Plain, rest),
    };
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(PositionFault::Tile(word.to_owned()));
    }
    let army = digits.parse::<Army>().ok().filter(|&army| army <= MAX_ARMY);
    Ok(Cell::new(terrain, owner, army.ok_or_else(|| PositionFault::Army(word.to_owned()))?))
}
