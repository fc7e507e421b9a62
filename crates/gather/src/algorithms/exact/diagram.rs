//! Every connected set of sites, as a layered graph of decisions, with the best value onward from each state.

use fxhash::FxHashMap;
use generals_map::{Army, Budget};

use super::Sweep;
use super::frontier::Frontier;
use crate::GatherError;
use crate::region::{Id, Region};

/// These keep the diagram and its table under about 100 MB.
const MOST_STATES: usize = 1 << 20;
const MOST_CELLS: usize = 1 << 23;

/// The state that every decision which strands a group leads to.
const DEAD: u32 = 0;
const START: u32 = 1;
const NEVER: u16 = u16::MAX / 2;

#[derive(Clone, Copy, Debug)]
struct State {
    after_taking: u32,
    after_skipping: u32,
    /// The most turns that can be left on coming here.
    most_turns: u16,
    /// The fewest turns that join every group to a root from here.
    least_turns: u16,
    /// Where its values start in the table: one for each number of turns from the least to the most.
    row: u32,
}

impl State {
    const NEW: Self = Self { after_taking: DEAD, after_skipping: DEAD, most_turns: 0, least_turns: NEVER, row: 0 };

    fn row_len(self) -> usize {
        usize::from((self.most_turns + 1).saturating_sub(self.least_turns))
    }
}

#[derive(Debug)]
pub(super) struct Diagram<'a> {
    region: &'a Region,
    sweep: &'a Sweep,
    states: Vec<State>,
    /// The first state before each step, and then the state after the last.
    layers: Vec<usize>,
    table: Vec<Army>,
}

/// The work of finding `states` and filling `cells` of the table.
pub(super) fn units(states: usize, cells: usize) -> u64 {
    (5 * states + cells / 12) as u64
}

impl<'a> Diagram<'a> {
    /// Takes O(states × turns).
    pub(super) fn solve(region: &'a Region, sweep: &'a Sweep, budget: &mut Budget) -> Result<Self, GatherError> {
        let start = State { most_turns: region.turns as u16, ..State::NEW };
        let mut diagram = Self { region, sweep, states: vec![State::NEW, start], layers: vec![1], table: Vec::new() };
        diagram.find_states(budget)?;
        let cells = diagram.place_rows();
        if cells > MOST_CELLS {
            return Err(GatherError::TooWide);
        }
        if !budget.spend(units(0, cells)) {
            return Err(GatherError::OutOfBudget);
        }
        diagram.fill_table(cells);
        Ok(diagram)
    }

    pub(super) fn best_value(&self, turns: usize) -> Army {
        self.value(START, turns).unwrap_or(0)
    }

    /// The sites that make [`best_value`](Self::best_value).
    pub(super) fn best_set(&self, mut turns: usize) -> impl Iterator<Item = Id> {
        let mut here = START;
        self.sweep.steps.iter().filter_map(move |step| {
            let state = self.states[here as usize];
            let takes = self.value(here, turns) > self.value(state.after_skipping, turns);
            here = if takes { state.after_taking } else { state.after_skipping };
            turns -= usize::from(takes);
            takes.then_some(step.site)
        })
    }

    fn value(&self, state: u32, turns: usize) -> Option<Army> {
        let state = self.states[state as usize];
        turns.checked_sub(usize::from(state.least_turns)).map(|spare| self.table[state.row as usize + spare])
    }

    fn find_states(&mut self, budget: &mut Budget) -> Result<(), GatherError> {
        let (mut layer, mut next_layer) = (vec![Frontier::EMPTY], Vec::new());
        let mut numbers = FxHashMap::default();
        for step in &self.sweep.steps {
            if self.states.len() > MOST_STATES {
                return Err(GatherError::TooWide);
            }
            if !budget.spend(units(layer.len(), 0)) {
                return Err(GatherError::OutOfBudget);
            }
            let first = self.states.len() - layer.len();
            self.layers.push(self.states.len());
            for (here, frontier) in (first..).zip(layer.drain(..)) {
                let turns = self.states[here].most_turns;
                let mut reach = |frontier: Frontier, turns: u16| {
                    let number = *numbers.entry(frontier).or_insert_with(|| {
                        next_layer.push(frontier);
                        self.states.push(State::NEW);
                        self.states.len() as u32 - 1
                    });
                    let state = &mut self.states[number as usize];
                    state.most_turns = state.most_turns.max(turns);
                    number
                };
                let skipping = frontier.skipping(step).map_or(DEAD, |next| reach(next, turns));
                let taking = frontier.taking(step).filter(|_| turns > 0).map_or(DEAD, |next| reach(next, turns - 1));
                (self.states[here].after_skipping, self.states[here].after_taking) = (skipping, taking);
            }
            numbers.clear();
            std::mem::swap(&mut layer, &mut next_layer);
        }
        Ok(())
    }

    /// Gives each state its row, from the last state back, and returns the size of the table.
    fn place_rows(&mut self) -> usize {
        // After the last step the frontier is empty, so there is one state.
        let last = self.states.len() - 1;
        self.states[last].least_turns = 0;
        let mut cells = self.states[last].row_len();
        for here in (START as usize..last).rev() {
            let state = self.states[here];
            let least = |next: u32| self.states[next as usize].least_turns;
            let least_turns = least(state.after_skipping).min(least(state.after_taking) + 1);
            let least_turns = if least_turns <= state.most_turns { least_turns } else { NEVER };
            self.states[here] = State { least_turns, row: cells as u32, ..state };
            cells += self.states[here].row_len();
        }
        cells
    }

    fn fill_table(&mut self, cells: usize) {
        self.table = vec![Army::MIN; cells];
        self.table[..=self.region.turns].fill(0);
        for (step, layer) in self.sweep.steps.iter().zip(self.layers.windows(2)).rev() {
            let value = self.region[step.site].value;
            for state in self.states[layer[0]..layer[1]].iter().filter(|state| state.row_len() > 0) {
                let (later, rest) = self.table.split_at_mut(state.row as usize);
                let row = &mut rest[..state.row_len()];
                for (next, turns, gain) in [(state.after_skipping, 0, 0), (state.after_taking, 1, value)] {
                    let next = self.states[next as usize];
                    let too_few = usize::from(next.least_turns + turns - state.least_turns).min(row.len());
                    let onward = later.get(next.row as usize..).unwrap_or_default();
                    for (best, onward) in row[too_few..].iter_mut().zip(onward) {
                        *best = (onward + gain).max(*best);
                    }
                }
            }
        }
    }
}
