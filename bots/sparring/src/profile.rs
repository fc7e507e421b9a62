//! The numbers in which the styles differ.

/// A turn that no game reaches.
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Profile {
    /// The turn on which the general's first stack leaves.
    pub(crate) first_move: u32,
    /// How near to the general an enemy stack must come to be answered.
    pub(crate) guard_radius: u32,
    /// The turn from which it gets a castle each round.
    pub(crate) castles_from: u32,
    /// The turn from which it attacks, unless a wide lead starts it sooner.
    pub(crate) attacks_from: u32,
    /// The turns spent gathering for an attack early in the game.
    pub(crate) gather_turns: u32,
    /// The most attacks in a round. The turns left over go to expansion.
    pub(crate) attacks_per_round: u32,
    /// Whether attacks go for outlying land and not for the general.
    pub(crate) raids: bool,
}

impl Profile {
    pub(crate) const HUNTER: Self = Self {
        first_move: 22,
        guard_radius: 8,
        castles_from: NEVER,
        attacks_from: 100,
        gather_turns: 18,
        attacks_per_round: 1,
        raids: false,
    };
    pub(crate) const EXPANDER: Self = Self { guard_radius: 0, attacks_per_round: 0, ..Self::HUNTER };
    pub(crate) const BUILDER: Self = Self { castles_from: 50, attacks_from: 300, ..Self::HUNTER };
    pub(crate) const ECONOMIST: Self = Self { guard_radius: 10, castles_from: 150, attacks_from: 500, ..Self::HUNTER };
    pub(crate) const RUSHER: Self =
        Self { first_move: 28, guard_radius: 4, attacks_from: 50, attacks_per_round: 3, ..Self::HUNTER };
    pub(crate) const RAIDER: Self = Self { gather_turns: 6, attacks_per_round: 3, raids: true, ..Self::HUNTER };
}
