use generals_game::{Action, Reason};

/// What a step came to, for one of the caller's seats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// The league's score if the game has just ended, and otherwise 0. Any [shaping](crate::Setup::shaping) is added.
    pub reward: f64,
    /// Why the game has ended, if it has.
    pub ending: Option<Reason>,
    /// The seed of the game.
    pub seed: u64,
    /// The place of the game's line-up in the [pool](crate::Setup::pool).
    pub line_up: usize,
    /// What the [teacher](crate::Setup::teacher) would do next. It is a pass if that is not legal, or there is none.
    pub teacher: Action,
    /// The seat's chance of winning on the true board. It is worked out only with [shaping](crate::Setup::shaping).
    pub win_chance: f32,
}
