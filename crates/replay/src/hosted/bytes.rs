//! The binary format's numbers, texts and lists: little-endian, with no padding.

/// The bytes that are still to be read. Each method is told `what` it reads, for its error.
pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn take(&mut self, length: usize, what: &str) -> Result<&'a [u8], String> {
        self.0.split_off(..length).ok_or_else(|| breaks_off(what))
    }

    fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N], String> {
        let (&first, rest) = self.0.split_first_chunk().ok_or_else(|| breaks_off(what))?;
        self.0 = rest;
        Ok(first)
    }

    pub(super) fn u16(&mut self, what: &str) -> Result<u16, String> {
        self.array(what).map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self, what: &str) -> Result<u32, String> {
        self.array(what).map(u32::from_le_bytes)
    }

    pub(super) fn u64(&mut self, what: &str) -> Result<u64, String> {
        self.array(what).map(u64::from_le_bytes)
    }

    pub(super) fn flag(&mut self, what: &str) -> Result<bool, String> {
        match self.array(what)? {
            [flag @ (0 | 1)] => Ok(flag == 1),
            [other] => Err(format!("{what} is {other}, but must be 0 or 1")),
        }
    }

    /// The length of a list that may have at `most` so many entries.
    pub(super) fn count(&mut self, most: usize, what: &str) -> Result<usize, String> {
        let count = self.u64(what)?;
        let within = usize::try_from(count).ok().filter(|&count| count <= most);
        within.ok_or_else(|| format!("the length of {what} is {count}, past the limit of {most}"))
    }

    /// A list of at `most` so many entries of `N` bytes.
    pub(super) fn list<const N: usize>(&mut self, most: usize, what: &str) -> Result<&'a [[u8; N]], String> {
        let count = self.count(most, what)?;
        Ok(self.take(count * N, what)?.as_chunks().0)
    }

    /// A text of at `most` so many bytes.
    pub(super) fn text(&mut self, most: usize, what: &str) -> Result<&'a str, String> {
        let length = self.count(most, what)?;
        self.text_of_length(length, what)
    }

    pub(super) fn text_of_length(&mut self, length: usize, what: &str) -> Result<&'a str, String> {
        str::from_utf8(self.take(length, what)?).map_err(|_| format!("{what} is not UTF-8"))
    }
}

fn breaks_off(what: &str) -> String {
    format!("the file breaks off in {what}")
}
