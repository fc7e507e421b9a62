//! One player's queue of moves.

use std::collections::VecDeque;

use generals_game::Action;
use generals_map::{Board, Move, Seat, Size};

use crate::socket::Event;
use crate::wire::map;

#[derive(Debug, Default)]
pub(super) struct Orders {
    /// Each `attack` as a move, if it is one, with its id, if it has one.
    queue: VecDeque<(Option<Move>, Option<u64>)>,
    pub(super) highest_taken: u64,
    /// Whether the next tick goes by as if the queue were still empty.
    pub(super) is_delayed: bool,
}

impl Orders {
    pub(super) fn handle(&mut self, event: &Event, size: Size) {
        match event.name.as_str() {
            "attack" => self.queue.push_back((read_move(event, size), event.arg(3).ok())),
            "clear_moves" => self.queue.clear(),
            "undo_move" => _ = self.queue.pop_back(),
            _ => {}
        }
    }

    /// Takes moves off the queue until one is playable.
    pub(super) fn take(&mut self, board: &Board, seat: Seat) -> Action {
        if std::mem::take(&mut self.is_delayed) {
            return Action::Pass;
        }
        while let Some((mv, id)) = self.queue.pop_front() {
            self.highest_taken = self.highest_taken.max(id.unwrap_or_default());
            if let Some(mv) = mv.filter(|&mv| board.allows(seat, mv)) {
                return mv.into();
            }
        }
        Action::Pass
    }
}

fn read_move(event: &Event, size: Size) -> Option<Move> {
    let tile = |place| map::tile(size, event.arg(place).ok()?);
    let half = event.args.get(2).is_some_and(|half| half == true || half == 1);
    Some(Move { half, ..Move::between(tile(0)?, tile(1)?)? })
}
