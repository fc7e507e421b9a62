//! Replaces a planner of `human`, and tests whether that makes it stronger.

use generals_arena::stats::Sprt;
use generals_arena::{Conditions, Contest, Keep, Player};
use generals_game::Effort;
use generals_game::map::Budget;
use generals_gather::Gather;
use generals_strategy::{Human, Plan, Planner, Proposals, Situation};

/// Gathers to the general, where the standard planner of this name gathers to the front.
struct Homebody;

impl Planner for Homebody {
    fn name(&self) -> &'static str {
        "gather"
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let turns = situation.timings().turns_to_launch(situation.board().turn());
        let problem = Gather::to(situation.board(), situation.general()).forbid(proposals.held()).turns(turns);
        if let Ok(gather) = problem.solve_within(budget) {
            proposals.add(Plan::new(self.name(), gather.moves().iter().copied(), 0.8 * gather.army() as f32));
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let most_games = std::env::args().nth(1).map_or(Ok(2000), |games| games.parse())?;
    let bot = |seed| Human::builder().effort(Effort::FAST).seed(seed);
    let changed = Player::new("homebody", move |seed| bot(seed).with(Homebody).build());
    let standard = Player::new("human", move |seed| bot(seed).build());

    let mut conditions = Conditions::default();
    conditions.explain = true;
    let sprt = Sprt::new(0.0, 10.0)?;
    let contest = Contest::between(changed, standard).under(conditions).until(sprt).games(most_games);
    let standings = contest.replays("losses", Keep::Losses).run()?;

    let (decision, elo) = (sprt.decide(&standings.set_scores()), standings.score().to_elo());
    println!("{decision:?} after {} games: {:+.0} ± {:.0} Elo", standings.games(), elo.value, elo.margin());
    Ok(())
}
