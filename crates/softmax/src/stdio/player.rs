//! The bot's end.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::str::FromStr;

use generals_game::{Action, Agent, GameInfo, MAX_TURNS, Observation, Release, Rules, Turn};
use generals_map::{Grids, MAX_SEATS, MapMatrix, Seat, Size, Teams};

use super::integers;
use crate::guarded::Guarded;
use crate::message::{MAX_MESSAGE_BYTES, MessageError};
use crate::sides;

/// Why a game over stdio stopped before the end of its input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The input could not be read, or the output written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input breaks the protocol, which has no way to find the next turn after that.
    #[error("input line {line}: {fault}")]
    #[non_exhaustive]
    Input {
        /// The number of the last line read, from 1.
        line: u64,
        /// What is wrong.
        fault: String,
    },
}

/// Plays one game with `agent`, until the input ends. The protocol names no rules, so `release` and `building` do.
///
/// The agent plays a two-seat game, as seat `a` if its real seat is 0 and as `b` otherwise. In a free-for-all its one
/// opponent holds the land, army and generals of all the others. It has no clock and gets no receipts. If it panics,
/// it passes.
///
/// ```
/// use generals_game::{Action, Agent, Release, Turn};
///
/// struct Idle;
/// impl Agent for Idle {
///     fn act(&mut self, _: &mut Turn<'_>) -> Action { Action::Pass }
/// }
///
/// // Seat 0 on a board of 1 × 2, then the totals and the three grids of turn 0.
/// let (input, mut output) = ("0 1 2\n0 1 1 1 1\n4 4\n1 2\n1 1\n", Vec::new());
/// generals_softmax::stdio::play(Idle, Release::V0_7, false, input.as_bytes(), &mut output)?;
/// assert_eq!(output, b"1 0 0 0 0\n");
/// # Ok::<(), generals_softmax::stdio::PlayError>(())
/// ```
///
/// # Errors
///
/// If the input breaks the protocol or is past a limit, or either stream fails.
pub fn play(
    agent: impl Agent,
    release: Release,
    building: bool,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<(), PlayError> {
    let mut reader = Reader { input, line: String::new(), number: 0 };
    let Some((seat, size)) = reader.handshake()? else { return Ok(()) };
    let mut next = reader.observation(seat, size)?;
    let Some(first) = &next else { return Ok(()) };
    let mut expected_turn = first.turn();
    let mut agent = Guarded::start(agent, describe_game(first, release, building));
    while let Some(observation) = next {
        let action = if observation.my_score().eliminated {
            Action::Pass
        } else {
            agent.observe(&observation);
            agent.act(Turn::new(&observation).behind(observation.turn() > expected_turn))
        };
        let [kind, row, col, direction, split] = action.encode();
        output.write_all(format!("{kind} {row} {col} {direction} {split}\n").as_bytes())?;
        output.flush()?;
        expected_turn = observation.turn() + 1;
        next = reader.observation(seat, size)?;
    }
    Ok(())
}

/// A two-seat game with the turn cap of the real one, whose seats each hold one tile at turn 0.
fn describe_game(first: &Observation, release: Release, building: bool) -> GameInfo {
    let seat_count = if first.turn() == 0 { 1 + sides::other_seats(first).land as usize } else { 2 };
    let max_turns = Rules::league(release, seat_count, building).max_turns;
    GameInfo::new(Rules::league(release, 2, building).with_max_turns(max_turns), &first.board)
}

struct Reader<R> {
    input: R,
    line: String,
    number: u64,
}

impl<R: BufRead> Reader<R> {
    fn handshake(&mut self) -> Result<Option<(Seat, Size)>, PlayError> {
        let Some(numbers) = self.header("seat height width")? else { return Ok(None) };
        let [Ok(seat), Ok(height), Ok(width)] = numbers.map(usize::try_from) else {
            return Err(self.fault("the seat, height and width cannot be negative"));
        };
        let size = Size::new(height, width).map_err(|error| self.fault(error))?;
        Seat::new(seat).ok_or_else(|| self.fault(format!("seat {seat} is past the limit of {MAX_SEATS} seats")))?;
        Ok(Some((if seat == 0 { Seat::A } else { Seat::B }, size)))
    }

    fn observation(&mut self, seat: Seat, size: Size) -> Result<Option<Observation>, PlayError> {
        let Some([turn, my_land, my_army, their_land, their_army]) =
            self.header("turn my_land my_army opp_land opp_army")?
        else {
            return Ok(None);
        };
        let turn = u32::try_from(turn).ok().filter(|&turn| turn <= MAX_TURNS);
        let turn = turn.ok_or_else(|| self.fault(format!("the turn is outside the limits of 0 to {MAX_TURNS}")))?;
        let totals =
            sides::checked_score(my_army, my_land, size).zip(sides::checked_score(their_army, their_land, size));
        let (mine, theirs) = totals.ok_or_else(|| self.fault("the totals do not fit the board"))?;

        let (type_grid, mut owner_grid, army_grid) = (self.grid(size)?, self.grid(size)?, self.grid(size)?);
        if seat == Seat::B {
            // The protocol's 1 is the bot, but a board's 1 is seat `a`.
            for owner in owner_grid.as_mut_slice().iter_mut().filter(|owner| matches!(owner, 1 | 2)) {
                *owner = 3 - *owner;
            }
        }
        let grids = Grids { type_grid, owner_grid, army_grid };
        let mut board = grids.to_board(Teams::DUEL, seat).map_err(|error| self.fault(error))?;
        board.set_turn(turn);
        let mut observation = Observation::new(board);
        for (other, score) in observation.scores.entries_mut() {
            *score = if other == seat { mine } else { theirs };
            score.eliminated = score.land == 0;
        }
        Ok(Some(observation))
    }

    /// The line that begins a message, or `None` at the end of the input.
    fn header<const N: usize>(&mut self, names: &str) -> Result<Option<[i64; N]>, PlayError> {
        if !self.advance()? {
            return Ok(None);
        }
        integers(&self.line).map(Some).ok_or_else(|| self.fault(format!("expected {N} integers: {names}")))
    }

    fn grid<T: FromStr>(&mut self, size: Size) -> Result<MapMatrix<T>, PlayError> {
        let bad_row = |reader: &Self| reader.fault(format!("expected a row of {} integers in range", size.width()));
        let mut values = Vec::with_capacity(size.area());
        for row in 1..=size.height() {
            if !self.advance()? {
                return Err(self.fault("the input ends within an observation"));
            }
            for word in self.line.split_ascii_whitespace() {
                values.push(word.parse().map_err(|_| bad_row(self))?);
            }
            if values.len() != row * size.width() {
                return Err(bad_row(self));
            }
        }
        MapMatrix::from_vec(size, values).ok_or_else(|| bad_row(self))
    }

    /// Reads the next line that is not blank, and tells whether there was one.
    fn advance(&mut self) -> Result<bool, PlayError> {
        loop {
            let mut bytes = Vec::new();
            if self.input.by_ref().take(MAX_MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(false);
            }
            self.number += 1;
            if bytes.len() > MAX_MESSAGE_BYTES {
                return Err(self.fault(MessageError::TooLong));
            }
            self.line = String::from_utf8(bytes).map_err(|_| self.fault("the line is not text"))?;
            if !self.line.trim().is_empty() {
                return Ok(true);
            }
        }
    }

    fn fault(&self, fault: impl Display) -> PlayError {
        PlayError::Input { line: self.number, fault: fault.to_string() }
    }
}
