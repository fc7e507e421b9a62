use std::fmt;
use std::path::Path;
use std::sync::Arc;

use generals_arena::{Entrant, Player};
use generals_game::Effort;
use generals_strategy::{Builder, Human, Judge};
use serde_json::{Value, json};

use super::{Folder, Run};
use crate::record::{MakeBot, Names};
use crate::{Batch, FitError, Starts, games, stored};

/// What the learning loop is to do.
#[derive(Clone)]
#[non_exhaustive]
pub struct Training {
    /// The games of each round. Only the sections of the weights that these variants start in are fitted, and they
    /// come to share their networks.
    pub games: Vec<Batch>,
    /// The judge to start from, with any features of your own.
    pub judge: Judge,
    /// The opponents of one game in four. Without any, those games are self-play too.
    pub pool: Vec<Player>,
    /// The positions from which the recorded games go on.
    pub starts: Starts,
    /// It decides the maps and all that the players do.
    pub seed: u64,
    /// How far a round moves the judge. A smaller step learns more slowly, and takes in less luck.
    pub step: f32,
    /// The rounds from one check to the next.
    pub check_every: u32,
    /// The games of a check, as a share of a round's.
    pub check_share: f64,
    /// Whether to leave the judge's table as it is. Otherwise the first round fits it to the whole judge's choices.
    pub keeps_table: bool,
    /// Whether every game and check is against the judge that the run starts from, to find the holes in its play.
    pub exploits: bool,
    pub(super) bot: MakeBot,
}

impl Training {
    /// Rounds of `games` for the standard bot at `fast`, from the weights that ship.
    pub fn new(games: &[Batch]) -> Self {
        Self {
            games: Batch::distinct(games),
            judge: Judge::default(),
            pool: Vec::new(),
            starts: Starts::default(),
            seed: 0,
            step: 2.5,
            check_every: 4,
            check_share: 0.4,
            keeps_table: false,
            exploits: false,
            bot: Arc::new(|| Human::builder().effort(Effort::FAST)),
        }
    }

    /// The same for the bots that `make` sets up, which may have planners of your own. Each is given a judge and a seed.
    #[must_use]
    pub fn for_bot(self, make: impl Fn() -> Builder + Send + Sync + 'static) -> Self {
        Self { bot: Arc::new(make), ..self }
    }

    /// Begins the run in `folder`, or takes it up where it stopped.
    ///
    /// # Errors
    ///
    /// If the folder holds a run with other settings or cannot be written, a stored position is of no batch, or a
    /// player of the pool does not reply.
    pub fn open(self, folder: &Path) -> Result<Run, FitError> {
        self.starts.check(&self.games)?;
        if let Some(batch) = self.games.first() {
            self.pool.iter().try_for_each(|player| games::require_reply(player, batch.variant))?;
        }
        let human = (self.bot)().judge(self.judge.clone()).build();
        let names = Names { boards: self.judge.evaluator().feature_names(), choices: human.feature_names() };
        Ok(Run { folder: Folder::open(folder, self.settings(), self.judge.weights())?, names, training: self })
    }

    /// All that decides the weights that a run makes.
    fn settings(&self) -> Value {
        json!({
            "games": self.games.iter().map(Batch::to_string).collect::<Vec<_>>(),
            "from": stored::checksum(&self.judge.weights().to_toml()),
            "pool": self.pool.iter().map(Entrant::of).collect::<Vec<_>>(),
            "starts": self.starts.checksums(),
            "seed": self.seed,
            "step": self.step.to_string(),
            "check-every": self.check_every,
            "check-share": self.check_share.to_string(),
            "keep-table": self.keeps_table,
            "exploit": self.exploits,
            "bot": (self.bot)().to_string(),
        })
    }
}

impl fmt::Debug for Training {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Training").field(&self.settings()).finish()
    }
}
