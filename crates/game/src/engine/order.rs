use generals_map::{Board, MAX_SEATS, Move, Seat, Terrain, Tile};
use smallvec::SmallVec;

use crate::{Action, MoveOrder};

/// A submitted move, possible or not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub(super) seat: Seat,
    pub(super) mv: Move,
    /// The destination, unless it is off the board.
    pub(super) to: Option<Tile>,
    /// Whether a general stood on the destination before the moves. None appears during them.
    pub(super) onto_general: bool,
}

pub(super) type Orders = SmallVec<[Order; MAX_SEATS]>;

impl Order {
    fn chases(&self, prey: &Self) -> bool {
        self.seat != prey.seat && self.to == Some(prey.mv.from)
    }

    fn meets(&self, other: &Self) -> bool {
        self.landing() == other.landing() || self.chases(other) || other.chases(self)
    }

    /// The tile by which the move is ranked: one that leaves the board counts as staying.
    fn landing(&self) -> Tile {
        self.to.unwrap_or(self.mv.from)
    }

    fn reinforces(&self, board: &Board) -> bool {
        board[self.landing()].owner().is_some_and(|owner| board.teams().together(owner, self.seat))
    }

    fn alternating_rank(&self, board: &Board) -> i32 {
        self.seat.index() as i32 * if board.turn().is_multiple_of(2) { 1 } else { -1 }
    }
}

impl MoveOrder {
    /// Whether the move of `one` is made before that of `other`, when those two seats alone move on `board`.
    pub fn is_before(self, board: &Board, one: (Seat, Move), other: (Seat, Move)) -> bool {
        let mut actions = [Action::Pass; MAX_SEATS];
        for (seat, mv) in [one, other] {
            actions[seat.index()] = mv.into();
        }
        let mut orders = Orders::new();
        list(board, &actions, &mut orders);
        sort(self, board, &mut orders);
        orders.first().is_some_and(|first| first.seat == one.0)
    }
}

/// Puts the moves among `actions` into `orders`, in an order that gives the board that the rule's would.
#[inline]
pub(super) fn arrange(rule: MoveOrder, board: &Board, actions: &[Action], orders: &mut Orders) {
    list(board, actions, orders);
    if order_matters(orders) {
        sort(rule, board, orders);
    }
}

#[inline]
fn list(board: &Board, actions: &[Action], orders: &mut Orders) {
    for (seat, action) in board.teams().seats().zip(actions) {
        if let Some(mv) = action.as_move().filter(|mv| board.size().contains(mv.from)) {
            let to = board.size().step(mv.from, mv.direction);
            let onto_general = board[to.unwrap_or(mv.from)].terrain() == Terrain::General;
            orders.push(Order { seat, mv, to, onto_general });
        }
    }
}

/// On most turns the moves share no tile and spare the generals, and then any order gives the same board.
#[inline]
fn order_matters(mut orders: &[Order]) -> bool {
    while let [order, later @ ..] = orders {
        if order.onto_general || later.iter().any(|other| order.meets(other)) {
            return true;
        }
        orders = later;
    }
    false
}

fn sort(rule: MoveOrder, board: &Board, orders: &mut [Order]) {
    match rule {
        MoveOrder::SmallerFirst => smaller_first(board, orders),
        MoveOrder::LargerFirst => {
            larger_first(board, orders);
            let_chasers_strike(orders);
        }
        MoveOrder::Alternating => orders.sort_unstable_by_key(|order| order.alternating_rank(board)),
    }
}

fn smaller_first(board: &Board, orders: &mut [Order]) {
    let chasing = |order: &&Order| orders.iter().any(|prey| order.chases(prey));
    let chasers = orders.iter().filter(chasing).fold(0_u16, |seats, order| seats | 1 << order.seat.index());
    orders.sort_unstable_by_key(|order| {
        (chasers >> order.seat.index() & 1 == 0, !order.reinforces(board), board.army(order.mv.from), order.seat)
    });
}

fn larger_first(board: &Board, orders: &mut [Order]) {
    orders.sort_unstable_by_key(|order| {
        (!order.reinforces(board), order.onto_general, -board.army(order.mv.from), order.alternating_rank(board))
    });
}

/// Holds back each move until those that chase it are placed, unless they meet head-on or all that are left are held.
fn let_chasers_strike(orders: &mut [Order]) {
    for placed in 0..orders.len().saturating_sub(1) {
        let waiting = &mut orders[placed..];
        let is_free = |order: &Order| !waiting.iter().any(|other| other.chases(order) && !order.chases(other));
        if let Some(next @ 1..) = waiting.iter().position(is_free) {
            waiting[..=next].rotate_right(1);
        }
    }
}
