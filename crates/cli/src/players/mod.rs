//! The players that can be named on the command line.

mod earlier;

use std::sync::{LazyLock, PoisonError, RwLock};

use generals_arena::{Bot, Player, Registry};
use generals_players::HUMAN;

/// The help names the players, and clap builds it where no argument can reach.
static REGISTRY: LazyLock<RwLock<Registry>> = LazyLock::new(RwLock::default);

pub(crate) fn register(own: impl IntoIterator<Item = Bot>) {
    let all = own.into_iter().collect::<Registry>().and(generals_players::registry());
    *REGISTRY.write().unwrap_or_else(PoisonError::into_inner) = all;
}

fn registry() -> Registry {
    REGISTRY.read().unwrap_or_else(PoisonError::into_inner).clone()
}

/// The player that commands take by default: the author's first, or else `human`.
pub(crate) fn first() -> String {
    registry().names().next().unwrap_or(HUMAN).to_owned()
}

pub(crate) fn parse(text: &str) -> anyhow::Result<Player> {
    match text.strip_prefix(HUMAN).and_then(|rest| rest.strip_prefix('@')) {
        Some(commit_and_options) => earlier::player(commit_and_options),
        None => Ok(registry().player(text)?),
    }
}

pub(crate) fn parse_all(texts: &[String]) -> anyhow::Result<Vec<Player>> {
    texts.iter().map(|text| parse(text)).collect()
}

/// Parses `texts`, with `defaults` for the first seats that they leave. The last is repeated until there are `count`.
pub(crate) fn line_up<T: Clone>(
    texts: &[String],
    defaults: [&str; 2],
    count: usize,
    parse: impl Fn(&str) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    let texts = texts.iter().map(String::as_str).chain(defaults.into_iter().skip(texts.len()));
    let mut seated = texts.map(parse).collect::<anyhow::Result<Vec<T>>>()?;
    if let Some(last) = seated.last().filter(|_| seated.len() < count).cloned() {
        seated.resize(count, last);
    }
    Ok(seated)
}

/// The end of the help of a command that takes players.
pub(crate) fn help(examples: &str) -> String {
    let names = registry().names().collect::<Vec<_>>().join(", ");
    format!(
        "\
Players:
  NAME[:OPTION,...]  Built in: {names}
                     Any takes fog=off. human takes effort=fast|league|N, params=FILE,
                     off=PLANNER+PLANNER, off=team|network, style=greedy|cautious|rush|castles,
                     judge=FILE, explore=LOG_ODDS, and any parameter as NAME=VALUE
  human@COMMIT       human as it was at a commit of the git checkout that you are in
  stdio:COMMAND      A program that speaks the league's stdio protocol
  ws:COMMAND         A program that connects to COWORLD_PLAYER_WS_URL
  kit:FOLDER         An agent of the league's kit: its build.sh, then its run.sh

{examples}"
    )
}
