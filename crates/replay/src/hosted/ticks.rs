//! What happened on each tick: its events, and the words that hold its actions and chat.

use generals_game::{Action, Signal};
use generals_map::{Direction, Move, Seat, Size};

use super::bytes::Bytes;

pub(super) const MAX_CHAT_LINES: usize = 16_384;
pub(super) const MAX_CHAT_BYTES: usize = 560;

const LONG_RECORD: u32 = 0xFFFF_FFFF;
const CHAT_RECORD: u32 = 0xFFFF_FFFE;
const WORDS: &str = "the actions";

/// The step that gives one turn, with what the server did around it.
#[derive(Default)]
pub(super) struct Tick {
    pub(super) out_before_step: SeatMask,
    /// In order of seat.
    pub(super) actions: Vec<(Seat, Action)>,
    pub(super) out_after_step: SeatMask,
    pub(super) neutralised: SeatMask,
    pub(super) chat: Vec<Signal>,
    pub(super) hash: u64,
}

/// A set of seats, with seat `a` in the lowest bit.
#[derive(Clone, Copy, Default)]
pub(super) struct SeatMask(u8);

impl SeatMask {
    pub(super) fn seats(self) -> impl Iterator<Item = Seat> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).filter_map(Seat::new)
    }
}

impl Tick {
    /// The tick of this `number`, from each event's kind and seats.
    pub(super) fn of_events(number: usize, events: &[[u8; 2]]) -> Result<Self, String> {
        let (mut tick, mut has_stepped) = (Self::default(), number == 0);
        for &event in events {
            match event {
                [0, 0] if has_stepped => return Err("there is a step too many".to_owned()),
                [0, 0] => has_stepped = true,
                [1, seats @ (1..)] if has_stepped => tick.out_after_step.0 |= seats,
                [1, seats @ (1..)] => tick.out_before_step.0 |= seats,
                [2, seats @ (1..)] => tick.neutralised.0 |= seats,
                [kind, seats] => return Err(format!("no event has the kind {kind} and the seats {seats:#b}")),
            }
        }
        if has_stepped { Ok(tick) } else { Err("there is no step".to_owned()) }
    }

    /// Every seat that is named.
    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> {
        let in_events = SeatMask(self.out_before_step.0 | self.out_after_step.0 | self.neutralised.0).seats();
        in_events.chain(self.actions.iter().map(|&(seat, _)| seat)).chain(self.chat.iter().map(Signal::sender))
    }
}

/// Puts each action in its tick, and gives the chat among them with its ticks.
pub(super) fn read_actions(mut words: Bytes<'_>, size: Size, ticks: &mut [Tick]) -> Result<Vec<(u32, Signal)>, String> {
    let (mut number, mut chat) = (0_u32, Vec::new());
    while !words.0.is_empty() {
        let (word, earlier) = (words.u32(WORDS)?, number);
        let seat = if word >= CHAT_RECORD {
            number = words.u32(WORDS)?;
            seat(words.u32(WORDS)?)?
        } else {
            number = number.saturating_add(word >> 19);
            seat(word >> 15 & 0xF)?
        };
        let on_tick = |fault: &str| format!("tick {number}: {fault}");
        let action = match word {
            _ if number < earlier => return Err(on_tick("the actions are out of order")),
            CHAT_RECORD if chat.len() == MAX_CHAT_LINES => {
                return Err(format!("the chat is past the limit of {MAX_CHAT_LINES} lines"));
            }
            CHAT_RECORD => {
                chat.push((number, public_chat(seat, read_line(&mut words)?)));
                continue;
            }
            LONG_RECORD => read_long_action(&mut words, size)?,
            _ => short_move(word, size),
        };
        let action = action.ok_or_else(|| on_tick("an action is not one on this board"))?;
        let tick = ticks.get_mut(number as usize).filter(|_| number > 0);
        let actions = &mut tick.ok_or_else(|| on_tick("there is an action, but no step"))?.actions;
        if actions.last().is_some_and(|&(last, _)| last >= seat) {
            return Err(on_tick("the actions are out of order"));
        }
        actions.push((seat, action));
    }
    Ok(chat)
}

fn short_move(word: u32, size: Size) -> Option<Action> {
    let from = size.tile_numbered(word as usize & 0xFFF)?;
    Some(Move { from, direction: Direction::ALL[word as usize >> 12 & 3], half: word >> 14 & 1 == 1 }.into())
}

fn read_long_action(words: &mut Bytes<'_>, size: Size) -> Result<Option<Action>, String> {
    let mut fields = [0; 6];
    for field in &mut fields {
        *field = words.u32(WORDS)? as usize;
    }
    let [flags, source, target, row, col, direction] = fields;
    let mv = match flags {
        0 | 1 => {
            size.tile_numbered(source).zip(size.tile_numbered(target)).and_then(|(from, to)| Move::between(from, to))
        }
        2 | 3 => size.tile(row, col).zip(Direction::ALL.get(direction)).map(|(from, &way)| Move::new(from, way)),
        4 => return Ok(size.tile(row, col).map(Action::Build)),
        _ => None,
    };
    Ok(mv.map(|mv| Move { half: flags & 1 == 1, ..mv }.into()))
}

fn read_line<'a>(words: &mut Bytes<'a>) -> Result<&'a str, String> {
    let (length, what) = (words.u32(WORDS)? as usize, "a line of chat");
    if length > MAX_CHAT_BYTES {
        return Err(format!("{what} is past the limit of {MAX_CHAT_BYTES} bytes"));
    }
    let line = words.text_of_length(length, what)?;
    words.take(length.next_multiple_of(4) - length, what)?;
    Ok(line)
}

pub(super) fn seat(index: u32) -> Result<Seat, String> {
    Seat::new(index as usize).ok_or_else(|| format!("there is no seat {index}"))
}

pub(super) fn public_chat(from: Seat, text: &str) -> Signal {
    Signal::Chat { from, text: text.to_owned(), team_only: false }
}
