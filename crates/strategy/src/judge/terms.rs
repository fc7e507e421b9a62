//! The terms of a plan.

generals_eval::terms! {
    /// Tiles and turns are in hundredths of our production, and army in hundredths of our army.
    pub(crate) struct Terms {
        /// Whether its goal is neutral land.
        expand,
        /// Whether it is enemy land.
        raid,
        /// Whether it is to unite army.
        gather,
        /// Whether it is to bring army home.
        rally,
        /// Whether it is to stop a stack.
        intercept,
        /// Whether it is a general.
        strike,
        /// Whether it is a new castle.
        castle,
        /// Whether it is an enemy's castle.
        contest,
        /// What its planner takes a promise to the ally to be worth.
        duty,
        /// The same for a plan of no known kind.
        claim,
        /// The neutral tiles that it takes before the bonus.
        neutral_tiles,
        /// The enemy tiles that it takes before the bonus.
        enemy_tiles,
        /// The value of the tiles that it takes after it.
        late_tiles,
        /// What the places of its tiles add to their value.
        placement,
        /// The value of the raid that a gather makes possible before the bonus.
        sequel,
        /// The value of the round's captures that its turns and tiles leave no room for.
        displaced,
        /// The log odds that the best longer plan gains, as far as this one leaves room for it.
        keeps,
        /// Its turns before the bonus.
        turns,
        /// Its turns after it.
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
        /// The army by which it comes nearer to matching the target's stack.
        readier,
        /// The army by which it falls further short.
        less_ready,
        /// The army that it takes off the general.
        garrison_used,
        /// The army that it loses against the enemy.
        traded,
        /// The army that it pays for neutral tiles.
        spent,
        /// The chance of losing our general that it takes away.
        safer,
        /// The chance that it adds.
        riskier,
        /// The chance of losing it that a gather adds, only by where it leaves our army.
        off_guard,
        /// The same for any other plan, a few turns on.
        ventures,
        /// The damage that an interception blocks.
        blocked,
        /// The share of our production that it gains in enemy castles.
        castles_taken,
        /// How far the castle that it contests lies towards the target.
        remoteness,
        /// What a new castle adds to our production.
        income,
        /// The turns that it takes to get one, in rounds.
        castle_turns,
        /// The chance of losing our general that paying for it adds.
        castle_risk,
        /// The army that it pays for one.
        price,
        /// How near the enemy's launch that army is paid.
        untimely,
        /// How far its new castle lies towards the target.
        exposure,
        /// How near that castle is to enemy land.
        frontline,
        /// Whether its castle blocks the only route.
        unblocks,
        /// The chance that it takes a general.
        kill,
        /// The square of that chance.
        sure_kill,
        /// That chance, times the production that the kill brings against ours.
        prize,
        /// How long a strike takes, in rounds.
        strike_turns,
        /// The chance of losing our general that a strike adds, to assaults that would land first.
        strike_risk,
        /// The log odds that the evaluation gains on the board that a stack's plan leaves.
        outlook,
        /// The same for a strike, just before it lands.
        strike_outlook,
        /// The same for a new castle.
        castle_outlook,
        /// Whether it is the plan under way.
        under_way,
        /// Whether it has the goal of the plan under way.
        same_goal,
        /// Whether it moves on the army that moved last.
        moves_on,
        /// Whether it starts with a half move.
        half,
        /// The square of how often its first move's two tiles were lately crossed.
        retraces,
    }
}
