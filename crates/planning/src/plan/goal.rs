use generals_map::{Seat, Tile};

/// What a [`Plan`](crate::Plan) is for. The judge weighs each kind differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Whatever its planner has in mind. The judge takes the plan's [value](crate::Plan::value) for its gain.
    #[default]
    Other,
    /// Neutral land.
    Expand,
    /// Enemy land.
    Raid,
    /// To unite army on a tile.
    Gather(Tile),
    /// To have army at home, or near enough to get there first.
    Rally,
    /// To stop the enemy stack that stands on a tile.
    Intercept(Tile),
    /// The general of a seat.
    Strike(Seat),
    /// A new castle on a tile, taken from nobody or built.
    Castle(Tile),
    /// An enemy's castle.
    Contest(Tile),
    /// What the ally was promised, or asked for.
    Duty,
    /// An attack on a general that was agreed with the ally.
    Charge,
}

impl Goal {
    /// Whether it is an attack on a general. Threats that would land after it are then left unanswered.
    pub fn is_general(self) -> bool {
        matches!(self, Self::Strike(_) | Self::Charge)
    }

    /// Whether it stakes much at once, as a strike or a castle does.
    pub fn is_venture(self) -> bool {
        matches!(self, Self::Strike(_) | Self::Castle(_) | Self::Contest(_))
    }
}
