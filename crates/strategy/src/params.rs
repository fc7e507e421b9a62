generals_game::parameters! {
    /// Every tunable number of the bot. Values are in tiles of lead at the next land bonus.
    #[non_exhaustive]
    pub struct Params {
        /// The units of work for a move while the bot is catching up after lag.
        catch_up_effort = 4000.0, 0.0..=40000.0;
        /// The share of a move's budget for each of the searches for a kill and a defence.
        combat_share = 0.2, 0.0..=1.0;
        /// The share of a move's budget for gathering.
        gather_share = 0.2, 0.0..=1.0;
        /// The share of a move's budget for expansion.
        expand_share = 0.4, 0.0..=1.0;
        /// What taking an enemy tile is worth.
        enemy_tile = 2.0, 1.0..=4.0;
        /// What one army in the attacking stack is worth.
        stack_army = 0.5, 0.0..=2.0;
        /// How much better a plan must be to replace the one under way.
        commitment = 1.1, 1.0..=4.0;
        /// The share of a move's budget for the opening.
        opening_share = 0.9, 0.0..=1.0;
        /// The steps to enemy land beyond which a cycle takes two rounds.
        long_cycle_walk = 28.0, 10.0..=64.0;
        /// The turns at the end of a cycle that are left for the attack's captures.
        capture_turns = 14.0, 0.0..=30.0;
        /// How many of those go to gathering instead for each tile that we are behind.
        capture_turns_per_deficit = 0.1, -0.5..=0.5;
        /// The turns before the launch in which gathering comes first, for each tile of ours.
        gather_turns_per_land = 0.3, 0.0..=1.0;
    }
}
