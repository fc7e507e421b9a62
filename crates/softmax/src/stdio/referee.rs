//! The server's end.

use std::fmt::Write;

use generals_game::{Action, GameInfo, Observation};
use generals_map::{Army, Grids, MapMatrix};

use super::integers;
use crate::message::{MessageError, read_action};
use crate::sides;

/// As much of a bad line as an error quotes.
const QUOTED_CHARS: usize = 60;

/// Why a bot's line is not an action.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplyError {
    /// It is not five integers. This is how it begins.
    #[error("expected five integers, found {0:?}")]
    NotFiveIntegers(String),
    /// The league would reject the action.
    #[error(transparent)]
    Rejected(#[from] MessageError),
}

/// The line that opens a game, `seat height width`, with its newline.
pub fn handshake(game: &GameInfo) -> String {
    format!("{} {} {}\n", game.seat.index(), game.size.height(), game.size.width())
}

/// The lines of one turn: `turn my_land my_army opp_land opp_army`, then the terrain, owner and army grids.
pub fn observation(observation: &Observation) -> String {
    let (mine, others) = (observation.my_score(), sides::other_seats(observation));
    let mut text = format!("{} {} {} {} {}\n", observation.turn(), mine.land, mine.army, others.land, others.army);
    let grids = Grids::from(&observation.board);
    push_grid(&mut text, &grids.type_grid);
    push_grid(&mut text, &sides::owner_grid(&observation.board));
    push_grid(&mut text, &grids.army_grid);
    text
}

/// Reads a bot's line, `kind row col direction split`, as strictly as the league reads an action.
///
/// # Errors
///
/// If the line is not five integers that are in range for `game`.
pub fn parse_reply(line: &str, game: &GameInfo) -> Result<Action, ReplyError> {
    let quote = || ReplyError::NotFiveIntegers(line.trim().chars().take(QUOTED_CHARS).collect());
    Ok(read_action(integers(line).ok_or_else(quote)?, game)?)
}

fn push_grid(text: &mut String, grid: &MapMatrix<impl Copy + Into<Army>>) {
    for row in grid.as_slice().chunks(grid.size().width()) {
        for &value in row {
            match value.into() {
                // Nearly every value is one digit, for which formatting costs far more than it is worth.
                digit @ 0..=9 => text.push(char::from(b'0' + digit as u8)),
                // Writing to a string cannot fail.
                number => _ = write!(text, "{number}"),
            }
            text.push(' ');
        }
        text.pop();
        text.push('\n');
    }
}
