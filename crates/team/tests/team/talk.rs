//! Allies on a chat that cannot be trusted.

use generals_game::{CHAT_LIMIT, Game, GameInfo, Release, Signal, Variant};
use generals_map::{Seat, Size, Tile};
use generals_team::{Agreement, Goal, Message, Note, Operation, TeammateCommunicator};
use generals_testkit::arbitrary::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

const A: Seat = Seat::A;
const B: Seat = Seat::B;
const ENEMY: Seat = Seat::new(2).unwrap();

fn info(seat: Seat) -> GameInfo {
    let (variant, release) = (Variant::TwoVsTwo, Release::default());
    let mut info = Game::new(variant.rules(release), variant.generate(release, 0)).info(seat);
    info.size = Size::MAX;
    info
}

fn need(army: u32) -> Note {
    Note::Need { tile: Tile::new(1, 1), army, turn: 99 }
}

fn line(turn: u32, army: u32) -> String {
    Message::new(turn, vec![need(army)]).encode(Size::MAX).unwrap()
}

fn castle(turn: u32) -> Operation {
    Operation::new(Goal::Castle, Tile::new(2, 2), turn, A)
}

#[test]
fn a_late_or_repeated_line_changes_nothing_and_an_old_one_is_forgotten() {
    let mut chat = TeammateCommunicator::new(&info(A));
    chat.listen(10, &[line(9, 1), line(7, 2), line(9, 3)].map(|line| Signal::team_chat(B, &line)));
    chat.listen(41, &[Signal::team_chat(B, &line(9, 1))]);
    assert_eq!(chat.heard_from(B), Some(&[need(1)][..]));
    chat.listen(42, &[]);
    assert_eq!(chat.heard_from(B), None);
}

#[test]
fn only_an_ally_in_the_teams_room_is_believed() {
    let mut chat = TeammateCommunicator::new(&info(A));
    let forged = [
        Signal::team_chat(ENEMY, &line(9, 1)),
        Signal::team_chat(A, &line(9, 1)),
        Signal::team_chat(Seat::new(9).unwrap(), &line(9, 1)),
        Signal::Chat { from: B, text: line(9, 1), team_only: false },
        Signal::team_chat(B, &line(5000, 1)),
        Signal::team_chat(B, "attack!"),
        Signal::Ping { from: ENEMY, tile: Tile::new(0, 0) },
    ];
    chat.listen(10, &forged);
    assert_eq!(([A, B, ENEMY].map(|seat| chat.heard_from(seat)), chat.ping()), ([None; 3], None));
    chat.listen(11, &[Signal::team_chat(B, &line(10, 2)), Signal::Ping { from: B, tile: Tile::new(3, 3) }]);
    assert_eq!((chat.heard_from(B), chat.ping()), (Some(&[need(2)][..]), Some(Tile::new(3, 3))));
}

#[test]
fn a_note_about_a_seat_that_is_not_in_the_game_is_dropped() {
    let (nobody, tile) = (Seat::new(9).unwrap(), Tile::new(1, 1));
    let notes = vec![
        Note::General { seat: nobody, tile, percent: 100 },
        Note::Sighting { seat: nobody, tile, army: 9, turn: 9 },
        Note::Operation(Operation::new(Goal::General(nobody), tile, 30, A)),
        Note::Operation(Operation::new(Goal::General(ENEMY), tile, 30, nobody)),
        Note::Operation(Operation::new(Goal::Castle, tile, 30, nobody)),
        need(1),
    ];
    let mut chat = TeammateCommunicator::new(&info(A));
    chat.listen(10, &[Signal::team_chat(B, &Message::new(9, notes).encode(Size::MAX).unwrap())]);
    assert_eq!(chat.heard_from(B), Some(&[need(1)][..]));
}

#[test]
fn a_silent_stranger_is_not_flooded() {
    let mut chat = TeammateCommunicator::new(&info(A));
    let spoken = (0..2000).filter(|&turn| {
        chat.listen(turn, &[]);
        chat.say(turn, &[need(turn)]).is_some()
    });
    assert_eq!(spoken.count(), 12);
}

#[test]
fn one_line_a_turn_holds_the_notes_that_fit() {
    let scattered = Note::Claim(Box::new(Size::MAX.tiles().step_by(3).collect()));
    let notes: Vec<Note> = [scattered].into_iter().chain((0..100).map(need)).collect();
    let mut chat = TeammateCommunicator::new(&info(A));
    let line = chat.say(0, &notes).unwrap();
    let sent = Message::decode(&line, Size::MAX).unwrap().notes;
    assert!((CHAT_LIMIT - 8..=CHAT_LIMIT).contains(&line.len()) && notes[1..].starts_with(&sent), "{line}");
    assert_eq!(chat.say(0, &[need(1)]), None);
}

#[test]
fn an_offer_that_is_refused_lapses() {
    let (mut ours, mut theirs) = (Agreement::new(A, B), Agreement::new(B, A));
    ours.offer(0, castle(30));
    for turn in 1..10 {
        assert_eq!((ours.operation(), ours.agreed()), (Some(castle(30)), None));
        theirs.update(turn, ours.note().as_slice(), |_| false);
        ours.update(turn, theirs.note().as_slice(), |_| true);
    }
    assert_eq!(ours.operation(), None);
}

/// Two allies, and the lines on their way with the turns on which they arrive.
struct Pair {
    allies: [(Seat, TeammateCommunicator, Agreement); 2],
    mail: Vec<(u32, Signal)>,
    turn: u32,
}

impl Pair {
    fn new() -> Self {
        let ally = |(seat, other)| (seat, TeammateCommunicator::new(&info(seat)), Agreement::new(seat, other));
        Self { allies: [(A, B), (B, A)].map(ally), mail: Vec::new(), turn: 0 }
    }

    /// Each line of the turn arrives once after each of `delays`.
    fn talk(&mut self, delays: &[u32]) {
        let now = self.turn;
        let inbox: Vec<Signal> = self.mail.extract_if(.., |&mut (due, _)| due == now).map(|(_, it)| it).collect();
        for (seat, chat, agreement) in &mut self.allies {
            chat.listen(now, &inbox);
            agreement.update(now, chat.heard_from(if *seat == A { B } else { A }).unwrap_or_default(), |_| true);
            if let Some(line) = chat.say(now, agreement.note().as_slice()) {
                self.mail.extend(delays.iter().map(|delay| (now + delay, Signal::team_chat(*seat, &line))));
            }
        }
        self.turn += 1;
    }

    fn agreed(&self) -> [Option<Operation>; 2] {
        self.allies.each_ref().map(|(_, _, agreement)| agreement.agreed())
    }
}

#[test]
fn of_two_offers_the_lower_seats_stands_until_either_withdraws() {
    for quitter in 0..2 {
        let mut pair = Pair::new();
        pair.allies[0].2.offer(0, castle(30));
        pair.allies[1].2.offer(0, castle(40));
        (0..3).for_each(|_| pair.talk(&[1]));
        assert_eq!(pair.agreed(), [Some(castle(30)); 2]);
        pair.allies[quitter].2.withdraw();
        (0..3).for_each(|_| pair.talk(&[1]));
        assert_eq!(pair.agreed(), [None; 2]);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn allies_are_of_one_mind_soon_after_the_chat_recovers(
        turns in vec((vec(1..6_u32, 0..3), 0..16_usize), 1..40),
    ) {
        let mut pair = Pair::new();
        (0..2).for_each(|_| pair.talk(&[1]));
        for (delays, whim) in turns {
            match whim {
                0 | 1 => pair.allies[whim].2.offer(pair.turn, castle(pair.turn)),
                2 | 3 => pair.allies[whim - 2].2.withdraw(),
                _ => {}
            }
            pair.talk(&delays);
        }
        (0..20).for_each(|_| pair.talk(&[1]));
        let [ours, theirs] = pair.agreed();
        prop_assert_eq!(ours, theirs);
    }
}
