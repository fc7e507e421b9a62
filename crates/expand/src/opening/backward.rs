//! Waves laid out from the last to the first.
//!
//! The last waves are short and have no moves to spare, so they decide whether an opening is possible. Placing them
//! first finds the tight openings that a search in the order of play stumbles on only by luck.

use rand::Rng;
use rand_pcg::Pcg32;

use super::start::{NEAR, Start, spare};
use crate::field::{Field, Ground, Hop, Marks, Spot};

const UNITS_PER_DIVE: u64 = 5000;
const UNITS_PER_STEP: u64 = 8;
/// In these last turns a wave that stops short may make room for a better one before it.
const SHORT_WAVE_TURNS: u32 = 8;

/// What the later waves ask of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Claim {
    Free,
    /// A later wave walks onto it from this spot, so an earlier one must take it.
    Needed(Spot),
    /// A later wave takes it.
    Taken,
    /// No wave can enter it, or it has defenders.
    Closed,
}

/// The wave being laid out. It walks over land, and then captures with every move.
#[derive(Clone, Copy, Debug)]
struct Wave {
    /// The army that has left the general by the time that this wave has.
    sent: u32,
    /// The turn by which it must end.
    deadline: u32,
    moves: u32,
    captures: u32,
}

#[derive(Debug)]
pub(super) struct Backward<'a> {
    field: &'a Field,
    start: &'a Start,
    random: &'a mut Pcg32,
    claims: Vec<Claim>,
    needed: u32,
    captures_left: u32,
    /// The moves of the waves in hand, the last wave first.
    path: Vec<Hop>,
    /// The moves of the finished line, each with its turn.
    line: Vec<(u32, Hop)>,
    waves_ended: u32,
    work: u64,
    most_work: u64,
    reached: Marks,
    frontier: Vec<Spot>,
}

impl<'a> Backward<'a> {
    /// Looks for waves from the general that make `captures`. Returns their moves, or none, and the work done.
    pub(super) fn dive(
        field: &'a Field,
        start: &'a Start,
        random: &'a mut Pcg32,
        captures: u32,
    ) -> (Vec<(u32, Hop)>, u64) {
        let mut claims = field.layout.filled(Claim::Closed);
        for &spot in start.nearest_first.iter().filter(|&&spot| spot != start.general) {
            if field.is_mine(spot) || field.ground(spot) == Ground::Neutral && field.army(spot, 0) == 0 {
                claims[spot] = Claim::Free;
            }
        }
        let setup = start.nearest_first.len() as u64 / 3;
        let mut search = Self {
            field,
            start,
            random,
            claims,
            needed: 0,
            captures_left: captures,
            path: Vec::new(),
            line: Vec::new(),
            work: setup,
            most_work: setup + UNITS_PER_DIVE,
            reached: Marks::new(field.layout),
            frontier: Vec::new(),
            waves_ended: 0,
        };
        search.add_wave(search.grown(start.turns - 1), start.turns);
        search.line.sort_unstable_by_key(|&(turn, _)| turn);
        (search.line, search.work)
    }

    /// Lays out the waves that end by `deadline`, with at most `army` among them.
    fn add_wave(&mut self, army: u32, deadline: u32) -> bool {
        if self.captures_left == 0 {
            return self.needed == 0;
        }
        let least = self.captures_left.max(self.grown(self.start.first_launch));
        if least > army || self.needed > self.captures_left || !self.has_room() {
            return false;
        }
        // Army beyond the captures to make is left over by this wave or by an earlier one.
        let first = self.random.random_range(least..=army);
        (first..=army)
            .chain(least..first)
            .any(|sent| self.go_on(self.start.general, Wave { sent, deadline, moves: 0, captures: 0 }))
    }

    /// Whether the later waves leave a way to as many tiles as are still to take.
    fn has_room(&mut self) -> bool {
        self.reached.clear();
        self.reached.insert(self.start.general);
        self.frontier.clear();
        self.frontier.push(self.start.general);
        let mut room = 0;
        while room < self.captures_left
            && let Some(spot) = self.frontier.pop()
        {
            self.work += 2;
            for next in self.field.layout.neighbours(spot) {
                if self.is_open(next) && self.reached.insert(next) {
                    room += u32::from(!self.field.is_mine(next));
                    self.frontier.push(next);
                }
            }
        }
        room >= self.captures_left
    }

    fn is_open(&self, spot: Spot) -> bool {
        !matches!(self.claims[spot], Claim::Taken | Claim::Closed)
    }

    /// Extends or ends `wave`, which has come to `head`, and then lays out the waves before it.
    fn go_on(&mut self, head: Spot, wave: Wave) -> bool {
        let neighbours = self.field.layout.neighbours(head);
        // Taking a tile cuts off the needed ones behind it from earlier waves, so this one must go on to them.
        let mut behind = neighbours.into_iter().filter(|&next| self.claims[next] == Claim::Needed(head));
        let (duty, second_duty) = if wave.captures > 0 { (behind.next(), behind.next()) } else { (None, None) };
        if second_duty.is_some() {
            return false;
        }
        let can_end = wave.captures > 0 && duty.is_none();
        let ends_first =
            can_end && wave.deadline + SHORT_WAVE_TURNS > self.start.turns && self.random.random_ratio(1, 4);
        if ends_first && self.end(wave) {
            return true;
        }
        if self.captures_left > 0 && self.ripe_turn(wave.sent).max(self.start.first_launch) + wave.moves < wave.deadline
        {
            let ended_before = self.waves_ended;
            let mut ways = self.ways(head, duty);
            while let Some(way) = (0..4).max_by_key(|&way| ways[way]).filter(|&way| ways[way] > 0) {
                ways[way] = 0;
                if self.step(Hop::new(head, neighbours[way]), wave) {
                    return true;
                }
                if wave.captures > 0 && self.waves_ended > ended_before && self.start.steps[head] > NEAR {
                    break;
                }
            }
        }
        can_end && !ends_first && self.end(wave)
    }

    fn step(&mut self, hop: Hop, wave: Wave) -> bool {
        if self.work >= self.most_work {
            return false;
        }
        self.work += UNITS_PER_STEP;
        let (claim, is_empty) = (self.claims[hop.to], !self.field.is_mine(hop.to));
        let walked = &self.path[self.path.len() - wave.moves as usize..][..(wave.moves - wave.captures) as usize];
        let can_take = is_empty && walked.iter().all(|earlier| earlier.to != hop.to);
        let can_walk = wave.captures == 0 && self.start.steps[hop.to] > self.start.steps[hop.from];
        let (needed, wave) = (self.needed, Wave { moves: wave.moves + 1, ..wave });
        self.path.push(hop);
        let take_first = self.random.random_ratio(3, 4);
        for takes in [take_first, !take_first] {
            let found = if takes && can_take {
                self.claims[hop.to] = Claim::Taken;
                self.needed -= u32::from(claim != Claim::Free);
                self.captures_left -= 1;
                let found = self.go_on(hop.to, Wave { captures: wave.captures + 1, ..wave });
                self.captures_left += 1;
                found
            } else if !takes && can_walk {
                if is_empty && claim == Claim::Free {
                    self.claims[hop.to] = Claim::Needed(hop.from);
                    self.needed += 1;
                }
                self.go_on(hop.to, wave)
            } else {
                false
            };
            if found {
                return true;
            }
            (self.claims[hop.to], self.needed) = (claim, needed);
        }
        self.path.pop();
        false
    }

    /// Launches `wave` as late as it can leave, and lays out the waves before it.
    fn end(&mut self, wave: Wave) -> bool {
        self.waves_ended += 1;
        let launch = (wave.deadline - wave.moves).min(self.ripe_turn(wave.sent + 1) - 1);
        let first_move = self.path.len() - wave.moves as usize;
        let found = self.work < self.most_work && self.add_wave(wave.sent - wave.captures, launch);
        if found {
            self.line.extend((launch..).zip(self.path[first_move..][..wave.moves as usize].iter().copied()));
        }
        found
    }

    /// A random priority for each neighbour of `head`, or 0 if it is ruled out. Needed tiles and the way out lead.
    fn ways(&mut self, head: Spot, duty: Option<Spot>) -> [u32; 4] {
        let (luck, neighbours) = (self.random.random::<u32>().to_le_bytes(), self.field.layout.neighbours(head));
        std::array::from_fn(|way| {
            let next = neighbours[way];
            let is_allowed = self.is_open(next) && duty.is_none_or(|duty| duty == next);
            let is_needed = matches!(self.claims[next], Claim::Needed(_));
            let outward = self.start.steps[next] > self.start.steps[head];
            u32::from(is_allowed) * (1 + u32::from(luck[way]) + 150 * (u32::from(is_needed) + u32::from(outward)))
        })
    }

    /// The army that the general can have sent by `turn`.
    fn grown(&self, turn: u32) -> u32 {
        spare(self.field, self.start.general, turn)
    }

    /// The first turn by which the general can have sent `army`.
    fn ripe_turn(&self, army: u32) -> u32 {
        (2 * army.saturating_sub(self.grown(0))).saturating_sub(self.start.first_turn % 2)
    }
}
