//! The client's account of its queue of moves on the server.
//!
//! The server plays one queued move a tick, so a move that came late would make every later one late too.

use generals_map::{Move, Size};
use serde_json::json;

use crate::socket::Event;

#[derive(Debug, Default)]
pub(super) struct MoveQueue {
    last_id: u64,
    /// The move that was sent and is not known to have been taken off the queue. There is never a second.
    waiting: Option<Move>,
    /// Whether that move has already stood in for a later decision.
    reused: bool,
}

impl MoveQueue {
    /// Takes an update's `attackIndex`. Without one, nothing can be known to be waiting.
    pub(super) fn acknowledge(&mut self, attack_index: Option<u64>) {
        if attack_index.is_none_or(|taken| taken >= self.last_id) {
            self.waiting = None;
        }
    }

    pub(super) fn is_late(&self) -> bool {
        self.waiting.is_some()
    }

    /// The events that leave only `wanted` on the queue, which must stay on a board of `size`.
    pub(super) fn replace(&mut self, wanted: Option<Move>, size: Size) -> Vec<Event> {
        // On a slow line the first copy may be played before it can be cleared, and a second would be played after it.
        self.reused = wanted.is_some() && wanted == self.waiting && !self.reused;
        if self.reused {
            return Vec::new();
        }
        let clear = std::mem::replace(&mut self.waiting, wanted).map(|_| Event::bare("clear_moves"));
        let attack = wanted.map(|mv| {
            self.last_id += 1;
            Event::new("attack", json!([size.index(mv.from), size.index(mv.to()), mv.half, self.last_id]))
        });
        clear.into_iter().chain(attack).collect()
    }
}

#[cfg(test)]
mod tests {
    use generals_map::{Direction, Tile};

    use super::*;

    #[test]
    fn a_late_move_that_is_still_wanted_is_left_for_one_tick_and_then_sent_again() {
        let (mut queue, size) = (MoveQueue::default(), Size::new(2, 3).unwrap());
        let mv = Some(Move::new(Tile::new(0, 1), Direction::Down).halved());
        let attack = |id: u64| Event::new("attack", json!([1, 4, true, id]));
        assert_eq!(queue.replace(mv, size), [attack(1)]);
        queue.acknowledge(Some(0));
        assert_eq!(queue.replace(mv, size), []);
        queue.acknowledge(Some(0));
        assert_eq!(queue.replace(mv, size), [Event::bare("clear_moves"), attack(2)]);
        queue.acknowledge(Some(2));
        assert_eq!(queue.replace(mv, size), [attack(3)]);
        assert_eq!(queue.replace(None, size), [Event::bare("clear_moves")]);
        assert!(!queue.is_late());
    }
}
