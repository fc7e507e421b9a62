//! The layout of the binary file.

use generals_game::{MAX_TURNS, Signal};
use generals_map::{MAX_SEATS, Size};

use super::LIMIT;
use super::bytes::Bytes;
use super::ticks::{self, Tick};

pub(super) const MARK: &[u8] = b"POLYWORLDREPLAY";
/// Where a turn cap would be, every file has this.
pub(super) const NOMINAL_CAP: u64 = 100_000;

const CONTAINER_VERSION: u16 = 2;
const MAP_VERSION: u16 = 3;
const GAME: &str = "generals_hosted";
const NAME_SLOTS: usize = 10;
const MAX_NAME: usize = 128;
const MAX_CAPTION: usize = 4096;
const MAX_EVENTS: usize = 40;

/// All that a file says of its game.
pub(super) struct HostedFile<'a> {
    /// By seat.
    pub(super) names: Vec<&'a str>,
    pub(super) building: bool,
    pub(super) outcome: &'a str,
    pub(super) size: Size,
    pub(super) seed: u64,
    /// From tick 0, which has no step.
    pub(super) ticks: Vec<Tick>,
}

impl<'a> HostedFile<'a> {
    pub(super) fn read(file: &'a [u8]) -> Result<Self, String> {
        let bytes = &mut Bytes(file);
        let version = read_versions(bytes)?;
        let start_hash = bytes.u64("the header")?;
        expect(bytes.u32("the header")?.into(), NOMINAL_CAP, "the header's tick limit")?;
        let mut names = (0..NAME_SLOTS).map(|_| read_name(bytes)).collect::<Result<Vec<_>, _>>()?;
        expect(bytes.flag("the hosted flag")?.into(), 1, "the hosted flag")?;
        let mut ticks = read_events(bytes)?;
        let building = bytes.flag("the castles flag")?;
        let outcome = bytes.text(MAX_CAPTION, "the outcome")?;
        for _ in 0..bytes.count(MAX_SEATS, "the ratings")? {
            bytes.text(MAX_CAPTION, "a rating")?;
        }
        bytes.text(MAX_CAPTION, "the ratings' caption")?;
        let (size, seat_count) = read_setup(bytes)?;
        names.truncate(seat_count);
        let seed = bytes.u64("the seed")?;
        let words = bytes.list::<4>(LIMIT.0 as usize / 4, "the actions")?;
        let hashes = bytes.list(MAX_TURNS as usize, "the hashes")?;
        if ticks.len() != hashes.len() + 1 {
            return Err(format!("there are {} hashes, but events for {} ticks", hashes.len() + 1, ticks.len()));
        }
        let hashes = std::iter::once(start_hash).chain(hashes.iter().copied().map(u64::from_le_bytes));
        ticks.iter_mut().zip(hashes).for_each(|(tick, hash)| tick.hash = hash);
        let mut chat = ticks::read_actions(Bytes(words.as_flattened()), size, &mut ticks)?;
        if version == 2 {
            chat = read_chat(bytes)?;
        }
        for (tick, line) in chat {
            // Chat is kept with a step, and tick 0 has none.
            let tick = if tick == 0 { ticks.len().min(2) - 1 } else { tick as usize };
            ticks.get_mut(tick).ok_or("a line of chat comes after the last tick")?.chat.push(line);
        }
        if !bytes.0.is_empty() {
            return Err(format!("{} bytes follow the end of the replay", bytes.0.len()));
        }
        if let Some(seat) = ticks.iter().flat_map(Tick::seats).find(|seat| seat.index() >= seat_count) {
            return Err(format!("seat {seat} is not among the game's {seat_count} seats"));
        }
        Ok(Self { names, building, outcome, size, seed, ticks })
    }
}

/// Reads the start of the header, and gives the game version.
fn read_versions(bytes: &mut Bytes<'_>) -> Result<u16, String> {
    let what = "the header";
    bytes.take(MARK.len(), what)?;
    expect(bytes.u16(what)?.into(), CONTAINER_VERSION.into(), "the container version")?;
    let version = bytes.u16(what)?;
    let length = usize::from(bytes.u16(what)?).min(MAX_NAME);
    match bytes.text_of_length(length, "the game's name")? {
        GAME => {}
        "generals" => return Err("this is a replay of the desktop game `generals`, not of the hosted league".into()),
        other => return Err(format!("this is a replay of the game {other:?}, not of {GAME:?}")),
    }
    let tape_version = match version {
        1 => return Err("game version 1 (release 0.7.4) has another map generator, and cannot be read".into()),
        2 => 4,
        3 => 5,
        _ => return Err(format!("this is game version {version}, and the known ones are 2 and 3")),
    };
    expect(bytes.u16(what)?.into(), tape_version, "the tape version")?;
    expect(bytes.u16(what)?.into(), version.into(), "the tape's game version")?;
    expect(bytes.u16(what)?.into(), MAP_VERSION.into(), "the map version")?;
    Ok(version)
}

fn read_name<'a>(bytes: &mut Bytes<'a>) -> Result<&'a str, String> {
    let name = bytes.text(MAX_NAME, "a name")?;
    bytes.u32("a rank")?;
    Ok(name)
}

fn read_events(bytes: &mut Bytes<'_>) -> Result<Vec<Tick>, String> {
    let mut ticks = Vec::new();
    for number in 0..bytes.count(MAX_TURNS as usize + 1, "the list of ticks")? {
        let events = bytes.list(MAX_EVENTS, "a tick's events")?;
        ticks.push(Tick::of_events(number, events).map_err(|fault| format!("tick {number}: {fault}"))?);
    }
    Ok(ticks)
}

/// The size of the board and the number of seats.
fn read_setup(bytes: &mut Bytes<'_>) -> Result<(Size, usize), String> {
    let mut number = || bytes.u64("the game's settings").map(|number| usize::try_from(number).unwrap_or(usize::MAX));
    let (width, height, seat_count) = (number()?, number()?, number()?);
    expect(number()? as u64, NOMINAL_CAP, "the settings' tick limit")?;
    if !(2..=8).contains(&seat_count) {
        return Err(format!("{seat_count} seats are outside the league's limits of 2 to 8"));
    }
    Ok((Size::new(height, width).map_err(|error| error.to_string())?, seat_count))
}

/// The list at the end of game version 2.
fn read_chat(bytes: &mut Bytes<'_>) -> Result<Vec<(u32, Signal)>, String> {
    let count = bytes.count(ticks::MAX_CHAT_LINES, "the chat")?;
    let mut line = || {
        let (tick, from) = (bytes.u32("the chat")?, ticks::seat(bytes.u32("the chat")?)?);
        Ok((tick, ticks::public_chat(from, bytes.text(ticks::MAX_CHAT_BYTES, "a line of chat")?)))
    };
    (0..count).map(|_| line()).collect()
}

fn expect(found: u64, expected: u64, what: &str) -> Result<(), String> {
    if found == expected { Ok(()) } else { Err(format!("{what} is {found}, but must be {expected}")) }
}
