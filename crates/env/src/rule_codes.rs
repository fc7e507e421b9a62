//! Rules as numbers, so that a row says which game it is of.

use generals_game::{MoveOrder, Release, Rules, Scoring};

// Stored rows hold places in these lists, so add only at their ends.
const RELEASES: [Release; 2] = [Release::V0_3, Release::V0_7];
const MOVE_ORDERS: [MoveOrder; 3] = [MoveOrder::SmallerFirst, MoveOrder::LargerFirst, MoveOrder::Alternating];
const SCORINGS: [Scoring; 2] = [Scoring::WinOnly, Scoring::Placement];
const FLAGS: [bool; 2] = [false, true];

/// A number for each field of [`Rules`], in the order of the fields. A choice counts from 0, and so does a flag.
/// `misses_to_forfeit` is 0 if none do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleCodes(pub [i64; Self::COUNT]);

impl RuleCodes {
    /// How many numbers there are.
    pub const COUNT: usize = 13;

    /// The numbers for `rules`.
    pub fn of(rules: &Rules) -> Self {
        Self([
            code(&RELEASES, &rules.release),
            code(&MOVE_ORDERS, &rules.move_order),
            rules.general_trade.into(),
            rules.building.into(),
            rules.growth_on_last_step.into(),
            rules.max_turns.into(),
            code(&SCORINGS, &rules.scoring),
            rules.misses_to_forfeit.unwrap_or(0).into(),
            rules.surrender.into(),
            rules.inactivity_check.into(),
            rules.idle_check.into(),
            rules.castle_regrowth.into(),
            rules.server_ending.into(),
        ])
    }

    /// The rules, unless a number stands for nothing.
    pub fn rules(self) -> Option<Rules> {
        let [
            release,
            order,
            trade,
            building,
            growth,
            cap,
            scoring,
            misses,
            surrender,
            inactivity,
            idle,
            regrowth,
            ending,
        ] = self.0;
        let mut rules = Rules::league(choice(&RELEASES, release)?, 2, choice(&FLAGS, building)?);
        rules.move_order = choice(&MOVE_ORDERS, order)?;
        rules.general_trade = choice(&FLAGS, trade)?;
        rules.growth_on_last_step = choice(&FLAGS, growth)?;
        rules.max_turns = cap.try_into().ok()?;
        rules.scoring = choice(&SCORINGS, scoring)?;
        rules.misses_to_forfeit = Some(misses.try_into().ok()?).filter(|&misses| misses > 0);
        rules.surrender = choice(&FLAGS, surrender)?;
        rules.inactivity_check = choice(&FLAGS, inactivity)?;
        rules.idle_check = choice(&FLAGS, idle)?;
        rules.castle_regrowth = choice(&FLAGS, regrowth)?;
        rules.server_ending = choice(&FLAGS, ending)?;
        Some(rules)
    }
}

/// A choice that is not listed gets the place past the end, which is refused when it is read.
fn code<T: PartialEq>(choices: &[T], chosen: &T) -> i64 {
    choices.iter().position(|choice| choice == chosen).unwrap_or(choices.len()) as i64
}

fn choice<T: Copy>(choices: &[T], code: i64) -> Option<T> {
    choices.get(usize::try_from(code).ok()?).copied()
}
