use generals_map::{Army, Cell, Seat, Terrain};

use super::Game;
use super::order::{self, Order, Orders};
use crate::{Action, Capture};

impl Game {
    pub(super) fn make_moves(&mut self, actions: &[Action]) {
        let mut orders = Orders::new();
        order::arrange(self.rules.move_order, &self.board, actions, &mut orders);
        self.idle_steps = self.idle_steps.saturating_add(1);
        let mut waiting = orders.as_mut_slice();
        while let [order, later @ ..] = waiting {
            if let Some(partner) = self.trade_partner(order, later) {
                later[..=partner].rotate_right(1);
                self.trade([order, &later[0]]);
                waiting = &mut later[1..];
            } else {
                self.make_move(order);
                waiting = later;
            }
        }
    }

    #[inline]
    fn make_move(&mut self, &Order { seat, mv, to, .. }: &Order) {
        let Some(to) = to.filter(|_| self.is_alive(seat)) else { return };
        let (source, target) = (self.board[mv.from], self.board[to]);
        let sent = mv.sends(source.army());
        let can_leave = sent > 0 || self.board.allows(seat, mv);
        if source.owner() != Some(seat) || !can_leave || !target.terrain().is_passable() {
            return;
        }
        let entered = target.entered(seat, sent, self.board.teams());
        self.board[mv.from] = source.with_army(source.army() - sent);
        self.board[to] = entered;
        self.scores[seat].army -= sent;
        self.recount(target, entered);
        self.mark_executed(seat);
        if let Some(defender) = self.opponent_on(target, seat) {
            self.records[defender].damage_by[seat.index()] += sent.min(target.army());
            if target.terrain() == Terrain::General && sent > target.army() {
                self.put(to, entered.with_terrain(Terrain::Castle));
                self.conquer(seat, defender);
            }
        } else if target.terrain().is_structure() && !self.structures.contains(&to) {
            self.structures.push(to);
        }
    }

    fn mark_executed(&mut self, seat: Seat) {
        self.records[seat].receipt.move_executed = Some(true);
        self.idle_steps = 0;
    }

    /// The owner of `cell`, if that is an opponent of `seat`.
    #[inline]
    fn opponent_on(&self, cell: Cell, seat: Seat) -> Option<Seat> {
        let teams = self.board.teams();
        cell.owner().filter(|&owner| teams.contains(owner) && !teams.together(owner, seat))
    }

    #[cold]
    fn conquer(&mut self, captor: Seat, victim: Seat) {
        if self.is_alive(victim) {
            self.captures.push(Capture { turn: self.turn().saturating_add(1), captor, victim });
            self.captures.sort_by_key(|capture| (capture.turn, capture.victim));
            self.eliminate(victim);
        }
        self.scores[victim].neutral_in = None;
        self.credit_kill(captor, victim);
        self.convert_land(victim, |cell| handed_over(cell, captor));
    }

    /// Where among `later` the move is that trades generals with `order`.
    #[inline]
    fn trade_partner(&self, order: &Order, later: &[Order]) -> Option<usize> {
        if !order.onto_general || !self.rules.general_trade {
            return None;
        }
        let victim = self.general_attacked(order)?;
        later.iter().position(|other| {
            other.seat == victim
                && self.general_attacked(other) == Some(order.seat)
                && self.surplus(order, other) > 0
                && self.surplus(other, order) > 0
        })
    }

    /// The opponent on whose general `order` ends, if the move is possible.
    fn general_attacked(&self, order: &Order) -> Option<Seat> {
        let target = Some(self.board[order.to?]).filter(|cell| cell.terrain() == Terrain::General)?;
        self.opponent_on(target, order.seat)
            .filter(|_| self.is_alive(order.seat) && self.board.allows(order.seat, order.mv))
    }

    fn sent(&self, order: &Order) -> Army {
        order.mv.sends(self.board.army(order.mv.from))
    }

    /// What `attack` has left after beating the garrison that `counter` leaves on its general.
    fn surplus(&self, attack: &Order, counter: &Order) -> Army {
        let general = attack.mv.to();
        let departed = if counter.mv.from == general { self.sent(counter) } else { 0 };
        self.sent(attack) - (self.board.army(general) - departed)
    }

    #[cold]
    fn trade(&mut self, [one, other]: [&Order; 2]) {
        let sides = [(one, other), (other, one)]
            .map(|(attack, counter)| (attack, self.surplus(attack, counter), self.board.land(counter.seat)));
        for order in [one, other] {
            let source = self.board[order.mv.from];
            self.put(order.mv.from, source.with_army(source.army() - self.sent(order)));
            self.mark_executed(order.seat);
        }
        for (attack, surplus, land_won) in sides {
            for tile in &land_won {
                self.put(tile, handed_over(self.board[tile], attack.seat));
            }
            self.put(attack.mv.to(), Cell::new(Terrain::General, Some(attack.seat), surplus));
        }
    }
}

/// A cell passed to a new owner, its army halved and rounded up.
fn handed_over(cell: Cell, heir: Seat) -> Cell {
    Cell::new(cell.terrain(), Some(heir), (cell.army() + 1) / 2)
}
