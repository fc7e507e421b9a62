//! Tiles and messages as text.

use generals_game::CHAT_LIMIT;
use generals_map::{MAX_SEATS, Seat, Size, Tile, TileSet};
use generals_team::{DecodeError, EncodeError, Goal, Message, Note, Operation, TileCompressor};
use generals_testkit::arbitrary::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fn any_size() -> impl Strategy<Value = Size> {
    (2..=64_usize, 2..=64_usize).prop_map(|(height, width)| Size::new(height, width).unwrap())
}

fn any_tile(size: Size) -> impl Strategy<Value = Tile> + Clone {
    (0..size.area()).prop_map(move |index| size.tile_at(index))
}

/// From empty to full, with short runs and long ones.
fn any_set(size: Size) -> impl Strategy<Value = TileSet> {
    let run = (0..size.area(), prop_oneof![9 => 1..3_usize, 1 => 1..=size.area()]);
    vec(run, 0..60).prop_map(move |runs| {
        runs.into_iter().flat_map(|(start, length)| size.tiles().skip(start).take(length)).collect()
    })
}

fn any_note(size: Size) -> impl Strategy<Value = Note> {
    let seat = || (0..MAX_SEATS).prop_map(|index| Seat::new(index).unwrap());
    let number = || prop_oneof![0..2000_u32, any::<u32>(), Just(u32::MAX)];
    let goal = prop_oneof![Just(Goal::Castle), seat().prop_map(Goal::General)];
    let tile = || any_tile(size);
    prop_oneof![
        (tile(), number(), number()).prop_map(|(tile, army, turn)| Note::Need { tile, army, turn }),
        (goal, tile(), number(), seat())
            .prop_map(|(goal, tile, turn, carrier)| Note::Operation(Operation::new(goal, tile, turn, carrier))),
        any_set(size).prop_map(|tiles| Note::Claim(Box::new(tiles))),
        (seat(), tile(), any::<u8>()).prop_map(|(seat, tile, percent)| Note::General { seat, tile, percent }),
        (seat(), tile(), number(), number()).prop_map(|(seat, tile, army, turn)| Note::Sighting {
            seat,
            tile,
            army,
            turn
        }),
    ]
}

fn any_message() -> impl Strategy<Value = (Size, Message)> {
    let message = |size| (any::<u32>(), vec(any_note(size), 0..8)).prop_map(|(turn, notes)| Message::new(turn, notes));
    any_size().prop_flat_map(move |size| (Just(size), message(size)))
}

/// `body` with the checksum that lets it through to the rest of the decoder.
fn sealed(body: &str) -> String {
    let sum = crc32fast::hash(body.as_bytes()) as usize;
    format!("{body}{}{}", char::from(ALPHABET[sum / 64 % 64]), char::from(ALPHABET[sum % 64]))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_tile_survives_in_two_characters((size, tile) in any_size().prop_flat_map(|size| (Just(size), any_tile(size)))) {
        let compressor = TileCompressor::new(size);
        let text = compressor.compress(tile).unwrap();
        prop_assert_eq!((text.len(), compressor.decompress(&text)), (2, Ok(tile)));
    }

    #[test]
    fn a_set_survives_in_no_more_than_a_bitmap((size, tiles) in any_size().prop_flat_map(|size| (Just(size), any_set(size)))) {
        let compressor = TileCompressor::new(size);
        let text = compressor.compress_set(&tiles).unwrap();
        prop_assert!(text.len() <= 3 + size.area().div_ceil(6));
        prop_assert_eq!(compressor.decompress_set(&text), Ok(tiles));
    }

    #[test]
    fn a_message_survives_or_is_refused_as_too_long((size, message) in any_message()) {
        match message.encode(size) {
            Ok(line) => prop_assert_eq!((line.len() <= CHAT_LIMIT, Message::decode(&line, size)), (true, Ok(message))),
            Err(error) => prop_assert!(matches!(error, EncodeError::TooLong(length) if length > CHAT_LIMIT)),
        }
    }

    #[test]
    fn a_message_that_was_cut_is_refused((size, message) in any_message(), cut in any::<Index>()) {
        if let Ok(line) = message.encode(size) {
            prop_assert!(Message::decode(&line[..cut.index(line.len())], size).is_err());
        }
    }

    #[test]
    fn no_text_panics_a_decoder_or_gives_a_tile_off_the_board(
        size in any_size(),
        text in "\\PC{0,300}|[AB][A-Za-z0-9_-]{0,12}|( [lnkcgs][A-Ga-h_]{0,9}){0,3}",
    ) {
        let compressor = TileCompressor::new(size);
        prop_assert!(compressor.decompress(&text).iter().all(|&tile| size.contains(tile)));
        prop_assert!(compressor.decompress_set(&text).iter().flatten().all(|tile| size.contains(tile)));
        for line in [text.clone(), format!("!h{text}"), sealed(&format!("!hBA{text}"))] {
            prop_assert!(Message::decode(&line, size).iter().all(|message| message.encode(size).is_ok()));
        }
    }
}

#[test]
fn each_fault_is_named() {
    let size = Size::new(2, 2).unwrap();
    let fault = |line: &str| Message::decode(line, size).unwrap_err();
    assert_eq!(fault("good luck"), DecodeError::NotAMessage);
    assert_eq!(fault("!help"), DecodeError::Damaged);
    assert_eq!(fault(&sealed("!hCA")), DecodeError::Version(2));
    assert_eq!(fault(&sealed("!hBA nAEAA")), DecodeError::OffBoard);
    assert_eq!(fault(&sealed("!hB________A")), DecodeError::Malformed);
    let outside = Tile::new(0, 2);
    assert_eq!(TileCompressor::new(size).compress(outside), Err(EncodeError::OffBoard(outside)));
}

#[test]
fn a_line_that_is_too_long_is_refused_with_the_limit() {
    let notes = vec![Note::Need { tile: Tile::new(0, 0), army: 1, turn: 1 }; 41];
    let error = Message::new(0, notes).encode(Size::MAX).unwrap_err();
    assert_eq!(error.to_string(), "a line of 252 characters is past the limit of 250");
}
