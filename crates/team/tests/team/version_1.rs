//! Allies may run different releases, so these lines must be read, and written, for good. Never edit one.

use generals_map::{Seat, Size, Tile};
use generals_team::{Goal, Message, Note, Operation};

const TURN: u32 = 1234;
const TILE: Tile = Tile::new(17, 5);
const ENEMY: Seat = Seat::new(3).unwrap();
const NEED: Note = Note::Need { tile: TILE, army: 30, turn: 1250 };
const GENERAL: Note = Note::General { seat: ENEMY, tile: TILE, percent: 80 };

/// Not square, so that rows and columns cannot be mixed up.
fn size() -> Size {
    Size::new(20, 23).unwrap()
}

fn operation(goal: Goal) -> Note {
    Note::Operation(Operation::new(goal, TILE, 1250, Seat::B))
}

fn claim(indices: impl IntoIterator<Item = usize>) -> Note {
    Note::Claim(Box::new(indices.into_iter().map(|index| size().tile_at(index)).collect()))
}

#[test]
fn every_kind_of_note_keeps_its_line() {
    let lines = [
        ("!hBymB2D", vec![]),
        ("!hBymB nGMeinBrL", vec![NEED]),
        ("!hBymB kGMDinBBWz", vec![operation(Goal::General(ENEMY))]),
        ("!hBymB cGMinBBmY", vec![operation(Goal::Castle)]),
        ("!hBymB gGMDwCvb", vec![GENERAL]),
        ("!hBymB sGMDwrkCumBtd", vec![Note::Sighting { seat: ENEMY, tile: TILE, army: 70_000, turn: 1230 }]),
        ("!hBymB lAEe", vec![claim([])]),
        ("!hBymB lACBsMnBms", vec![claim((2..4).chain(400..440))]),
        ("!hBymB lBBGVLIV", vec![claim([70, 72, 74, 76, 77, 79])]),
        ("!hBymB nGMeinB gGMDwCPn", vec![NEED, GENERAL]),
    ];
    for (line, notes) in lines {
        let message = Message::new(TURN, notes);
        assert_eq!(message.encode(size()).as_deref(), Ok(line));
        assert_eq!(Message::decode(line, size()), Ok(message));
    }
}

#[test]
fn a_kind_of_note_from_a_later_release_is_skipped() {
    assert_eq!(Message::decode("!hBymB nGMeinB zNEW gGMDwCC-", size()), Ok(Message::new(TURN, vec![NEED, GENERAL])));
}
