#![doc = include_str!("../README.md")]

pub mod prelude;

/// The rules, and the `Agent` trait.
pub use generals_game as game;
/// Boards, tiles and moves.
pub use generals_map as map;

/// Matches, statistics and tuning.
#[cfg(feature = "arena")]
pub use generals_arena as arena;
/// The command line, with bots of your own.
#[cfg(feature = "tool")]
pub use generals_cli as tool;
/// Threats, kills, defence and interception.
#[cfg(feature = "combat")]
pub use generals_combat as combat;
/// Many games at once, as arrays.
#[cfg(feature = "env")]
pub use generals_env as env;
/// Each side's chance of winning.
#[cfg(feature = "eval")]
pub use generals_eval as eval;
/// The opening, and a plan for each round.
#[cfg(feature = "expand")]
pub use generals_expand as expand;
/// Reading inputs, and writing outputs without losing any.
#[cfg(feature = "files")]
pub use generals_files as files;
/// Fitting the evaluation and the judge.
#[cfg(feature = "fit")]
pub use generals_fit as fit;
/// Where the general is, and what hides in the dark.
#[cfg(feature = "fog")]
pub use generals_fog as fog;
/// The moves that bring the most army to a tile.
#[cfg(feature = "gather")]
pub use generals_gather as gather;
/// The generals.io protocol.
#[cfg(feature = "io")]
pub use generals_io as io;
/// Recorded games, in every format.
#[cfg(feature = "replay")]
pub use generals_replay as replay;
/// Mistakes in a game, and reports on how players play and lose.
#[cfg(feature = "review")]
pub use generals_review as review;
/// The league's protocols.
#[cfg(feature = "softmax")]
pub use generals_softmax as softmax;
/// Opponents of several styles.
#[cfg(feature = "sparring")]
pub use generals_sparring as sparring;
/// The bot `human`: its planners and its judge.
#[cfg(feature = "strategy")]
pub use generals_strategy as strategy;
/// Messages and agreements between allies.
#[cfg(feature = "team")]
pub use generals_team as team;
/// Pathways, chokes and zones.
#[cfg(feature = "topology")]
pub use generals_topology as topology;
/// The browser page.
#[cfg(feature = "viewer")]
pub use generals_viewer as viewer;
