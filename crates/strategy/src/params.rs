generals_game::parameters! {
    /// Every tunable number of the bot. Values are in tiles of lead at the next land bonus.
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
        /// The share of a move's budget for each planner that gathers.
        gather_share = 0.06, 0.0..=1.0;
        /// The share of a move's budget for expansion.
        expand_share = 0.25, 0.0..=1.0;
        /// The share of a move's budget for the opening.
        opening_share = 0.9, 0.0..=1.0;

        // Selection and target

        /// The factor by which the plan under way counts for more than its rivals.
        commitment = 1.25, 1.0..=4.0;
        /// The moves in a row that undo each other, after which the enemy is taken to have an answer to them.
        standoff_reversals = 4.0, 1.0..=50.0;
        /// The turns for which no ordinary plan may then start with one of those moves.
        standoff_turns = 10.0, 0.0..=50.0;
        /// The steps that an opponent not yet met counts as farther, when choosing a target.
        stranger_steps = 15.0, 0.0..=40.0, ffa = 22.0;
        /// The steps that the present target counts as nearer.
        target_loyalty = 5.0, 0.0..=20.0;
        /// The steps that an opponent counts as nearer once its general has been seen.
        found_steps = 0.0, 0.0..=30.0, ffa = 3.0;
        /// The steps that an opponent counts as farther, times the root of its spare army.
        target_army = 1.0, 0.0..=6.0, ffa = 1.5;
        /// The steps that an opponent counts as nearer, times the root of its production.
        target_prize = 0.0, 0.0..=4.0, ffa = 1.0;
        /// How keenly the bot makes for a target that it has not met. At 0 it keeps to itself.
        curiosity = 1.0, 0.0..=1.0, ffa = 0.6;
        /// The turns that a step onto neutral land counts for when choosing a route.
        route_neutral = 2.0, 0.3..=4.0;
        /// The turns that a step onto enemy land counts for, before its army.
        route_enemy = 1.35, 0.1..=4.0;
        /// The turns that each army met on a route counts for: ours less, theirs more.
        route_army = 0.11, 0.0..=0.24;
        /// The turns that a step counts for more if the target likely sees it.
        route_watched = 0.3, 0.0..=4.0;
        /// The same on the way round a flank.
        flank_watched = 2.5, 0.0..=20.0;

        // What tiles are worth

        /// What taking a neutral tile is worth once greed has faded, for what it pays in later rounds.
        neutral_tile = 1.15, 0.5..=3.0;
        /// What taking an enemy tile is worth.
        enemy_tile = 2.3, 1.0..=4.0;
        /// What taking an enemy castle is worth.
        enemy_castle = 40.0, 2.0..=80.0, ffa = 32.0;
        /// How much more it is worth when it is nearer our general than its owner's.
        tenure_nearness = 1.0, 0.0..=4.0;
        /// How much more it is worth when we have more spare army than its owner.
        tenure_strength = 1.5, 0.0..=6.0;
        /// The share of its usual value that a tile has if its owner is not the target, as a second front costs more.
        bystander_tile = 1.0, 0.0..=1.0, ffa = 0.9;
        /// What more a neutral tile is worth for each step from the middle, while over three seats are left.
        edge = 0.0, 0.0..=0.1, ffa = 0.035;
        /// What more an enemy tile is worth beside our general.
        intruder = 4.5, 0.0..=8.0;
        /// The steps from our general at which `intruder` has faded to nothing.
        intruder_range = 6.0, 2.0..=16.0;
        /// What more a tile is worth for each step that it is nearer the target than our general is.
        forward = 0.01, -0.03..=0.1;
        /// What less a tile is worth for each step of detour from the way between the generals.
        detour = 0.015, -0.02..=0.12;
        /// How much the values of tiles weigh among openings that take equal land.
        opening_direction = 2.0, -5.0..=10.0;
        /// What it is worth to learn where the target's general is, for each tile that would show it.
        scouting = 6.0, 0.0..=20.0, castles = 8.0, ffa = 9.0, teams = 9.0;
        /// What each army spent on a capture costs.
        capture_army = 0.03, 0.0..=0.3;

        // Timings

        /// The steps to enemy land beyond which a cycle takes two rounds.
        long_cycle_walk = 40.0, 10.0..=64.0;
        /// The turns at the end of a cycle that are left for the attack's captures.
        capture_turns = 12.0, 0.0..=30.0;
        /// How many of the `capture_turns` go to gathering instead for each tile that we are behind.
        capture_turns_per_deficit = -0.05, -0.5..=0.5;
        /// The turns before the launch in which gathering comes first, for each tile of ours.
        gather_turns_per_land = 0.22, 0.0..=1.0;
        /// The turns before the land bonus by which a raid should end.
        raid_margin = 3.0, 0.0..=30.0;
        /// The least army whose raid waits until the round's other captures are made.
        waiting_army = 15.0, 2.0..=100.0;
        /// The turns after the land bonus in which one-move captures by small tiles come before gathering.
        leaf_turns = 4.0, 0.0..=20.0;
        /// What each army that such a capture moves costs.
        leaf_army = 0.1, 0.0..=1.0;
        /// The worth above which such a capture is made.
        leaf_worth = 0.6, 0.0..=3.0;
        /// The turns before the land bonus in which captures come before gathering.
        bonus_turns = 3.0, 0.0..=20.0;
        /// The turns past the land bonus within which a plan must end to come before those captures.
        bonus_patience = 15.0, 0.0..=50.0;

        // Gathering

        /// What each army that a gather adds to the largest stack is worth.
        stack_army = 0.7, 0.0..=2.0;
        /// The army beyond all of the target's at which a stack is large enough.
        ample_margin = 60.0, 0.0..=200.0;
        /// The weight that a gather gives to the captures of the raid that it feeds.
        raid_trust = 0.9, 0.4..=1.6;
        /// The share of the target's largest stack that ours should match.
        match_stack = 0.9, 0.0..=1.5;
        /// The share of the target's other spare army that our stack should match as well.
        match_scattered = 0.4, 0.0..=1.0;
        /// The army by which our stack may fall short of the target's, as an attacker pays for its way.
        match_allowance = 6.0, -10.0..=30.0, teams = 2.0;
        /// The army by which our stack may fall short until we have met the target.
        stranger_allowance = 40.0, 0.0..=60.0;
        /// What each army gathered towards matching the target's is worth.
        ready_army = 1.4, 0.0..=3.0;
        /// The weight that a gather gives to the risk that it takes away.
        safety_trust = 0.7, 0.0..=3.0;

        // Strikes

        /// What taking the target's general is worth.
        kill = 80.0, 20.0..=400.0, ffa = 300.0, teams = 250.0;
        /// How steeply a kill gains in worth as our production falls behind the target's.
        desperation = 1.0, 0.0..=4.0;
        /// The least chance of a kill for which a strike is proposed.
        least_kill_chance = 0.55, 0.0..=0.9, castles = 0.45, ffa = 0.22, teams = 0.25;
        /// The share of `least_kill_chance` that a flank attack needs.
        flank_boldness = 0.7, 0.2..=2.0;
        /// The share of the risk to our own general that counts against an attack.
        strike_caution = 1.0, 0.0..=2.0;
        /// The turns of warning with which all of a defender's stacks get home.
        full_warning = 4.0, 1.0..=16.0;
        /// The turns within which a kill is tried that only unseen army could stop.
        lunge_turns = 3.0, 0.0..=8.0;
        /// The share of `least_kill_chance` below which a strike under way is given up.
        strike_persistence = 0.5, 0.0..=1.0;
        /// The most turns that a strike gathers for, beyond its walk.
        strike_turns = 30.0, 5.0..=60.0;
        /// The turns added to a strike's length when choosing it. More favours long, sure strikes.
        strike_patience = 10.0, 0.0..=60.0;
        /// The chance that a strike finds a general that is near its guess.
        find_chance = 0.8, 0.2..=1.0;
        /// The share of its likely hidden stack that a defender brings home in time.
        hidden_response = 0.8, 0.0..=1.5;
        /// The tiles that a defender gathers for each turn of warning.
        gather_response = 0.75, 0.0..=2.0;
        /// The army that a defence gains for each turn until the strike lands.
        defence_growth = 1.1, 0.0..=2.0;
        /// How unsure the size of a defence is, as a share of it.
        defence_doubt = 0.2, 0.02..=0.6;
        /// The turns in which a defender gathers half of its spare army against a hunt.
        half_gathered_in = 24.0, 3.0..=60.0;
        /// The share of its likely hidden stack that a defender brings home against a hunt.
        hunt_response = 0.15, 0.0..=1.5;
        /// The chance of killing a general once it is found, above which a hunt needs only `sure_hunt_worth`.
        sure_hunt = 0.93, 0.5..=1.0, ffa = 0.6, teams = 0.65;
        /// The least worth for which such a hunt is proposed.
        sure_hunt_worth = 10.0, 0.0..=100.0;

        // Win conditions

        /// Our production over the target's, above which the bot holds.
        hold_above = 1.15, 1.0..=3.0;
        /// The factor on `death` while it holds.
        hold_caution = 1.5, 0.5..=4.0;
        /// The factor on `enemy_castle` while the target has more castles than we have.
        contest_zeal = 1.25, 1.0..=3.0;
        /// Our production over the target's, below which the bot goes all in.
        all_in_below = 0.68, 0.0..=1.0;
        /// The factor on `death` while it is all in.
        all_in_caution = 0.3, 0.0..=1.5;
        /// What takes the place of `least_kill_chance` while it is all in.
        all_in_kill_chance = 0.3, 0.0..=0.9;

        // Greed

        /// The turn by which greed has faded from its height in the second round to nothing.
        greed_until = 260.0, 100.0..=2000.0;
        /// Our production over the target's, at which the bot has no greed left and turns its lead into army.
        greed_lead = 1.35, 0.5..=3.0;
        /// How far below `greed_lead` the bot is at its greediest.
        greed_ramp = 0.2, 0.01..=1.0;
        /// The share of its greed that is left once the target has seen our general.
        exposed_greed = 0.5, 0.0..=1.0, ffa = 1.0;
        /// What `enemy_tile` is at the height of greed.
        greedy_enemy_tile = 1.9, 0.5..=3.0;
        /// The share of `forward` and `detour` that counts at the height of greed.
        greedy_direction = 0.8, 0.0..=1.0;
        /// The share of its usual value that a gather's raid has at the height of greed.
        greedy_raid = 0.3, 0.0..=1.4, teams = 0.7;
        /// The share of `ready_army` and `safety_trust` that counts at the height of greed.
        greedy_readiness = 0.55, 0.0..=1.0;
        /// What `match_scattered` is at the height of greed.
        greedy_scattered = 0.22, 0.0..=1.0;

        // Castles

        /// What a castle of ours is worth if it is never lost.
        castle = 35.0, 10.0..=300.0, castles = 90.0, ffa = 45.0;
        /// What each army paid for a castle costs.
        castle_army = 0.3, 0.0..=4.0, castles = 1.0;
        /// The share of the target's spare army that we must still match after paying for a castle.
        castle_caution = 1.1, 0.0..=1.5, castles = 1.0, ffa = 0.65;
        /// The share of `castle_caution` that counts against a target that we have not met.
        stranger_threat = 1.0, 0.0..=1.0, ffa = 0.5;
        /// The spare army to keep after paying for a castle, beyond `castle_caution`.
        castle_reserve = 20.0, -40.0..=80.0, castles = 10.0, ffa = 15.0;
        /// The largest stack that the target may have when we set out for a castle.
        castle_lull = 30.0, 0.0..=200.0, castles = 20.0, ffa = 200.0;
        /// The share of our spare army up to which a castle's price is paid without regard to the target's army.
        castle_trifle = 0.2, 0.0..=1.0, castles = 0.0;
        /// The spare army by which we may fall short, once we have set out for a castle.
        castle_resolve = 15.0, 0.0..=100.0;
        /// The weight of the risk to our general from the army that a castle uses up.
        castle_risk = 2.0, 0.0..=20.0, castles = 6.0, ffa = 1.0;
        /// What less a site for building is worth for each step from the route to the target.
        castle_detour = 3.0, 0.0..=20.0, castles = 1.0;
        /// The spare army that each step between the generals counts for, when paying for a castle.
        castle_depth = 0.7, 0.0..=4.0, castles = 1.0, ffa = 1.0;
        /// How far towards the target a castle may stand, as a share of the way.
        castle_reach = 0.45, 0.1..=0.7, castles = 0.3;
        /// The steps from enemy land within which a castle is worth less, in proportion.
        castle_shelter = 1.0, 1.0..=16.0, castles = 8.0;
        /// The most turns spent gathering for a castle.
        castle_turns = 24.0, 0.0..=50.0, castles = 6.0;

        // Cover

        /// What losing our general costs.
        death = 85.0, 0.0..=400.0, ffa = 170.0;
        /// The chance that a stack in fog comes from the nearest place where it can be.
        lurking = 0.25, 0.0..=1.0;
        /// The steps by which a stack in fog is taken to be farther than the nearest place where it can be.
        lair_depth = 3.0, 0.0..=10.0;
        /// The steps beyond its likely land that a hidden stack may have come.
        lair_reach = 1.0, 0.0..=8.0;
        /// The share of the likely hidden stack to be ready for.
        hidden_stack = 1.0, 0.0..=1.5;
        /// The share of the garrison and of `hidden_gather` that may yet join it.
        hidden_more = 0.1, 0.0..=1.5;
        /// The scattered army that a hidden stack may gather while ours is away.
        hidden_gather = 10.0, 0.0..=60.0;
        /// The tiles that we gather for each turn of warning.
        cover_gather = 0.3, 0.0..=2.0;
        /// How unsure the size of an assault is, as a share of it.
        cover_doubt = 0.1, 0.01..=0.5;
        /// The least risk for which a stack is kept within reach of the general.
        leash_worth = 15.0, 1.0..=100.0;
        /// The weight that a walk back to the leash gives to the risk that it takes away.
        return_trust = 0.4, 0.0..=2.0;

        // Team play

        /// The least chance that a general is on or beside its guess, for a joint strike at it.
        joint_certainty = 0.9, 0.0..=1.0;
        /// The army that the target is taken to add to its defence on each turn until a joint strike lands.
        joint_response = 2.0, 0.0..=8.0;
        /// The share of the target's likely defence that a joint strike must bring to its general.
        joint_margin = 1.3, 0.3..=3.0;
        /// The army that a joint strike expects to lose on each step from where it unites.
        joint_toll = 2.5, 0.0..=4.0;
        /// The most turns from the start of a joint strike until it lands.
        joint_turns = 24.0, 10.0..=60.0;
        /// What it is worth to do our part of an agreed operation.
        team_duty = 45.0, 0.0..=1000.0;
        /// What it is worth to follow a ping.
        ping_duty = 400.0, 0.0..=1000.0;
        /// The turns after its launch for which a united army stays on its target.
        charge_turns = 30.0, 0.0..=80.0;
        /// The share of the enemies' spare army that the team must still match after paying for a castle together.
        joint_castle_caution = 3.0, 0.0..=5.0;
        /// The most turns that the allies gather for a castle.
        joint_castle_turns = 16.0, 0.0..=40.0;
        /// How many turns ahead threats to either ally's general are looked for.
        rescue_horizon = 6.0, 0.0..=24.0;
        /// The turns of gathering, beyond the walk, with which a ping is followed.
        ping_turns = 12.0, 1.0..=40.0;

        // Defence

        /// How many turns ahead threats to the general are answered.
        defence_horizon = 8.0, 4.0..=24.0;
        /// How many turns ahead threats are answered while a stack is coming nearer.
        approach_horizon = 11.0, 4.0..=24.0;
        /// The turns after our own strike would land in which threats are still answered.
        race_margin = 0.0, -4.0..=24.0;
        /// The least chance of a kill for which a hunt replaces a defence that does not hold.
        last_chance = 0.15, 0.0..=1.0;
        /// The turns that such a hunt may outlast the threat, as the attacker may not go straight for the general.
        doom_grace = 2.0, 0.0..=10.0;
        /// The turns for which a stack that entered fog is taken to be still coming.
        stack_memory = 6.0, 0.0..=30.0;
        /// The turns within which a threat that cannot be stopped is answered, even if no stack is coming nearer.
        hopeless_horizon = 4.0, 0.0..=24.0, ffa = 3.0;
        /// The turns for which army that a defence needs stays, before a plan may ask for it again.
        post_turns = 2.0, 1.0..=50.0;
        /// The turns that a defence must still be able to wait, for its army to be let go.
        post_slack = 1.0, 0.0..=8.0;
        /// The least army that is worth a half move from a post.
        sortie_army = 8.0, 1.0..=100.0;
        /// How many turns ahead an enemy stack's damage is predicted.
        raid_horizon = 8.0, 4.0..=24.0;
        /// The share of the damage blocked that an interception counts on.
        intercept_trust = 1.05, 0.0..=2.5;
        /// The chance that the enemy's stack keeps to its likely way, for each further move of an interception.
        intercept_decay = 0.82, 0.5..=1.0;
    }
}
