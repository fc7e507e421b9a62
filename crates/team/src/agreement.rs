use generals_map::Seat;

use crate::{Note, Operation};

/// An offer lapses if it has not been echoed within this many turns.
const PATIENCE: u32 = 8;

/// One ally's side of a deal on an [`Operation`].
///
/// Each side keeps the operation in its notes for as long as it takes part. One offers, the other echoes, and either
/// ends the deal by leaving the note out. If both offer at once, the lower seat's offer stands.
///
/// ```
/// use generals_map::{Seat, Tile};
/// use generals_team::{Agreement, Goal, Operation};
///
/// let (mut ours, mut theirs) = (Agreement::new(Seat::A, Seat::B), Agreement::new(Seat::B, Seat::A));
/// let castle = Operation::new(Goal::Castle, Tile::new(4, 4), 120, Seat::A);
/// ours.offer(100, castle);
/// theirs.update(101, ours.note().as_slice(), |_| true);
/// assert_eq!(ours.agreed(), None);
/// ours.update(102, theirs.note().as_slice(), |_| true);
/// assert_eq!([ours.agreed(), theirs.agreed()], [Some(castle); 2]);
/// ```
#[derive(Clone, Debug)]
pub struct Agreement {
    gives_way: bool,
    state: State,
    /// The operation that we last left, which the ally may go on repeating until it hears of that.
    left: Option<Operation>,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Idle,
    Offered { operation: Operation, turn: u32 },
    Agreed(Operation),
}

impl Agreement {
    /// No deal yet between `seat`, which is ours, and `ally`.
    pub fn new(seat: Seat, ally: Seat) -> Self {
        Self { gives_way: ally < seat, state: State::Idle, left: None }
    }

    /// Offers `operation` on `turn`, in place of any other.
    pub fn offer(&mut self, turn: u32, operation: Operation) {
        self.withdraw();
        self.state = State::Offered { operation, turn };
    }

    /// Leaves the operation that is offered or agreed.
    pub fn withdraw(&mut self) {
        self.left = self.operation().or(self.left);
        self.state = State::Idle;
    }

    /// Moves the deal on by the notes last `heard` from the ally. An offer among them is taken if `accept` says so.
    pub fn update(&mut self, turn: u32, heard: &[Note], accept: impl FnOnce(&Operation) -> bool) {
        let theirs = heard.iter().find_map(|note| if let Note::Operation(it) = *note { Some(it) } else { None });
        let offer = theirs.filter(|&operation| Some(operation) != self.left);
        match self.state {
            State::Offered { operation, .. } | State::Agreed(operation) if theirs == Some(operation) => {
                self.state = State::Agreed(operation);
            }
            State::Offered { turn: offered, .. }
                if turn.saturating_sub(offered) <= PATIENCE && !(self.gives_way && offer.is_some()) => {}
            _ => {
                self.withdraw();
                self.state = offer.filter(accept).map_or(State::Idle, State::Agreed);
            }
        }
    }

    /// The operation that both sides take part in, as far as this one has heard.
    pub fn agreed(&self) -> Option<Operation> {
        if let State::Agreed(operation) = self.state { Some(operation) } else { None }
    }

    /// The operation that is offered or agreed.
    pub fn operation(&self) -> Option<Operation> {
        match self.state {
            State::Idle => None,
            State::Offered { operation, .. } | State::Agreed(operation) => Some(operation),
        }
    }

    /// What to keep telling the ally.
    pub fn note(&self) -> Option<Note> {
        self.operation().map(Note::Operation)
    }
}
