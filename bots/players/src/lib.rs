#![doc = include_str!("../README.md")]

use generals_arena::{Bot, BotError, Options, Registry, files};
use generals_game::Effort;
use generals_sparring::Style;
use generals_strategy::{Human, Judge, Params};

/// Players and replays, in the version that this crate takes.
pub use generals_arena as arena;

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
        builder =
            builder.style(options.get("style").map(str::parse).transpose()?.unwrap_or_default()).judge(judge(options)?);
        for planner in options.get("off").into_iter().flat_map(|names| names.split('+')) {
            builder = builder.without(planner)?;
        }
        Ok(Box::new(builder.build()))
    });
    bot.with_options(&["effort", "off", "style", "judge", "explore"]).with_params(Params::table())
}

fn judge(options: &Options) -> Result<Judge, BotError> {
    let mut judge = Judge::default();
    if let Some(file) = options.get("judge") {
        let weights = files::read_weights(file.as_ref(), judge.weights())?;
        judge = judge.with_weights(weights).ok_or("the weights are not a judge's")?;
    }
    let Some(text) = options.get("explore") else { return Ok(judge) };
    let temperature = text.parse().ok().filter(|temperature| (0.0..=10.0).contains(temperature));
    Ok(judge.exploring(temperature.ok_or_else(|| format!("explore takes log odds from 0 to 10, not {text:?}"))?))
}
