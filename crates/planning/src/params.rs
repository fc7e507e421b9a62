generals_game::parameters! {
    /// The bot's hand-set numbers. They shape what planners propose, and the judge's weights decide among the plans.
    /// Values are in tiles of lead at the next land bonus.
    ///
    /// The section `castles` holds where castles can be built, `teams` with an ally, and `ffa` while more than two
    /// sides are left.
    #[non_exhaustive]
    pub struct Params {
        // Time

        /// The units of work for a move while the bot is catching up after lag.
        catch_up_effort = 4000.0, 0.0..=40000.0;
        /// The share of a move's budget for each planner that has no share of its own, such as kill and defend.
        combat_share = 0.1, 0.0..=1.0;
        /// The share of a move's budget for each gather that a planner solves.
        gather_share = 0.06, 0.0..=1.0;
        /// The share of a move's budget for expansion.
        expand_share = 0.12, 0.0..=1.0, ffa = 0.4, teams = 0.4;
        /// The share of a move's budget for the opening.
        opening_share = 0.9, 0.0..=1.0;

        // Selection and target

        /// The turns for which a plan is followed before it is judged again, if nothing happens meanwhile, and the least
        /// from one search for strikes and castles to the next.
        review_turns = 8.0, 1.0..=50.0, ffa = 5.0;
        /// The share of `review_turns` that holds at `league` effort or more, which can pay for more decisions.
        league_review_share = 0.375, 0.0..=1.0, ffa = 0.6;
        /// The turns up to which the captures of small tiles are joined in one plan.
        batch_turns = 4.0, 1.0..=50.0, ffa = 3.0;
        /// The steps that an opponent not yet met counts as farther, when choosing a target.
        stranger_steps = 15.0, 0.0..=40.0, ffa = 26.0;
        /// The steps that the present target counts as nearer.
        target_loyalty = 5.0, 0.0..=20.0, ffa = 12.0;
        /// The steps that an opponent counts as farther, times the root of its spare army.
        target_army = 1.0, 0.0..=6.0, ffa = 0.5;
        /// The steps that an opponent counts as nearer, times the root of its production.
        target_prize = 0.0, 0.0..=4.0, ffa = 2.0;
        /// The turns that a step onto neutral land counts for when choosing a route.
        route_neutral = 2.0, 0.3..=4.0;
        /// The turns that a step onto enemy land counts for.
        route_enemy = 1.35, 0.1..=4.0;
        /// The turns that a step on the way round a flank counts for more if the target likely sees it.
        flank_watched = 5.0, 0.0..=20.0;

        // What tiles are worth

        /// What taking an enemy tile is worth.
        enemy_tile = 2.0, 1.0..=4.0;
        /// What taking an enemy castle is worth.
        enemy_castle = 30.0, 2.0..=80.0, ffa = 30.0;
        /// What more a neutral tile is worth for each step from the middle, in a free-for-all.
        outward = 0.0, 0.0..=0.2, ffa = 0.11;
        /// What more an enemy tile is worth beside our general.
        intruder = 4.5, 0.0..=8.0;
        /// The steps from our general at which `intruder` has faded to nothing.
        intruder_range = 6.0, 2.0..=16.0;
        /// What more a tile is worth for each step that it is nearer the target than our general is.
        forward = 0.025, -0.03..=0.1, ffa = -0.025;
        /// What less a tile is worth for each step of detour from the way between the generals.
        detour = 0.016, -0.02..=0.12;
        /// How much the values of tiles weigh among openings that take equal land.
        opening_direction = 2.0, -5.0..=10.0, ffa = 3.0;
        /// What more a tile is worth to the opening for each step from our general.
        opening_reach = 0.0, -0.5..=0.5, ffa = -0.18;
        /// What it is worth to learn where the target's general is, for each tile that would show it.
        scouting = 6.0, 0.0..=20.0, castles = 8.0, ffa = 9.0, teams = 9.0;

        // Timings

        /// The turns at the end of a round that are left for the attack's captures.
        capture_turns = 12.0, 0.0..=30.0;
        /// The turns before the launch in which gathering comes first, for each tile of ours.
        gather_turns_per_land = 0.26, 0.0..=1.0;
        /// The least army that a further turn of gathering must bring.
        least_gather_rate = 0.55, 0.0..=3.0, ffa = 0.1;

        // Strikes

        /// The turns of warning with which all of a defender's stacks get home.
        full_warning = 4.0, 1.0..=16.0;
        /// The turns within which a kill is tried that only unseen army could stop.
        lunge_turns = 3.0, 0.0..=8.0;
        /// The most turns that a strike gathers for, beyond its walk.
        strike_turns = 30.0, 5.0..=60.0;
        /// The tiles that a defender, they or we, gathers for each turn of warning.
        gather_response = 0.75, 0.0..=2.0;
        /// The army that a defence gains for each turn until the strike lands.
        defence_growth = 1.1, 0.0..=2.0;
        /// How unsure the size of a defence is, as a share of it.
        defence_doubt = 0.2, 0.02..=0.6;

        // Castles

        /// The steps from enemy land beyond which a site for a castle is no safer.
        castle_shelter = 8.0, 1.0..=16.0, castles = 8.0;
        /// The most turns spent gathering for a castle.
        castle_turns = 24.0, 0.0..=50.0, castles = 16.0, ffa = 26.0;

        // Cover

        /// The steps of detour that halve the chance that a stack in fog comes that way.
        lair_detour = 5.0, 0.5..=40.0;
        /// The share of the garrison that may yet join it.
        hidden_more = 0.3, 0.0..=1.5;
        /// How unsure the size of an assault is, as a share of it.
        cover_doubt = 0.1, 0.01..=0.5;

        // Team play

        /// The least chance that a general is on or beside its guess, for a joint strike at it.
        joint_certainty = 0.9, 0.0..=1.0;
        /// The army that the target is taken to add to its defence on each turn until a joint strike lands.
        joint_response = 2.0, 0.0..=8.0;
        /// The share of the target's likely defence that a joint strike must bring to its general.
        joint_margin = 1.3, 0.3..=3.0;
        /// The army that a joint strike expects to lose on each step.
        joint_toll = 2.5, 0.0..=4.0;
        /// The most turns from the start of a joint strike until it lands.
        joint_turns = 24.0, 10.0..=60.0;
        /// What it is worth to do our part of an agreed operation.
        team_duty = 45.0, 0.0..=1000.0;
        /// What it is worth to follow a ping.
        ping_duty = 400.0, 0.0..=1000.0;
        /// The turns after its date for which a joint strike stays on its target.
        charge_turns = 30.0, 0.0..=80.0;
        /// How many turns ahead threats to either ally's general are looked for.
        rescue_horizon = 6.0, 0.0..=24.0;
        /// The turns of gathering, beyond the walk, with which a ping is followed.
        ping_turns = 12.0, 1.0..=40.0;

        // Defence

        /// How many turns ahead threats to the general are answered, and raids on our land.
        defence_horizon = 9.0, 4.0..=24.0;
        /// How many turns ahead threats are answered while a stack is coming nearer, or two could strike together.
        approach_horizon = 16.0, 4.0..=24.0;
        /// The turns for which a stack that has moved is taken to be still on its way.
        alarm_turns = 3.0, 1.0..=16.0;
        /// The least chance of a kill for which a strike is proposed, or a hunt replaces a defence that does not hold.
        last_chance = 0.22, 0.0..=1.0, ffa = 0.12, teams = 0.12;
        /// The turns for which a stack that entered fog is taken to be still coming.
        stack_memory = 6.0, 0.0..=30.0;
        /// The same for one that did so within `defence_horizon` steps of our general.
        ambush_memory = 40.0, 0.0..=100.0;
        /// The turns within which a threat that cannot be stopped is answered, even if no stack is coming nearer.
        hopeless_horizon = 4.0, 0.0..=24.0, ffa = 3.0;
        /// The turns that a defence must still be able to wait, for its army to be let go.
        post_slack = 1.0, 0.0..=8.0;
        /// The chance that the enemy's stack keeps to its likely way, for each further move of an interception.
        intercept_decay = 0.72, 0.5..=1.0;
    }
    // Stored files may name these. No new parameter may take one of the names. One that needs another range retires too,
    // as the checkpoints of release 0.2.0 hold values as shares of ranges that they do not state.
    retired = [
        "all_in_below", "all_in_caution", "all_in_kill_chance", "ample_margin", "bonus_patience", "bonus_turns",
        "bystander_tile", "capture_army", "capture_turns_per_deficit", "castle", "castle_army", "castle_caution",
        "castle_depth", "castle_detour", "castle_lull", "castle_reach", "castle_reserve", "castle_resolve",
        "castle_risk", "castle_trifle", "commitment", "contest_zeal", "cover_gather", "curiosity", "death",
        "desperation", "doom_grace", "edge", "exposed_greed", "find_chance", "flank_boldness", "found_steps",
        "greed_lead", "greed_ramp", "greed_until", "greedy_direction", "greedy_enemy_tile", "greedy_raid",
        "greedy_readiness", "greedy_scattered", "half_gathered_in", "hidden_gather", "hidden_response", "hidden_stack",
        "hold_above", "hold_caution", "hunt_response", "intercept_trust", "joint_castle_caution", "joint_castle_turns",
        "kill", "lair_depth", "lair_reach", "leaf_army", "leaf_turns", "leaf_worth", "leash_worth", "least_kill_chance",
        "long_cycle_walk", "lurking", "match_allowance", "match_scattered", "match_stack", "neutral_tile", "post_turns",
        "race_margin", "raid_horizon", "raid_margin", "raid_trust", "ready_army", "return_trust", "route_army",
        "route_watched", "safety_trust", "sortie_army", "stack_army", "standoff_reversals", "standoff_turns",
        "stranger_allowance", "stranger_threat", "strike_caution", "strike_patience", "strike_persistence", "sure_hunt",
        "sure_hunt_worth", "tenure_nearness", "tenure_strength", "waiting_army",
    ];
}
