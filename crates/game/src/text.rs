//! Names and chat come from strangers. These keep them plain text wherever they are read or shown.

use std::borrow::Cow;
use std::fmt::{Display, Write};

/// `text` on one line, with a space for each character that a terminal would obey or that reorders what follows.
///
/// ```
/// assert_eq!(generals_game::text::printable("a\u{9b}2J\u{202e}b"), "a 2J b");
/// ```
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(is_control, " ")
}

/// Whether `letter` acts on the text around it: a control, a separator of lines, or a mark of direction.
pub fn is_control(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

/// The same JSON value, with an escape for each [control](is_control) that JSON allows in a string as it is.
///
/// ```
/// assert_eq!(generals_game::text::escape_controls("[\"é\u{9b}\"]"), r#"["é\u009b"]"#);
/// ```
pub fn escape_controls(json: &str) -> Cow<'_, str> {
    // Those below the space are escaped already, or else are the JSON's own layout.
    let needs_escape = |letter: char| letter > ' ' && is_control(letter);
    if !json.contains(needs_escape) {
        return json.into();
    }
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        if needs_escape(letter) {
            _ = write!(escaped, "\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped.into()
}

/// Turns each escape of half a surrogate pair in `json` into that of U+FFFD. JavaScript writes one when it cuts a name
/// within an emoji, and no Rust string can hold it.
///
/// ```
/// let mut json = br#"["\ud83d\ude00\ud83d", "\\ud83d"]"#.to_vec();
/// generals_game::text::mend_surrogates(&mut json);
/// assert_eq!(json, br#"["\ud83d\ude00\ufffd", "\\ud83d"]"#);
/// ```
pub fn mend_surrogates(json: &mut [u8]) {
    const REPLACEMENT: &[u8] = br"\ufffd";
    const LENGTH: usize = REPLACEMENT.len();
    let unit_at = |json: &[u8], at: usize| {
        let digits = json.get(at..at + LENGTH)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while at < json.len() {
        at += match unit_at(json, at) {
            Some(0xd800..0xdc00) if matches!(unit_at(json, at + LENGTH), Some(0xdc00..0xe000)) => 2 * LENGTH,
            Some(0xd800..0xe000) => {
                json[at..at + LENGTH].copy_from_slice(REPLACEMENT);
                LENGTH
            }
            _ if json[at] == b'\\' => 2,
            _ => 1,
        };
    }
}
