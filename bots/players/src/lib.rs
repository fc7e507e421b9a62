#![doc = include_str!("../README.md")]

use generals_arena::{Bot, BotError, Options, Registry};
use generals_game::Effort;
use generals_options::Setup;
use generals_sparring::Style;
use generals_strategy::Params;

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
    let bot = Bot::prepared(HUMAN, setup, |setup, params, seed| {
        Ok(setup.builder()?.params(params.clone()).seed(seed).build())
    });
    bot.with_options(Setup::OPTIONS).with_file_options(&[Setup::JUDGE]).with_params(Params::table())
}

fn setup(options: &Options) -> Result<Setup, BotError> {
    let mut setup = Setup::new(Effort::FAST);
    for name in Setup::OPTIONS {
        options.get(name).map(|value| setup.set(name, value)).transpose()?;
    }
    if let Some((path, text)) = options.get(Setup::JUDGE).zip(options.text(Setup::JUDGE)) {
        setup.set_judge(path.as_ref(), text)?;
    }
    Ok(setup)
}
