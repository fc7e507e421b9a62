use std::path::{Path, PathBuf};
use std::sync::Arc;

use generals_files::{FileError, Kind, Line, Lines, Source};
use generals_game::{Position, Rules, Variant};
use generals_map::{Board, Grids, PositionError, Seat, Teams, Terrain};

/// Starting boards from a file. They are played in order, and again from the first when they run out.
#[derive(Clone, Debug)]
pub struct Maps {
    path: PathBuf,
    /// At least one, all with the same teams.
    boards: Arc<[Board]>,
    /// All that the file says, if it is a text position.
    position: Option<Position>,
}

impl Maps {
    /// Reads the league's maps, one JSON object after another, or one text position. The file may be a pipe.
    ///
    /// # Errors
    ///
    /// At the first map with fog, without a general for each seat, or with other seats than the first. In a position,
    /// seats may be out as long as two sides are left.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let source = Source::open(path)?;
        let mut lines = source.lines()?;
        let first = lines.next().ok_or_else(|| source.error("the file holds no map"))??;
        if first.begins(Kind::REPLAY) {
            return Err(source.error("it is a replay; `generals show --turn N` prints a position of it"));
        }
        if first.is_json() {
            return Ok(Self { path: path.to_owned(), boards: read_maps(&first, lines)?.into(), position: None });
        }
        let on_line = |error: PositionError| source.error(error.fault).on_line(error.line);
        let mut position: Position = source.string()?.parse().map_err(on_line)?;
        position.board.set_viewer(Seat::A);
        Self::of_position_at(path.to_owned(), position)
    }

    /// One position, as if it were read from a file called `name`.
    ///
    /// # Errors
    ///
    /// If no game can start from it, as in [`load`](Self::load).
    pub fn of_position(name: &str, position: Position) -> Result<Self, FileError> {
        Self::of_position_at(name.into(), position)
    }

    fn of_position_at(path: PathBuf, position: Position) -> Result<Self, FileError> {
        let living: Vec<Seat> = position.scores.entries().filter(|(_, it)| !it.eliminated).map(|it| it.0).collect();
        check_start(&position.board, &living).map_err(|fault| FileError::new(&path, fault))?;
        Ok(Self { path, boards: [position.board.clone()].into(), position: Some(position) })
    }

    /// The boards, in the order of the file.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The position with its rules and scoreboard, if the file is one.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    pub(crate) fn rules(&self) -> Option<Rules> {
        self.position()?.rules
    }

    /// Forgets a position's own rules, unless they play as `rules` do.
    pub(crate) fn yield_to(&mut self, rules: &Rules) {
        if let Some(position) = &mut self.position {
            position.rules.take_if(|own| !own.play_as(rules));
        }
    }

    pub(crate) fn get(&self, index: u64) -> &Board {
        &self.boards[(index % self.boards.len() as u64) as usize]
    }

    /// The same for the same maps, however their file is named or saved.
    pub(crate) fn checksum(&self) -> u32 {
        let words = self.boards.iter().flat_map(|board| [generals_replay::checksum(board), board.turn()]);
        let headers = self.position().map(Position::headers).unwrap_or_default();
        generals_replay::checksum_of_words(words.chain(headers.bytes().map(u32::from)))
    }

    pub(crate) fn check(&self, variant: Variant, max_turns: u32) -> Result<(), FileError> {
        let first = self.get(0);
        let (found, expected) = (first.teams().seat_count(), variant.seat_count());
        let fault = if found != expected && self.rules().is_none() {
            format!("the maps have {found} seats, but the variant {variant} has {expected}")
        } else if first.turn() >= max_turns {
            format!(
                "the position is at turn {}, but the game stops at turn {max_turns}; raise --max-turns",
                first.turn()
            )
        } else {
            return Ok(());
        };
        Err(FileError::new(&self.path, fault))
    }
}

fn read_maps(first: &Line<'_>, others: Lines<'_>) -> Result<Vec<Board>, FileError> {
    let mut boards = vec![read_map(first)?];
    let expected = boards[0].teams().seat_count();
    for line in others {
        let line = line?;
        let board = read_map(&line)?;
        let found = board.teams().seat_count();
        if found != expected {
            return Err(line.error(format!("this map has {found} seats, but the first has {expected}")));
        }
        boards.push(board);
    }
    Ok(boards)
}

fn read_map(line: &Line<'_>) -> Result<Board, FileError> {
    let grids: Grids = line.json()?;
    let teams = Teams::solo(grids.seat_count()).map_err(|error| line.error(error))?;
    let board = grids.to_board(teams, Seat::A).map_err(|error| line.error(error))?;
    check_start(&board, &teams.seats().collect::<Vec<_>>()).map_err(|fault| line.error(fault))?;
    Ok(board)
}

fn check_start(board: &Board, living: &[Seat]) -> Result<(), String> {
    if let Some(tile) = board.tiles_where(|cell| !cell.terrain().is_visible()).iter().next() {
        return Err(format!(
            "a game cannot start from a board with fog, as at {tile}; take the position without a seat's view"
        ));
    }
    for &seat in living {
        let generals = board.tiles_where(|cell| cell.terrain() == Terrain::General) & board.land(seat);
        match generals.iter().collect::<Vec<_>>()[..] {
            [] => return Err(format!("seat {seat} has no general")),
            [_] => {}
            [one, other, ..] => {
                return Err(format!("seat {seat} has generals at {one} and {other}; are these two boards in one?"));
            }
        }
    }
    let teams = board.teams();
    match living {
        _ if teams.seats().all(|seat| teams.together(seat, Seat::A)) => Err("every seat is on one team".to_owned()),
        [first, others @ ..] if others.iter().any(|&other| !teams.together(other, *first)) => Ok(()),
        _ => Err("the game is over, as no two sides are left".to_owned()),
    }
}
