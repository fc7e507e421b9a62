use std::path::Path;
use std::sync::Arc;

use generals_files::FileError;
use generals_game::ParamError;

use super::{Bot, Options, Player, PlayerError, PlayerKind};
use crate::program::{Program, Protocol, file_checksum};

const PROTOCOLS: [(&str, Protocol); 2] = [("stdio", Protocol::Stdio), ("ws", Protocol::WebSocket)];
const KIT: &str = "kit";

/// The built-in bots, by name. It turns what a person types into a [`Player`].
#[derive(Clone, Debug, Default)]
pub struct Registry {
    bots: Vec<Arc<Bot>>,
}

impl Registry {
    /// The names of the bots, in the order in which they were added.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.bots.iter().map(|bot| bot.name())
    }

    /// These bots, and then those of `other` whose names are free.
    #[must_use]
    pub fn and(mut self, mut other: Self) -> Self {
        other.bots.retain(|bot| self.names().all(|name| name != bot.name()));
        self.bots.append(&mut other.bots);
        self
    }

    /// Reads `NAME`, `NAME:OPTION=VALUE,...`, `stdio:COMMAND`, `ws:COMMAND` or `kit:FOLDER`. The last three are quoted as
    /// in a shell.
    ///
    /// Besides its own options, any bot takes `fog=off`. One with parameters takes `params=FILE`, and on top of that
    /// any parameter as `NAME=VALUE`.
    ///
    /// # Errors
    ///
    /// If a name is unknown, a value is not allowed, a file cannot be read, or a kit's agent not built.
    pub fn player(&self, text: &str) -> Result<Player, PlayerError> {
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let protocol = PROTOCOLS.iter().find(|&&(prefix, _)| prefix == name);
        if protocol.is_some() || name == KIT {
            let words = shlex::split(rest).unwrap_or_default();
            let (program, arguments) =
                words.split_first().ok_or_else(|| syntax("a command with closed quotes", rest))?;
            return Ok(match protocol {
                Some(&(_, protocol)) => Player::outside(text, protocol, program, arguments),
                None => {
                    Player::of_kind(text, PlayerKind::Outside(Program::of_kit(program.as_ref(), arguments)?.into()))
                }
            });
        }
        let known = || self.names().chain(PROTOCOLS.map(|(prefix, _)| prefix)).chain([KIT]);
        let bot = self.bots.iter().find(|bot| bot.name() == name).ok_or_else(|| unknown("player", name, known()))?;
        let options = read_options(bot, rest)?;
        bot.agent(&options, 0).map_err(PlayerError::Refused)?;
        if let Some(warning) = options.params.warning() {
            tracing::warn!("{warning}");
        }
        Ok(Player::of_kind(text, PlayerKind::BuiltIn(Arc::clone(bot), Box::new(options))))
    }
}

impl FromIterator<Bot> for Registry {
    fn from_iter<I: IntoIterator<Item = Bot>>(bots: I) -> Self {
        Self { bots: bots.into_iter().map(Arc::new).collect() }
    }
}

fn read_options(bot: &Bot, text: &str) -> Result<Options, PlayerError> {
    let pairs = text.split(',').map(str::trim).filter(|pair| !pair.is_empty());
    let pairs = pairs.map(|pair| pair.split_once('=').ok_or_else(|| syntax("OPTION=VALUE", pair)));
    let mut pairs = pairs.collect::<Result<Vec<_>, _>>()?;
    // A single value overrides the file, wherever it stands.
    pairs.sort_by_key(|&(name, _)| name != "params");

    let mut options = bot.defaults();
    let param_names: Vec<&str> = options.params.entries().map(|(spec, _)| spec.name).collect();
    let shared_names: &[&str] = if param_names.is_empty() { &["fog"] } else { &["fog", "params"] };
    for (name, value) in pairs {
        match (name.trim(), value.trim()) {
            ("fog", value @ ("on" | "off")) => options.fog = value == "on",
            ("fog", value) => return Err(syntax("on or off for fog", value)),
            ("params", file) if shared_names.contains(&"params") => {
                let path = Path::new(file);
                let table = options.params.with_toml(&generals_files::read_text(path)?);
                options.params = table.map_err(|error| FileError::new(path, error))?;
                options.files.push(path.to_owned());
            }
            (name, value) if param_names.contains(&name) => {
                let number = value.parse().map_err(|_| ParamError::NotANumber(name.to_owned()))?;
                options.params.set(name, number)?;
            }
            (name, _) if let Err(retired @ ParamError::Retired(_)) = options.params.get(name) => {
                return Err(retired.into());
            }
            (name, value) => {
                let own_names = || bot.option_names.iter().chain(bot.file_option_names);
                let known = || shared_names.iter().chain(own_names()).chain(&param_names).copied();
                let own = own_names().find(|&&own| own == name);
                options.own.insert(own.ok_or_else(|| unknown("option", name, known()))?, value.to_owned());
            }
        }
    }
    read_named_files(bot, &mut options)?;
    Ok(options)
}

fn read_named_files(bot: &Bot, options: &mut Options) -> Result<(), FileError> {
    for (&name, value) in &options.own {
        let path = Path::new(value);
        let checksum = if bot.file_option_names.contains(&name) {
            let text = generals_files::read_text(path)?;
            let checksum = crc32fast::hash(text.as_bytes());
            options.texts.insert(name, text.into());
            checksum
        } else if looks_like_a_file(path)
            && let Ok(checksum) = file_checksum(path)
        {
            // The bot did not say that this option names a file, and reads it by itself.
            checksum
        } else {
            continue;
        };
        options.checksums.insert(value.clone(), checksum);
        options.files.push(path.to_owned());
    }
    Ok(())
}

/// A bare word, such as the name of a style, is not taken for a file that happens to have that name.
fn looks_like_a_file(path: &Path) -> bool {
    (path.extension().is_some() || path.components().count() > 1) && path.is_file()
}

fn syntax(expected: &'static str, found: &str) -> PlayerError {
    PlayerError::Syntax { expected, found: found.to_owned() }
}

fn unknown<'a>(kind: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> PlayerError {
    let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(known, name)).unwrap_or_default();
    PlayerError::Unknown { kind, name: name.to_owned(), nearest: nearest.to_owned() }
}
