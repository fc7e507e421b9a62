//! Unpacks lz-string's byte-array form. Its output can grow with the square of its input, and the crates for it take
//! no limit.

use std::ops::Range;

use generals_files::Limit;

/// The codes below this are not entries of the table.
const FIRST_ENTRY: usize = 3;
const END: usize = 2;
/// The last code is followed by padding, and perhaps by a line break that an editor added.
const MAX_TRAILING_BYTES: usize = 4;

/// The text in `packed` as UTF-8, with lone surrogates replaced, unless it is past `limit`.
pub(super) fn unpack(packed: &[u8], limit: Limit) -> Result<String, String> {
    let mut text = String::new();
    for letter in char::decode_utf16(unpack_units(packed, limit)?) {
        text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
        admit(text.len(), limit)?;
    }
    Ok(text)
}

fn unpack_units(packed: &[u8], limit: Limit) -> Result<Vec<u16>, String> {
    let mut bits = Bits { bytes: packed, position: 0 };
    let mut units: Vec<u16> = Vec::new();
    // Every entry is a run of the output.
    let mut table: Vec<Range<u32>> = Vec::new();
    let mut last: Option<Range<u32>> = None;
    loop {
        let start = units.len() as u32;
        // The piece before, and the first unit of the one to come.
        let coming_entry = last.map(|last| last.start..last.end + 1);
        match bits.read((FIRST_ENTRY + table.len()).ilog2() + 1)? {
            END => break,
            code @ ..END => {
                units.push(bits.read(8 << code)? as u16);
                table.push(start..start + 1);
            }
            code => {
                let index = code - FIRST_ENTRY;
                let entry = table.get(index).or(coming_entry.as_ref().filter(|_| index == table.len()));
                let entry = entry.ok_or("the packed text is damaged: a code stands for nothing")?;
                admit(units.len() + entry.len(), limit)?;
                entry.clone().for_each(|index| units.push(units[index as usize]));
            }
        }
        table.extend(coming_entry);
        last = Some(start..units.len() as u32);
    }
    match packed.len() - bits.position.div_ceil(8) {
        ..=MAX_TRAILING_BYTES => Ok(units),
        left => Err(format!("the packed text is damaged: {left} bytes follow its end")),
    }
}

fn admit(length: usize, limit: Limit) -> Result<(), String> {
    limit.admit(length as u64).map_err(|error| format!("the unpacked text is {error}"))
}

/// A stream of bits, from the highest of each byte down.
struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    /// A number of `width` bits, the lowest of which comes first.
    fn read(&mut self, width: u32) -> Result<usize, &'static str> {
        let mut number = 0;
        for place in 0..width {
            let byte = self.bytes.get(self.position / 8).ok_or("the packed text breaks off")?;
            number |= usize::from(byte >> (7 - self.position % 8) & 1) << place;
            self.position += 1;
        }
        Ok(number)
    }
}
