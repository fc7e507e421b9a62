#![doc = include_str!("../README.md")]

use generals_arena::{Bot, Registry};
use generals_game::Effort;
use generals_sparring::Style;
use generals_strategy::{Human, Params};

/// The name of the league bot.
pub const HUMAN: &str = "human";

/// `human`, and then every sparring bot.
pub fn registry() -> Registry {
    let sparring = Style::ALL.map(|style| Bot::new(style.name(), move |_, seed| Ok(style.agent(seed))));
    std::iter::once(human()).chain(sparring).collect()
}

fn human() -> Bot {
    let bot = Bot::new(HUMAN, |options, seed| {
        let effort = options.get("effort").map_or(Ok(Effort::FAST), str::parse)?;
        let mut builder = Human::builder().effort(effort).params(options.params().clone()).seed(seed);
        for planner in options.get("off").into_iter().flat_map(|names| names.split('+')) {
            builder = builder.without(planner)?;
        }
        Ok(Box::new(builder.build()))
    });
    bot.with_options(&["effort", "off"]).with_params(Params::table())
}
