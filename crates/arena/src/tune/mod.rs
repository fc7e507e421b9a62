//! Tuning a player's parameters by playing games.

mod checkpoint;
mod spsa;

use std::path::{Path, PathBuf};

use generals_files::{FileError, Kind, Outputs};
use generals_game::ParamTable;
use rayon::iter::{IntoParallelIterator, ParallelIterator};

pub use self::spsa::Spsa;
use crate::{ArenaError, Conditions, Contest, Player, jobs};

/// A search for the parameters with which a player scores best against a pool of opponents.
///
/// In each step the two tables of an [`Spsa`] trial play the same fresh maps against the same opponents.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuning {
    player: Player,
    pool: Vec<Player>,
    names: Vec<String>,
    conditions: Conditions,
    steps: u64,
    maps_per_step: u64,
    jobs: usize,
    checkpoint: Option<PathBuf>,
    force: bool,
}

impl Tuning {
    /// Tunes all of the parameters of `player` against `pool`, for 1,000 steps of 4 maps.
    pub fn new(player: Player, pool: Vec<Player>) -> Self {
        Self {
            player,
            pool,
            names: Vec::new(),
            conditions: Conditions::default(),
            steps: 1000,
            maps_per_step: 4,
            jobs: 0,
            checkpoint: None,
            force: false,
        }
    }

    /// Tunes only the parameters called `names`, unless there are none.
    pub fn only(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets the rules, the maps and the clock.
    pub fn under(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    /// Sets the number of steps.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Sets the maps that each of a step's two tables plays from every side.
    pub fn maps_per_step(self, maps_per_step: u64) -> Self {
        Self { maps_per_step, ..self }
    }

    /// Plays this many games at once. The default, 0, is one for each core.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// Saves the search in `file` after each step, and goes on from there if the file exists.
    ///
    /// If the bot's own table has changed since, the search goes on from the values of the parameters that are left.
    pub fn checkpoint(self, file: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(file.into()), ..self }
    }

    /// Whether to begin anew if the [checkpoint](Self::checkpoint) is of another kind or another search, and to write to
    /// one that another run has locked.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Runs the search.
    ///
    /// # Errors
    ///
    /// If there is nothing to tune or nobody to play, the checkpoint is at fault or of another search, a game cannot
    /// be played, or a bot never replies.
    pub fn run(&self) -> Result<Spsa, ArenaError> {
        self.run_watched(|_| Ok(()))
    }

    /// As [`run`](Self::run), and shows `watch` the search before the first new step and after each, so that it can
    /// save the best table so far.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run), or if `watch` fails.
    pub fn run_watched(&self, mut watch: impl FnMut(&Spsa) -> Result<(), FileError>) -> Result<Spsa, ArenaError> {
        let mut search = self.begin()?;
        let threads = jobs::pool(self.jobs)?;
        let claim = |path: &Path| Outputs::default().force(self.force).claim(path, Kind::ANY);
        let mut checkpoint = self.checkpoint.as_deref().map(claim).transpose()?;
        match checkpoint.as_ref().map_or(Ok(()), |file| self.resume(file.path(), &mut search)) {
            Err(error) if self.force => tracing::warn!("{error}; the search begins anew"),
            resumed => resumed?,
        }
        watch(&search)?;
        while search.steps() < self.steps {
            let [first, second] = search.trial();
            let (first, second) = threads.join(|| self.score(first, &search), || self.score(second, &search));
            search.learn([first?, second?]);
            if let Some(file) = &mut checkpoint {
                self.save(file, &search)?;
            }
            watch(&search)?;
        }
        Ok(search)
    }

    fn begin(&self) -> Result<Spsa, ArenaError> {
        self.conditions.check()?;
        if self.pool.is_empty() || self.maps_per_step == 0 {
            return Err(ArenaError::Setup("tuning needs an opponent, and a map in each step".to_owned()));
        }
        let base = self.player.params().cloned();
        let advice =
            if self.player.is_outside() { "; put {NAME} in its command, and describe it with --param" } else { "" };
        let base =
            base.ok_or_else(|| ArenaError::Setup(format!("{} has no parameters to tune{advice}", self.player)))?;
        // The complement keeps the perturbations apart from the maps, which the seed itself deals.
        let search = Spsa::new(base, &self.names, !self.conditions.seed);
        let whole = self.player.placeholders().iter().filter(|it| it.is_whole).map(|it| it.name.clone());
        Ok(search.map_err(|error| ArenaError::Setup(error.to_string()))?.with_whole(whole.collect()))
    }

    /// The mean score of `params` on the maps of the step that `search` is at. The pool takes turns by map.
    fn score(&self, params: ParamTable, search: &Spsa) -> Result<f64, ArenaError> {
        let player = self.player.clone().with_params(params);
        let first_map = search.steps() * self.maps_per_step;
        let play = |map: u64| {
            let opponent = &self.pool[(map % self.pool.len() as u64) as usize];
            Contest::between(player.clone(), opponent.clone()).under(self.conditions.clone()).score_on(map)
        };
        // Summed in order, as a parallel sum would round differently from run to run.
        let scores: Vec<f64> =
            (first_map..first_map + self.maps_per_step).into_par_iter().map(play).collect::<Result<_, _>>()?;
        Ok(scores.iter().sum::<f64>() / scores.len() as f64)
    }
}
