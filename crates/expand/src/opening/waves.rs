//! An optimistic count of what the general's army can still take, from timing and the tiles nearest to it.

use generals_map::growth::{self, ROUND};

const TURNS: usize = ROUND as usize + 1;
/// The counts at which a ring never runs out, and the walk beyond which all walks count the same.
const FULL_RINGS: [u32; 2] = [4, 5];
const LONGEST_WALK: u32 = 3;
const SHAPES: u32 = (FULL_RINGS[0] + 1) * (FULL_RINGS[1] + 1) * (LONGEST_WALK + 1);

/// How near the general the tiles left to take are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Access {
    /// How many are one step away, and how many two. Each lets one wave capture as it passes.
    rings: [u32; 2],
    /// The moves that a wave makes beyond the rings before it can capture again.
    walk: u32,
}

impl Access {
    /// From the steps to each tile left to take, nearest first.
    #[inline]
    pub(super) fn new(steps: impl Iterator<Item = u32>) -> Self {
        let mut rings = [0; 2];
        for steps in steps {
            let ring = steps as usize - 1;
            match rings.get_mut(ring) {
                Some(count) => *count = FULL_RINGS[ring].min(*count + 1),
                None => return Self { rings, walk: LONGEST_WALK.min(steps - 3) },
            }
        }
        Self { rings, walk: LONGEST_WALK }
    }

    fn shape(self) -> usize {
        ((self.rings[0] * (FULL_RINGS[1] + 1) + self.rings[1]) * (LONGEST_WALK + 1) + self.walk) as usize
    }
}

/// The most captures by waves that head away from the general and that nothing blocks, worked out on demand.
#[derive(Clone, Debug)]
pub(super) struct WaveTable {
    /// One more than each answer, or 0 where it is not known yet.
    known: Vec<u8>,
    work: u64,
}

impl WaveTable {
    pub(super) fn new() -> Self {
        Self { known: vec![0; SHAPES as usize * TURNS * TURNS], work: 0 }
    }

    /// The units of work done since the last call.
    pub(super) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// The most captures from `turn` of the round, when the general has `spare` army.
    #[inline]
    pub(super) fn captures(&mut self, access: Access, turn: u32, spare: u32) -> u32 {
        if turn >= ROUND {
            return 0;
        }
        let spare = spare.min(ROUND - turn);
        let index = (access.shape() * TURNS + turn as usize) * TURNS + spare as usize;
        if self.known[index] == 0 {
            self.known[index] = self.work_out(access, turn, spare) as u8 + 1;
        }
        u32::from(self.known[index]) - 1
    }

    /// The most captures if a wave leaves on `turn` itself.
    pub(super) fn captures_by_launch(&mut self, access: Access, turn: u32, spare: u32) -> u32 {
        let (most, mut best) = (most_captures(turn, spare), 0);
        for takes in [[false, false], [false, true], [true, false], [true, true]] {
            if best < most {
                self.work += 2;
                best = best.max(self.wave(access, turn, spare, takes).unwrap_or(0));
            }
        }
        best
    }

    #[cold]
    fn work_out(&mut self, access: Access, turn: u32, spare: u32) -> u32 {
        self.work += 2;
        let waiting = self.captures(access, turn + 1, spare + grown(turn, turn + 1));
        if waiting == most_captures(turn, spare) {
            return waiting;
        }
        waiting.max(self.captures_by_launch(access, turn, spare))
    }

    /// The most captures after a wave that takes a tile in the rings that `takes` names, and crosses the others.
    #[inline]
    fn wave(&mut self, mut access: Access, launch: u32, spare: u32, takes: [bool; 2]) -> Option<u32> {
        let (mut turn, mut captures) = (launch, 0);
        for (count, takes) in access.rings.iter_mut().zip(takes) {
            if captures < spare && turn < ROUND {
                *count = count.checked_sub(takes.into())?;
                captures += u32::from(takes);
                turn += 1;
            }
        }
        let beyond = (spare - captures).min(ROUND.saturating_sub(turn + access.walk));
        if beyond > 0 {
            turn += access.walk + beyond;
        }
        (captures + beyond > 0).then(|| captures + beyond + self.captures(access, turn, grown(launch, turn)))
    }
}

/// A capture takes an army and a turn.
fn most_captures(turn: u32, spare: u32) -> u32 {
    (spare + grown(turn, ROUND - 1)).min(ROUND - turn)
}

fn grown(from: u32, to: u32) -> u32 {
    growth::of_structure(from, to) as u32
}
