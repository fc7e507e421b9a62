//! The packets of Engine.IO 4 and Socket.IO 5, one to a WebSocket message.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use tungstenite::protocol::frame::{Frame, FrameHeader};

pub(super) const MAX_MESSAGE_BYTES: usize = 4 << 20;
/// Tungstenite clears its whole buffer for every read, so the buffer is sized for one update.
const READ_BUFFER_BYTES: usize = 16 << 10;

/// A Socket.IO event: a name and positional arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened, or is asked for.
    pub name: String,
    /// The arguments.
    pub args: Vec<Value>,
    /// The id under which the sender expects a reply, if it does.
    pub reply_id: Option<u64>,
}

impl Event {
    /// An event that asks for no reply. An array gives its arguments, and any other value is the only one.
    pub fn new(name: &str, args: Value) -> Self {
        let args = if let Value::Array(args) = args { args } else { vec![args] };
        Self { name: name.to_owned(), args, reply_id: None }
    }

    /// An event without arguments.
    pub fn bare(name: &str) -> Self {
        Self::new(name, json!([]))
    }

    /// The argument at `index` as a `T`. A missing one reads as `null`.
    pub(crate) fn arg<'a, T: Deserialize<'a>>(&'a self, index: usize) -> serde_json::Result<T> {
        T::deserialize(self.args.get(index).unwrap_or(&Value::Null))
    }

    /// The argument at `index` if it is text, and otherwise no text.
    pub(crate) fn text(&self, index: usize) -> &str {
        self.arg(index).unwrap_or_default()
    }
}

/// What the server opens a connection with. The times are in milliseconds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Opening {
    pub(crate) sid: String,
    pub(crate) ping_interval: u32,
    pub(crate) ping_timeout: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Packet {
    Open(Opening),
    Close,
    Ping,
    Pong,
    /// The request to join the default namespace or, with a session id, the consent.
    Join(Option<String>),
    Leave,
    Event(Event),
    Reply(u64, Vec<Value>),
    Refusal(String),
}

impl Packet {
    /// Nothing if `text` is malformed, binary, or for another namespace.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (kind, body) = text.split_at_checked(if text.starts_with('4') { 2 } else { 1 })?;
        let field = |name: &str| Some(read::<Value>(body)?.get(name)?.as_str()?.to_owned());
        let payload = body.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let id = body[..body.len() - payload.len()].parse().ok();
        Some(match kind {
            _ if body.starts_with('/') => return None,
            "0" => Self::Open(read(body)?),
            "1" => Self::Close,
            "2" => Self::Ping,
            "3" => Self::Pong,
            "40" => Self::Join(field("sid")),
            "41" => Self::Leave,
            "42" => {
                let mut values = read::<Vec<Value>>(payload)?.into_iter();
                let Value::String(name) = values.next()? else { return None };
                Self::Event(Event { name, args: values.collect(), reply_id: id })
            }
            "43" => Self::Reply(id?, read(payload)?),
            "44" => Self::Refusal(field("message").unwrap_or_default()),
            _ => return None,
        })
    }

    /// The bytes of the WebSocket message. A client must give a mask, and a server none.
    ///
    /// Tungstenite logs every message that it sends, and some hold the user id, so it only frames them.
    pub(crate) fn frame(&self, mask: Option<[u8; 4]>) -> Vec<u8> {
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), mask, ..FrameHeader::default() };
        let mut bytes = Vec::new();
        Frame::from_payload(header, self.to_string().into()).format(&mut bytes).expect("a vector takes any write");
        bytes
    }
}

impl fmt::Display for Packet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(opening) => write!(f, "0{}", json!(opening)),
            Self::Close => f.write_str("1"),
            Self::Ping => f.write_str("2"),
            Self::Pong => f.write_str("3"),
            Self::Join(None) => f.write_str("40"),
            Self::Join(Some(sid)) => write!(f, "40{}", json!({ "sid": sid })),
            Self::Leave => f.write_str("41"),
            Self::Event(Event { name, args, reply_id }) => {
                write!(f, "42{}[{}", reply_id.map(|id| id.to_string()).unwrap_or_default(), json!(name))?;
                args.iter().try_for_each(|arg| write!(f, ",{arg}"))?;
                f.write_str("]")
            }
            Self::Reply(id, args) => write!(f, "43{id}{}", json!(args)),
            Self::Refusal(message) => write!(f, "44{}", json!({ "message": message })),
        }
    }
}

/// The limits on reading, for either end.
pub(crate) fn read_limits() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES))
}

fn read<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok().or_else(|| {
        // The server cuts names and chat by UTF-16 units, which can leave half of an emoji.
        let mut mended = json.as_bytes().to_vec();
        generals_game::text::mend_surrogates(&mut mended);
        serde_json::from_slice(&mended).ok()
    })
}

#[cfg(test)]
mod tests {
    use generals_testkit::arbitrary::seeded;
    use proptest::collection::vec;
    use proptest::option;
    use proptest::prelude::*;

    use super::*;

    fn packet() -> impl Strategy<Value = Packet> {
        let leaf = prop_oneof![Just(Value::Null), any::<i64>().prop_map(Value::from), ".*".prop_map(Value::from)];
        let args = vec(leaf.prop_recursive(2, 8, 4, |inner| vec(inner, 0..4).prop_map(Value::from)), 0..4);
        prop_oneof![
            prop::sample::select(vec![Packet::Close, Packet::Ping, Packet::Pong, Packet::Leave]),
            any::<(String, u32, u32)>()
                .prop_map(|(sid, ping_interval, ping_timeout)| Opening { sid, ping_interval, ping_timeout })
                .prop_map(Packet::Open),
            option::of(".*").prop_map(Packet::Join),
            (".*", args.clone(), any::<Option<u64>>()).prop_map(|(name, args, reply_id)| Packet::Event(Event {
                name,
                args,
                reply_id
            })),
            (any::<u64>(), args).prop_map(|(id, args)| Packet::Reply(id, args)),
            ".*".prop_map(Packet::Refusal),
        ]
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_packet_survives_a_round_trip(packet in packet()) {
            prop_assert_eq!(Packet::parse(&packet.to_string()), Some(packet));
        }

        #[test]
        fn any_text_is_refused_or_read_as_a_packet_that_can_be_written(
            text in r#"[0-6]{0,3}(.{0,8}|[0-9]{0,25}\[("[a-zé]{0,3}"|[-0-9,\[\]{}:"]|null){0,5}\]?)"#,
        ) {
            if let Some(packet) = Packet::parse(&text) {
                prop_assert_eq!(Packet::parse(&packet.to_string()), Some(packet));
            }
        }
    }

    #[test]
    fn half_an_emoji_costs_a_letter_and_not_the_packet() {
        let packet = Packet::parse(r#"42["game_start",{"usernames":["a\ud83d","\ude00b\ud83d\ude00"]}]"#);
        let names = json!({"usernames": ["a\u{fffd}", "\u{fffd}b\u{1f600}"]});
        assert_eq!(packet, Some(Packet::Event(Event::new("game_start", names))));
    }

    #[test]
    fn other_namespaces_and_binary_events_are_not_read() {
        for text in [r#"42/admin,["a"]"#, "41/admin,", r#"451-["a",{"_placeholder":true}]"#, "42[]", "42[1]", "4", ""] {
            assert_eq!(Packet::parse(text), None, "{text}");
        }
    }
}
