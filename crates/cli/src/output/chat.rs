use generals_map::Size;
use generals_team::Message;

/// What a line of `generals-team`'s code says, if it is one.
pub(crate) fn in_words(line: &str, size: Size) -> Option<String> {
    let notes: Vec<String> = Message::decode(line, size).ok()?.notes.iter().map(ToString::to_string).collect();
    Some(if notes.is_empty() { "has no news".to_owned() } else { notes.join("; ") })
}
