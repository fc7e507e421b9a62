//! Matches and tournaments.

mod held_games;
mod record;
pub mod results;
mod schedule;
mod settings;
mod standings;
mod tally;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use generals_files::FileError;
use generals_stats::Sprt;
use rayon::iter::{IntoParallelIterator, ParallelBridge, ParallelIterator};

use self::held_games::{HeldGames, silent_player};
use self::record::GameRecord;
use self::results::ResultsFile;
use self::schedule::Schedule;
pub use self::schedule::{Meeting, Shard, ShardError};
pub use self::settings::{Entrant, Settings};
pub(crate) use self::settings::{describe_difference, warn_of_unrecorded};
pub use self::standings::{FaultTotal, Standings, Totals};
use self::tally::Tally;
use crate::referee::BotSettings;
use crate::{ArenaError, Conditions, Player, jobs, referee};

const DEFAULT_GAMES: u64 = 100;
const MOST_PLAYERS: usize = 64;

/// Many games between some players, with each map played from every side.
///
/// The same seed gives the same games, however many jobs play them, and whether or not they are sharded or resumed.
#[derive(Clone, Debug)]
#[must_use]
pub struct Contest {
    meeting: Meeting,
    players: Vec<Player>,
    conditions: Conditions,
    games: u64,
    whole_sets: bool,
    requires_replies: bool,
    sprt: Option<Sprt>,
    shard: Shard,
    jobs: usize,
    results: Option<PathBuf>,
    force: bool,
    replays: Option<(PathBuf, Keep)>,
}

/// Which replays a contest keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// Every game's.
    All,
    /// Those of the games that the first player lost.
    Losses,
}

/// How far one run of a contest has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games that the results file already had.
    pub resumed: u64,
    /// The games that this run has played.
    pub played: u64,
    /// The total length of those played.
    pub turns: u64,
}

impl Contest {
    /// A match in which `player` has one seat or team, and `opponent` has the rest.
    pub fn between(player: Player, opponent: Player) -> Self {
        Self { meeting: Meeting::Match, ..Self::tournament(vec![player, opponent]) }
    }

    /// A match in which `player` and `opponent` never meet. Each plays every map from the same seat, among the same mix
    /// of `field`, and they are compared by the league's score.
    pub fn in_field(player: Player, opponent: Player, field: Vec<Player>) -> Self {
        Self { meeting: Meeting::Field, ..Self::tournament([vec![player, opponent], field].concat()) }
    }

    /// A tournament in which all of `players` meet.
    pub fn tournament(players: Vec<Player>) -> Self {
        Self {
            meeting: Meeting::Tournament,
            players,
            conditions: Conditions::default(),
            games: DEFAULT_GAMES,
            whole_sets: false,
            requires_replies: false,
            sprt: None,
            shard: Shard::WHOLE,
            jobs: 0,
            results: None,
            force: false,
            replays: None,
        }
    }

    /// Sets the rules, the maps and the clock.
    pub fn under(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    /// Sets the games of a match, or of each line-up of a tournament. The default is 100.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Rounds the [games](Self::games) up, so that the last map too is played from every side.
    pub fn whole_sets(self) -> Self {
        Self { whole_sets: true, ..self }
    }

    /// Counts no game until all of its players have replied somewhere, and fails if one never does.
    pub fn require_replies(self) -> Self {
        Self { requires_replies: true, ..self }
    }

    /// Stops a match before the last of its [games](Self::games) if `sprt` is decided. It
    /// [requires replies](Self::require_replies), as any test passes against a bot that does not start.
    pub fn until(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self.require_replies() }
    }

    /// Plays only one part of the games.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Plays this many games at once. The default, 0, is one for each core.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// Adds a line to `file` for each finished game, and does not play again those that it already has.
    pub fn results(self, file: impl Into<PathBuf>) -> Self {
        Self { results: Some(file.into()), ..self }
    }

    /// Whether to replace a [results](Self::results) file that is of another kind or another contest, and to write to
    /// one that another run has locked.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Saves replays in `folder`.
    pub fn replays(self, folder: impl Into<PathBuf>, keep: Keep) -> Self {
        Self { replays: Some((folder.into(), keep)), ..self }
    }

    /// The games to play, unless a sequential test stops sooner.
    pub fn game_count(&self) -> u64 {
        self.schedule().game_count()
    }

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// If the contest is not one that can be played, a file is at fault, a bot's program cannot be run or changes, or
    /// [required replies](Self::require_replies) never come.
    pub fn run(&self) -> Result<Standings, ArenaError> {
        self.run_watched(|_, _| {})
    }

    /// As [`run`](Self::run), and shows `watch` the standings and the progress before the first new game and after each.
    ///
    /// The standings count games in the order of the schedule, so they leave out any that wait for an earlier one.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn run_watched(&self, mut watch: impl FnMut(&Standings, Progress) + Send) -> Result<Standings, ArenaError> {
        self.check()?;
        let threads = jobs::pool(self.jobs)?;
        let schedule = self.schedule();
        let settings = self.settings();
        let mut tally = Tally::new(Standings::new(settings.clone()), schedule, self.sprt);
        let resume = |path: &Path| ResultsFile::resume(path, &settings, self.force, |record| tally.enter(record));
        let results = self.results.as_deref().map(resume).transpose()?;
        if let Some((folder, _)) = &self.replays {
            fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
        }
        let progress = Progress { resumed: tally.games_in_hand(), played: 0, turns: 0 };
        watch(tally.standings(), progress);

        let held_games = HeldGames::new(if self.requires_replies { &self.players } else { &[] });
        let books = Mutex::new((tally, held_games, results, progress, watch));
        let open_books = || books.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = schedule.games().take_while(|_| !open_books().0.is_closed());
        let play = |game: u64| {
            let record = self.play(schedule, game)?;
            let (tally, held_games, results, progress, watch) = &mut *open_books();
            for record in held_games.pass(record) {
                if let Some(results) = results {
                    results.add(&self.settings(), &record)?;
                }
                progress.played += 1;
                progress.turns += u64::from(record.result.turns);
                tally.enter(record);
                watch(tally.standings(), *progress);
            }
            held_games.check(tally.due())
        };
        let unplayed = wanted.filter(|&game| open_books().0.lacks(game)).par_bridge();
        threads.install(|| unplayed.try_for_each(play))?;
        let (tally, held_games, ..) = &*open_books();
        if !tally.is_closed() {
            held_games.close()?;
        }
        Ok(tally.standings().clone().under(self.settings()))
    }

    /// They are final only after a game, which shows the files that an outside bot writes itself.
    fn settings(&self) -> Settings {
        Settings::new(self.meeting, &self.players, &self.conditions)
    }

    /// Plays one map of a match from every side, on the threads of the caller's pool, for the first player's score.
    pub(crate) fn score_on(&self, map: u64) -> Result<f64, ArenaError> {
        let schedule = self.schedule();
        let size = schedule.set_size();
        let games = (map * size..(map + 1) * size).into_par_iter().map(|game| self.play(schedule, game));
        let mut standings = Standings::new(self.settings());
        for record in games.collect::<Result<Vec<_>, _>>()? {
            silent_player(&self.players, &record).map_or(Ok(()), Err)?;
            standings.add(&record);
        }
        Ok(standings.totals()[0].score())
    }

    fn check(&self) -> Result<(), ArenaError> {
        let fault = if self.meeting == Meeting::Field && !(3..=MOST_PLAYERS).contains(&self.players.len()) {
            format!("a field takes 1 to {} players, not {}", MOST_PLAYERS - 2, self.players.len() - 2)
        } else if !(2..=MOST_PLAYERS).contains(&self.players.len()) {
            format!("a tournament takes 2 to {MOST_PLAYERS} players, not {}", self.players.len())
        } else if self.sprt.is_some() && (self.meeting == Meeting::Tournament || self.shard != Shard::WHOLE) {
            "a sequential test needs the whole of a match".to_owned()
        } else {
            return self.conditions.check();
        };
        Err(ArenaError::Setup(fault))
    }

    fn schedule(&self) -> Schedule {
        let Self { meeting, games, shard, .. } = *self;
        let (player_count, side_count) = (self.players.len().max(2), self.conditions.side_count());
        let rounded = games.checked_next_multiple_of(meeting.set_size(side_count)).filter(|_| self.whole_sets);
        let games = rounded.unwrap_or(games);
        Schedule { meeting, player_count, side_count, seed: self.conditions.seed, games, shard }
    }

    fn play(&self, schedule: Schedule, game: u64) -> Result<GameRecord, ArenaError> {
        let fixture = schedule.fixture(game);
        let map = self.conditions.map(fixture.map, fixture.seed);
        let players = referee::sides(map.teams()).map(|&side| fixture.players[side]);
        let seating = players.map(|&player| &self.players[player]);
        let settings = BotSettings::new(&self.conditions, &format!("{game:05}"));
        let played = referee::play_on(map, &seating, fixture.seed, &self.conditions, &settings)?;
        seating.values().iter().try_for_each(|player| player.check_after_game())?;

        let mut record = GameRecord::new(game, fixture.map, &players, &played, self.results.is_some());
        let lost = record.sides().any(|(seat, player)| player == 0 && record.result.is_loss(seat));
        if let Some((folder, _)) = self.replays.as_ref().filter(|&&(_, keep)| keep == Keep::All || lost) {
            // With the fingerprint in its name, it never replaces another game that a results file points to.
            let path = folder.join(format!("{game:05}-{:08x}.json.gz", record.fingerprint));
            played.replay.save(&path)?;
            record.replay = Some(path);
        }
        Ok(record)
    }
}
