//! `human@COMMIT`: the league bot as it was, built once and then played as an outside bot.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use generals_arena::{BotError, Player, PlayerError, Protocol};
use generals_game::Effort;

use super::HUMAN;
use crate::output::note;

const MANIFEST: &str = "bots/human/Cargo.toml";
/// Where the builds are kept, within the checkout.
const CACHE: &str = "target/commits";
const SHORT_HASH: usize = 10;

/// Reads `COMMIT[:OPTION,...]`. The player is named by the commit's hash, which holds still when a branch moves.
pub(super) fn player(text: &str) -> anyhow::Result<Player> {
    let (revision, options) = text.split_once(':').unwrap_or((text, ""));
    let arguments = arguments(options).map_err(PlayerError::Refused)?;
    let checkout = PathBuf::from(git(Path::new("."), &["rev-parse", "--show-toplevel"])?);
    let commit = git(&checkout, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
        .with_context(|| format!("{revision:?} is not a commit"))?;
    let name = format!("{HUMAN}@{commit:.SHORT_HASH$}");
    let program = built(&checkout, &commit, &name).with_context(|| format!("cannot build {name}"))?;
    let name = if options.is_empty() { name } else { format!("{name}:{options}") };
    Ok(Player::outside(&name, Protocol::WebSocket, &program.to_string_lossy(), &arguments).known_by_name())
}

fn arguments(options: &str) -> Result<Vec<String>, BotError> {
    let (mut effort, mut params) = (Effort::FAST, None);
    for option in options.split(',').filter(|option| !option.is_empty()) {
        match option.split_once('=') {
            Some(("effort", value)) => effort = value.parse()?,
            Some(("params", file)) => params = Some(file),
            _ => {
                return Err(
                    format!("an earlier commit takes only effort=EFFORT and params=FILE, not {option:?}").into()
                );
            }
        }
    }
    let mut arguments = vec!["--seed={seed}".to_owned(), format!("--effort={effort}")];
    arguments.extend(params.map(|file| format!("--params={file}")));
    Ok(arguments)
}

/// The bot's program at `commit`. All commits are built in one clone, so that each compiles only what differs.
fn built(checkout: &Path, commit: &str, name: &str) -> anyhow::Result<PathBuf> {
    let cache = checkout.join(CACHE);
    let program = cache.join(format!("{name}{EXE_SUFFIX}"));
    fs::create_dir_all(&cache)?;
    let turn_to_build = File::create(cache.join("lock"))?;
    turn_to_build.lock()?;
    if program.exists() {
        return Ok(program);
    }

    note(format_args!("Building {name} in {}.", cache.display()));
    let clone = cache.join("source");
    if !clone.exists() {
        git(&cache, &["clone", "--quiet", "--shared", "--no-checkout", &checkout.to_string_lossy(), "source"])?;
    }
    git(&clone, &["checkout", "--quiet", "--force", "--detach", commit])?;
    ensure!(clone.join(MANIFEST).exists(), "that commit has no {MANIFEST}");
    let mut cargo = Command::new("cargo");
    cargo.current_dir(&clone).args(["build", "--release", "--manifest-path", MANIFEST, "--target-dir", "../build"]);
    ensure!(cargo.stdin(Stdio::null()).status().context("cannot run cargo")?.success(), "cargo failed");

    let partial = program.with_added_extension("partial");
    fs::copy(cache.join(format!("build/release/{HUMAN}{EXE_SUFFIX}")), &partial)?;
    fs::rename(partial, &program)?;
    Ok(program)
}

fn git(folder: &Path, arguments: &[&str]) -> anyhow::Result<String> {
    let output = Command::new("git").current_dir(folder).args(arguments).output().context("cannot run git")?;
    ensure!(output.status.success(), "git: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?.trim_end().to_owned())
}
