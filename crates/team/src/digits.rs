//! Numbers in the 64 characters of URL-safe Base64, which chat passes unchanged.

use crate::DecodeError;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// The bits in a digit.
pub(crate) const BITS: usize = 6;
/// In a number of any length, a digit with this bit is followed by a higher one.
const MORE: u32 = 32;

/// Appends the low six bits of `value`.
pub(crate) fn push_digit(text: &mut String, value: u32) {
    text.push(ALPHABET[value as usize % ALPHABET.len()].into());
}

/// Appends the low twelve bits of `value`.
pub(crate) fn push_pair(text: &mut String, value: u32) {
    push_digit(text, value >> BITS);
    push_digit(text, value);
}

/// Appends any `value`: one digit up to 31, two up to 1,023.
pub(crate) fn push_number(text: &mut String, mut value: u32) {
    while value >= MORE {
        push_digit(text, MORE + value % MORE);
        value /= MORE;
    }
    push_digit(text, value);
}

/// The digits of a text that are yet to be read.
pub(crate) struct Digits<'a>(&'a [u8]);

impl<'a> Digits<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self(text.as_bytes())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn digit(&mut self) -> Result<u32, DecodeError> {
        let letter = self.0.split_off_first().ok_or(DecodeError::Malformed)?;
        ALPHABET.iter().position(|known| known == letter).map(|value| value as u32).ok_or(DecodeError::Malformed)
    }

    pub(crate) fn pair(&mut self) -> Result<u32, DecodeError> {
        Ok(self.digit()? << BITS | self.digit()?)
    }

    pub(crate) fn number(&mut self) -> Result<u32, DecodeError> {
        let mut value = 0_u64;
        for shift in (0..u32::BITS).step_by(BITS - 1) {
            let digit = self.digit()?;
            value |= u64::from(digit % MORE) << shift;
            if digit < MORE {
                return value.try_into().map_err(|_| DecodeError::Malformed);
            }
        }
        Err(DecodeError::Malformed)
    }

    /// `value`, if it took every digit.
    pub(crate) fn finish<T>(self, value: T) -> Result<T, DecodeError> {
        if self.is_empty() { Ok(value) } else { Err(DecodeError::Malformed) }
    }
}
