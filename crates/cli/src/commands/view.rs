use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use generals_files::Kind;
use generals_map::Seat;
use generals_review::Reviewer;
use generals_viewer::{Host, Page};

use crate::options::Force;
use crate::output::{self, browser, chat, printable, review};
use crate::replay_file::ReplayFile;
use crate::room::Room;
use crate::{players, values};

const EXAMPLES: &str = "\
Examples:
  generals view game.json.gz
  generals view game.json.gz --out game.html
  generals view ereq_123.replay --explain b
  generals view game.json.gz --review a --serve";

/// Watch a replay in the browser, with charts and what the players thought
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    replay: ReplayFile,
    /// Write the page here, and do not open it. It is one file, and works offline
    #[arg(long, value_name = "PAGE.html")]
    out: Option<PathBuf>,
    /// Show what human would have thought in this seat: a letter from a, or a number from 0
    #[arg(long, value_name = "S", value_parser = values::seat)]
    explain: Vec<Seat>,
    /// The built-in player that explains
    #[arg(long, value_name = "PLAYER", default_value_t = players::first(), requires = "explain")]
    by: String,
    /// Mark the mistakes of this seat, as `generals review` finds them
    #[arg(long, value_name = "S", value_parser = values::seat)]
    review: Vec<Seat>,
    /// Serve the page until Ctrl-C, so that it can find mistakes, try your moves and let you play on
    #[arg(long, conflicts_with = "out")]
    serve: bool,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub(crate) fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let player = players::parse(&self.by)?;
        let outputs = self.force.outputs().reading(player.inputs().into_iter().chain([self.replay.path.clone()]));
        let file = self.out.map(|path| outputs.claim(&path, Kind::PAGE)).transpose()?;
        let replay = self.replay.open()?;
        let page = Page::new(&replay).reading_chat_with(chat::in_words).of_file(&output::quoted(&self.replay.path));
        let mut page = self.explain.iter().try_fold(page, |page, &seat| page.explained_by(seat, &player))?;
        for seat in self.review {
            page = page.reviewed(seat, review::marks(&review::run(Reviewer::default(), &replay, seat)?));
        }
        if self.serve {
            return serve(&page, out);
        }
        if let Some(mut file) = file {
            return Ok(file.replace(page.to_html().as_bytes())?);
        }
        let path = keep_for_the_browser(&page.to_html()).context("cannot write a temporary page; try --out")?;
        browser::open(&path);
        Ok(writeln!(out, "{}", printable(path.to_string_lossy()))?)
    }
}

fn serve(page: &Page<'_>, out: &mut dyn Write) -> anyhow::Result<()> {
    let (room, notices) = Room::open(Host::loopback().context("cannot listen on a port")?, Path::new(""))?;
    let link = room.show(page);
    writeln!(out, "{link}")?;
    out.flush()?;
    browser::open(&link);
    output::note("Serving the replay until Ctrl-C.");
    Ok(notices.print(out)?)
}

/// The browser reads the file after this process has gone, so it stays.
fn keep_for_the_browser(html: &str) -> anyhow::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("generals-").suffix(".html").tempfile()?;
    file.write_all(html.as_bytes())?;
    Ok(file.into_temp_path().keep()?)
}
