use std::num::IntErrorKind;
use std::str::FromStr;

use super::header::GAME_HEADERS;
use super::{GameHeader, PositionError, PositionFault, VERSION};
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
/// | `teams: x y x y`, a label of letters and digits for each seat | No allies |
///
/// The headers of a [game](GameHeader) are passed over.
///
/// `#` starts a comment. Blank lines, indentation, the kind of line ending and a byte order mark do not matter.
impl FromStr for Board {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::parse_in_game(text).map(|(board, _)| board)
    }
}

impl Board {
    /// Reads a text position, and gives the headers about its game too.
    ///
    /// # Errors
    ///
    /// At the first line that is at fault. The values of those headers are not looked at.
    pub fn parse_in_game(text: &str) -> Result<(Self, Vec<GameHeader<'_>>), PositionError> {
        let mut draft = Draft::default();
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (line, content) in (1..).zip(lines) {
            let content = content.split('#').next().unwrap_or_default().trim();
            draft.line = line;
            match content.split_once(':') {
                Some((name, value)) => draft.read_header(name.trim(), value.trim()),
                None if content.is_empty() => Ok(()),
                None => draft.read_row(content),
            }
            .map_err(|fault| PositionError { line, fault })?;
        }
        let headers = std::mem::take(&mut draft.game_headers);
        Ok((draft.finish()?, headers))
    }
}

#[derive(Default)]
struct Draft<'a> {
    /// The line being read.
    line: usize,
    /// The highest seat named so far, and the line that first named it.
    last_named: Option<(Seat, usize)>,
    version: Option<u32>,
    turn: Option<u32>,
    viewer: Option<Seat>,
    seats: Option<Teams>,
    teams: Option<Teams>,
    size: Option<Size>,
    cells: Vec<Cell>,
    game_headers: Vec<GameHeader<'a>>,
}

impl<'a> Draft<'a> {
    fn read_header(&mut self, name: &str, value: &'a str) -> Result<(), PositionFault> {
        let wrong = |expected: &'static str| PositionFault::HeaderValue { expected, found: value.to_owned() };
        let number = || {
            value.parse::<u32>().map_err(|error| match error.kind() {
                IntErrorKind::PosOverflow => wrong("a number that fits in 32 bits"),
                _ => wrong("a whole number"),
            })
        };
        let repeated = match name.to_ascii_lowercase().as_str() {
            "version" => match number()? {
                VERSION => self.version.replace(VERSION).is_some(),
                other => return Err(PositionFault::Version(other)),
            },
            "turn" => self.turn.replace(number()?).is_some(),
            "seat" => {
                let seat = value.parse().ok().and_then(Seat::from_letter);
                let seat = seat.ok_or_else(|| wrong("a seat from a to p"))?;
                self.note(seat);
                self.viewer.replace(seat).is_some()
            }
            "seats" => self.seats.replace(Teams::solo(number()? as usize)?).is_some(),
            "teams" => {
                let labels: Vec<&str> = value.split_whitespace().collect();
                // With punctuation allowed, `x, y, x, y` would leave the last seat without its ally.
                if !labels.iter().all(|label| label.chars().all(char::is_alphanumeric)) {
                    return Err(wrong("labels of letters and digits with spaces between them"));
                }
                self.teams.replace(Teams::labelled(&labels)?).is_some()
            }
            other => {
                let known = GAME_HEADERS.into_iter().find(|&known| known == other);
                let name = known.ok_or_else(|| PositionFault::UnknownHeader(name.to_owned()))?;
                let repeated = self.game_headers.iter().any(|header| header.name == name);
                self.game_headers.push(GameHeader { line: self.line, name, value });
                repeated
            }
        };
        match [self.seats, self.teams].map(|line_up| line_up.map(|teams| teams.seat_count())) {
            _ if repeated && self.size.is_some() => Err(PositionFault::SecondPosition),
            _ if repeated => Err(PositionFault::RepeatedHeader(name.to_owned())),
            [Some(seats), Some(teams)] if seats != teams => Err(PositionFault::TeamsMismatch { seats, teams }),
            _ => Ok(()),
        }
    }

    fn note(&mut self, seat: Seat) {
        if self.last_named.is_none_or(|(last, _)| seat > last) {
            self.last_named = Some((seat, self.line));
        }
    }

    fn read_row(&mut self, row: &str) -> Result<(), PositionFault> {
        let found = row.split_whitespace().count();
        let (height, expected) = self.size.map_or((0, found), |size| (size.height(), size.width()));
        self.size = Some(Size::new(height + 1, found)?);
        for word in row.split_whitespace() {
            let cell = read_cell(word)?;
            if let Some(owner) = cell.owner() {
                self.note(owner);
            }
            self.cells.push(cell);
        }
        if found == expected { Ok(()) } else { Err(PositionFault::Ragged { expected, found }) }
    }

    fn finish(self) -> Result<Board, PositionError> {
        let cells = self.size.and_then(|size| MapMatrix::from_vec(size, self.cells));
        let cells = cells.ok_or(PositionError { line: self.line.max(1), fault: PositionFault::NoGrid })?;
        let (last_named, line) = self.last_named.unwrap_or((Seat::A, 1));
        let at_fault = |fault: PositionFault| PositionError { line, fault };
        let teams = self.teams.or(self.seats).map_or_else(|| Teams::solo(last_named.max(Seat::B).index() + 1), Ok);
        let teams = teams.map_err(|error| at_fault(error.into()))?;
        let viewer = self.viewer.unwrap_or(Seat::A);
        let mut board = Board::new(cells, teams, viewer).map_err(|error| at_fault(error.into()))?;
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
