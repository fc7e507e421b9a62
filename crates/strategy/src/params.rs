generals_game::parameters! {
    /// Every tunable number of the bot. Values are in tiles of lead at the next land bonus.
    #[non_exhaustive]
    pub struct Params {
        /// The units of work for a move while the bot is catching up after lag.
        catch_up_effort = 4000.0, 0.0..=40000.0;
        /// The share of a move's budget for each of the searches for a kill and a defence.
        combat_share = 0.2, 0.0..=1.0;
        /// The share of a move's budget for gathering.
        gather_share = 0.1, 0.0..=1.0;
        /// The share of a move's budget for expansion.
        expand_share = 0.4, 0.0..=1.0;
        /// What taking an enemy tile is worth.
        enemy_tile = 2.0, 1.0..=4.0;
        /// What one army in the attacking stack is worth.
        stack_army = 0.4, 0.0..=2.0;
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
        /// What taking an enemy castle is worth.
        enemy_castle = 20.0, 2.0..=80.0;
        /// What more an enemy tile is worth beside our general.
        intruder = 2.0, 0.0..=8.0;
        /// The steps from our general at which that has faded to nothing.
        intruder_range = 7.0, 2.0..=16.0;
        /// What more a tile is worth for each step that it is nearer the target than our general is.
        forward = 0.005, -0.03..=0.05;
        /// What less a tile is worth for each step of detour from the way between the generals.
        detour = 0.005, -0.02..=0.04;
        /// What it is worth to bring the target's general into sight, for each tile that would.
        scouting = 3.0, 0.0..=20.0;
        /// How much the values of tiles weigh among openings that take equal land.
        opening_direction = 2.0, -5.0..=10.0;
        /// The turns that a step onto neutral land counts for when choosing a route.
        route_neutral = 1.0, 0.3..=2.5;
        /// The turns that a step onto enemy land counts for, before its army.
        route_enemy = 0.7, 0.1..=2.5;
        /// The turns that each army met on a route counts for: ours less, theirs more.
        route_army = 0.08, 0.0..=0.24;
        /// The steps that an opponent not yet met counts as farther, when choosing a target.
        stranger_steps = 15.0, 0.0..=40.0;
        /// The steps that the present target counts as nearer.
        target_loyalty = 5.0, 0.0..=20.0;
        /// The share of a raid's captures that a gather counts on.
        raid_trust = 1.0, 0.4..=1.6;
        /// The turns before the land bonus by which a raid should end.
        raid_margin = 2.0, 0.0..=30.0;
        /// What taking the target's general is worth.
        kill = 100.0, 20.0..=400.0;
        /// The least chance of a kill for which a strike is proposed.
        least_kill_chance = 0.15, 0.0..=0.9;
        /// The most turns that a strike gathers for, beyond its walk.
        strike_turns = 30.0, 5.0..=60.0;
        /// The turns added to a strike's length when choosing it. More favours long, sure strikes.
        strike_patience = 10.0, 0.0..=60.0;
        /// The chance that a strike finds a general that is near its guess.
        find_chance = 0.8, 0.2..=1.0;
        /// The share of its likely hidden stack that a defender brings home in time.
        hidden_response = 0.6, 0.0..=1.5;
        /// The tiles that a defender gathers for each turn of warning.
        gather_response = 0.6, 0.0..=2.0;
        /// The army that a defence gains for each turn until the strike lands.
        defence_growth = 0.5, 0.0..=2.0;
        /// How unsure the size of a defence is, as a share of it.
        defence_doubt = 0.15, 0.02..=0.6;
        /// What a castle of ours is worth if it is never lost.
        castle = 45.0, 10.0..=120.0;
        /// What each army paid for a castle costs.
        castle_army = 0.3, 0.0..=1.0;
        /// The share of the target's spare army that we must still match after paying for a castle.
        castle_caution = 0.8, 0.0..=1.5;
        /// The army that each step between the generals counts for in that.
        castle_depth = 1.0, 0.0..=4.0;
        /// How far towards the target a castle may stand, as a share of the way.
        castle_reach = 0.45, 0.1..=0.7;
        /// The most turns spent gathering for a castle.
        castle_turns = 24.0, 5.0..=50.0;
    }
}
