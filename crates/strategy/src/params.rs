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
        commitment = 1.5, 1.0..=4.0;
        /// The turn of the round by which the attack starts.
        launch_turn = 24.0, 10.0..=45.0;
    }
}
