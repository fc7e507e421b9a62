//! Puts the files of `page/` together into documents that need nothing else.

use std::collections::BTreeMap;
use std::io::Write;

use data_encoding::BASE64;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde_json::json;

const HEAD: &str = include_str!("../page/head.html");
const GUARD: &str = include_str!("../page/guard.js");
const STYLE: &str = concat!(
    include_str!("../page/style/base.css"),
    include_str!("../page/style/layout.css"),
    include_str!("../page/style/controls.css"),
    include_str!("../page/style/panels.css"),
    include_str!("../page/style/phone.css")
);

/// A JavaScript module: the name by which others import it, and its source.
type Module = (&'static str, &'static str);

macro_rules! modules {
    ($($name:literal),*) => {
        &[$((concat!("#page/", $name, ".js"), include_str!(concat!("../page/", $name, ".js")))),*]
    };
}

const SHARED: &[Module] = modules!["board", "data", "dom", "keys", "overlays", "scoreboard", "stage", "theme", "tiles"];

/// A kind of page. Its first module is the one that runs.
pub(crate) struct Document {
    body: &'static str,
    modules: &'static [Module],
}

pub(crate) const REPLAY: Document = Document {
    body: include_str!("../page/replay/body.html"),
    modules: modules![
        "replay/main",
        "replay/charts",
        "replay/commands",
        "replay/describe",
        "replay/guesses",
        "replay/layers",
        "replay/link",
        "replay/mind",
        "replay/recording",
        "replay/review",
        "replay/swings",
        "replay/thought",
        "replay/transport"
    ],
};

pub(crate) const PLAY: Document = Document {
    body: include_str!("../page/play/body.html"),
    modules: modules!["play/main", "play/controls", "play/display", "play/news", "play/orders", "play/protocol"],
};

/// What stands in for the replay of a game that is still running.
pub(crate) fn waiting() -> String {
    format!("{HEAD}<style>\n{STYLE}</style>\n{}", include_str!("../page/waiting.html"))
}

impl Document {
    /// The page that shows `data`.
    pub(crate) fn showing(&self, data: &impl Serialize) -> String {
        // An import map lets ordinary modules find one another inside one file, with no bundler.
        let as_url = |&(name, source): &Module| {
            (name, format!("data:text/javascript;base64,{}", BASE64.encode(source.as_bytes())))
        };
        let imports: BTreeMap<_, _> = SHARED.iter().chain(self.modules).map(as_url).collect();
        let (body, (main, _)) = (self.body, self.modules[0]);
        format!(
            "{HEAD}<script>\n{GUARD}</script>\n<style>\n{STYLE}</style>\n{body}\
             <script type=\"text/plain\" id=\"data\">{}</script>\n\
             <script type=\"importmap\">{}</script>\n\
             <script type=\"module\">import \"{main}\";</script>\n",
            packed(data),
            json!({ "imports": imports }),
        )
    }
}

/// `data` as gzipped JSON in base 64, so that no text in it is ever read as markup.
pub(crate) fn packed(data: &impl Serialize) -> String {
    let json = serde_json::to_vec(data).expect("the data has only string keys");
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(4));
    BASE64.encode(&packer.write_all(&json).and_then(|()| packer.finish()).expect("writing to memory cannot fail"))
}
