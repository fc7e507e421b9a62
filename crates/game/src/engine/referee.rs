//! Running a game from replies, or from agents.

use generals_map::{MAX_SEATS, Seat};
use smallvec::SmallVec;

use super::Game;
use crate::{Action, Agent, Outcome, Reply, Signal, Turn};

impl Game {
    /// Plays one turn as a league server would: counts missed replies, applies forfeits and surrenders, then steps.
    ///
    /// `replies` are in seat order. Those of seats that are out are ignored, and a seat without one passes, which is
    /// no miss.
    pub fn referee(&mut self, replies: &[Reply]) {
        if self.outcome.is_some() {
            return;
        }
        let mut forfeits = SmallVec::<[Seat; MAX_SEATS]>::new();
        let mut actions = [Action::Pass; MAX_SEATS];
        for (seat, &reply) in self.board.teams().seats().zip(replies) {
            if !self.is_alive(seat) {
                continue;
            }
            actions[seat.index()] = reply.action();
            let record = &mut self.records[seat];
            match reply {
                Reply::Action(_) => record.misses_in_a_row = 0,
                Reply::Missed => {
                    record.misses += 1;
                    record.misses_in_a_row += 1;
                    if self.rules.misses_to_forfeit.is_some_and(|limit| record.misses_in_a_row >= limit) {
                        forfeits.push(seat);
                    }
                }
                Reply::Quit if self.rules.surrender => _ = self.surrender(seat),
                Reply::Quit => forfeits.push(seat),
            }
        }
        self.forfeit(&forfeits);
        self.step(&actions);
    }

    /// How many replies `seat` has missed in all.
    pub fn misses(&self, seat: Seat) -> u32 {
        self.records.get(seat).map_or(0, |record| record.misses)
    }

    /// Starts `agents`, one for each seat in order, and lets them play to the end without a clock.
    pub fn play_out(&mut self, agents: &mut [&mut dyn Agent]) -> Outcome {
        self.start(agents);
        loop {
            if let Some(outcome) = &self.outcome {
                return outcome.clone();
            }
            self.play_turn(agents);
        }
    }

    /// Tells `agents`, one for each seat in order, that the game begins.
    pub fn start(&self, agents: &mut [&mut dyn Agent]) {
        for (seat, agent) in self.board.teams().seats().zip(agents) {
            agent.start(&self.info(seat));
        }
    }

    /// Lets each living agent observe and act, then steps. A seat without an agent passes.
    ///
    /// Team chat and pings reach the sender's allies on the next turn.
    pub fn play_turn(&mut self, agents: &mut [&mut dyn Agent]) {
        let (teams, mail) = (*self.board.teams(), std::mem::take(&mut self.mail));
        let mut actions = [Action::Pass; MAX_SEATS];
        for (seat, agent) in teams.seats().zip(agents) {
            if self.is_alive(seat) {
                let observation = self.observe(seat);
                let inbox: Vec<Signal> = mail.iter().filter(|signal| signal.reaches(seat, &teams)).cloned().collect();
                let mut turn = Turn::new(&observation).with_inbox(&inbox);
                agent.observe(&observation);
                actions[seat.index()] = agent.act(&mut turn);
                self.mail.extend(turn.signals());
            }
        }
        self.step(&actions);
    }
}
