//! A bound on what the general's army can still take, from timing alone.

use generals_map::growth::{self, ROUND};

const TURNS: usize = ROUND as usize + 1;
const MOST_DOORS: usize = 4;
const LONGEST_WALK: u32 = 8;
const UNKNOWN: u8 = u8::MAX;

/// How near the general the tiles left to take are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Access {
    /// Its neighbours among them. Each lets one wave capture from its first move.
    pub doors: u32,
    /// The moves that any other wave makes before its first capture, at least 1.
    pub walk: u32,
}

/// The most captures by waves from the general, if nothing blocks a wave once it has begun to capture.
#[derive(Clone, Debug)]
pub(super) struct WaveTable {
    known: Vec<u8>,
}

impl WaveTable {
    pub(super) fn new() -> Self {
        Self { known: vec![UNKNOWN; (MOST_DOORS + 1) * LONGEST_WALK as usize * TURNS * TURNS] }
    }

    /// The most captures from `turn` of the round, when the general has `spare` army.
    #[inline]
    pub(super) fn captures(&mut self, access: Access, turn: u32, spare: u32) -> u32 {
        if turn >= ROUND {
            return 0;
        }
        let access = Access { walk: access.walk.min(LONGEST_WALK), ..access };
        let spare = spare.min(ROUND - turn);
        let shape = (access.doors * LONGEST_WALK + access.walk - 1) as usize;
        let index = (shape * TURNS + turn as usize) * TURNS + spare as usize;
        if self.known[index] == UNKNOWN {
            self.known[index] = self.work_out(access, turn, spare) as u8;
        }
        u32::from(self.known[index])
    }

    /// The most captures if a wave leaves on `turn` itself.
    pub(super) fn captures_by_launch(&mut self, access: Access, turn: u32, spare: u32) -> u32 {
        let walking = self.wave(access, turn, spare, access.walk);
        match access.doors.checked_sub(1) {
            Some(doors) => walking.max(self.wave(Access { doors, ..access }, turn, spare, 0)),
            None => walking,
        }
    }

    #[cold]
    fn work_out(&mut self, access: Access, turn: u32, spare: u32) -> u32 {
        let waiting = self.captures(access, turn + 1, spare + grown(turn, turn + 1));
        waiting.max(self.captures_by_launch(access, turn, spare))
    }

    fn wave(&mut self, after: Access, turn: u32, spare: u32, walk: u32) -> u32 {
        let captures = spare.min(ROUND.saturating_sub(turn + walk));
        let end = turn + walk + captures;
        if captures == 0 { 0 } else { captures + self.captures(after, end, grown(turn, end)) }
    }
}

fn grown(from: u32, to: u32) -> u32 {
    growth::of_structure(from, to) as u32
}
