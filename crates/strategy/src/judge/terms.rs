//! The terms of a plan.

generals_eval::terms! {
    /// Tiles and turns are in hundredths of our production, and army in hundredths of our army.
    pub(crate) struct PlanTerms {
        /// Whether its goal is neutral land.
        expand,
        /// Whether its goal is enemy land.
        raid,
        /// Whether its goal is to unite army.
        gather,
        /// Whether its goal is to bring army home.
        rally,
        /// Whether its goal is to stop a stack.
        intercept,
        /// Whether its goal is a general.
        strike,
        /// Whether its goal is a new castle.
        castle,
        /// Whether its goal is an enemy's castle.
        contest,
        /// What its planner takes a promise to the ally to be worth.
        duty,
        /// What its planner takes a plan of no known kind to be worth.
        claim,
        /// The neutral tiles that it takes before the bonus.
        neutral_tiles,
        /// The enemy tiles that it takes before the bonus.
        enemy_tiles,
        /// The value of the tiles that it takes after the bonus.
        late_tiles,
        /// What the places of its tiles add to their value.
        placement,
        /// The value of the raid that a gather makes possible before the bonus.
        sequel,
        /// The value of the round's captures that its turns and tiles leave no room for.
        displaced,
        /// How much room it leaves for the best gather.
        keeps,
        /// Its turns before the bonus.
        turns,
        /// Its turns after the bonus.
        overrun,
        /// The value that it takes in its first three turns, for each of them.
        pace,
        /// How long a stack's captures could still wait.
        raid_slack,
        /// How long a gather could still wait.
        gather_slack,
        /// Whether it gathers when the timings say so.
        on_time,
        /// The army that it adds to the largest stack, up to what beats all of the target's.
        united,
        /// The scattered army that it adds to stacks, or less than nothing if it uses them up.
        collected,
        /// The army that it takes beyond where it would get home in time, for each ten steps.
        strays,
        /// The army that it takes off the way between the generals, for each ten steps of detour.
        sidelined,
        /// The army that the largest stack loses.
        divided,
        /// How much nearer it comes to matching the target's stack.
        readier,
        /// How much further it falls short of the target's stack.
        less_ready,
        /// The army that it takes off the general.
        garrison_used,
        /// The army that it loses against the enemy.
        traded,
        /// The army that it pays for neutral tiles.
        spent,
        /// How much it lowers the chance of losing our general.
        safer,
        /// How much it adds to the chance of losing our general.
        riskier,
        /// How far a gather leaves our army from guarding our general.
        off_guard,
        /// How far it takes our army from guarding our general, a few turns on.
        ventures,
        /// The damage that an interception blocks.
        blocked,
        /// The share of our production that it gains in enemy castles.
        castles_taken,
        /// How far the castle that it contests lies towards the target.
        remoteness,
        /// What a new castle adds to our production.
        income,
        /// The turns that it takes to get a castle, in rounds.
        castle_turns,
        /// How much paying for a castle adds to the chance of losing our general.
        castle_risk,
        /// The army that it pays for a castle.
        price,
        /// How near the enemy's launch it pays for a castle.
        untimely,
        /// How far its new castle lies towards the target.
        exposure,
        /// How near its new castle is to enemy land.
        frontline,
        /// Whether its castle blocks the only route.
        unblocks,
        /// The chance that it takes a general.
        kill,
        /// The square of the chance that it takes a general.
        sure_kill,
        /// The production that it can expect from a kill, against ours.
        prize,
        /// How long a strike takes, in rounds.
        strike_turns,
        /// The chance of losing our general that a strike adds, to assaults that would land first.
        strike_risk,
        /// The gain in the evaluation's table on the board that it leaves.
        outlook,
        /// The gain in the evaluation's table just before its strike lands.
        strike_outlook,
        /// The gain in the evaluation's table with its new castle.
        castle_outlook,
        /// Whether it is the plan under way.
        under_way,
        /// Whether it has the goal of the plan under way.
        same_goal,
        /// Whether it moves on the army that moved last.
        moves_on,
        /// Whether it starts with a half move.
        half,
        /// How often its first move's two tiles were lately crossed, squared.
        retraces,
    }
}
