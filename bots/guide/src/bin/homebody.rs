//! `human` with one more planner, which has a parameter of its own.

use generals::prelude::*;

parameters! {
    /// What is tuned beside the bot's own parameters.
    struct Homebody {
        /// What each army brought home is worth, in tiles, while an assault is sure.
        home_army = 0.5, 0.0..=3.0;
    }
}

impl Planner for Homebody {
    fn name(&self) -> &'static str {
        "homebody"
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let Some(turns) = situation.cover().leash() else { return };
        let problem = Gather::to(situation.board(), situation.general()).forbid(proposals.held()).turns(turns);
        if let Ok(gather) = problem.solve_within(budget) {
            let value = self.home_army * gather.army() as f32 * situation.cover().risk();
            proposals.add(Plan::new(self.name(), gather.moves().iter().copied(), value));
        }
    }
}

fn main() -> std::process::ExitCode {
    let table = generals::strategy::Params::table().and(&Homebody::table());
    generals::tool::run([Bot::tunable("homebody", table, |table, seed| {
        Human::builder().effort(Effort::FAST).params(table.clone()).seed(seed).with(Homebody::from(table)).build()
    })])
}

#[test]
fn brings_army_home_from_a_text_position() {
    let game = Game::new(Rules::default(), "a20 aG2 a1 a1 b15 bG1".parse().unwrap());
    let plans = generals::strategy::rehearse(&mut Homebody::default(), &game, Seat::A);
    assert_eq!(plans[0].actions[0], Move::between(Tile::new(0, 0), Tile::new(0, 1)).into());
}
