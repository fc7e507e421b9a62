use std::path::PathBuf;
use std::time::Duration;

use generals_game::{Game, MAX_TURNS, Release, Rules, Variant};
use generals_map::Board;

use crate::{ArenaError, Maps};

/// The time that the league allows for a reply.
pub const LEAGUE_DEADLINE: Duration = Duration::from_millis(500);

/// What games are played under: the rules, the maps and the clock. The default is today's `competition`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conditions {
    /// The kind of game.
    pub variant: Variant,
    /// The release whose rules and maps apply.
    pub release: Release,
    /// The seed from which the maps and the players' own seeds follow.
    pub seed: u64,
    /// Maps to play in place of generated ones.
    pub maps: Option<Maps>,
    /// A turn cap in place of the league's.
    pub max_turns: Option<u32>,
    /// The time that an outside bot has for a reply, if it is limited. Built-in players have no clock.
    pub deadline: Option<Duration>,
    /// The time that an outside bot has to get ready and give its first reply, in place of the usual allowance.
    pub startup: Option<Duration>,
    /// A folder in which to keep each outside bot's standard error, in a file for each game and seat.
    pub logs: Option<PathBuf>,
    /// Whether the players' reasons for each move go in the replay.
    pub explain: bool,
    /// How many in a hundred of the chat lines and pings between allies are lost.
    pub chat_loss_percent: u8,
}

impl Conditions {
    /// Sets the variant, the release and the maps as a person chose them.
    ///
    /// What is not chosen follows from a text position among the `maps`, or else is the default. What is chosen holds
    /// even against the position's own rules.
    pub fn choose(&mut self, variant: Option<Variant>, release: Option<Release>, mut maps: Option<Maps>) {
        let position = maps.as_ref().and_then(Maps::position);
        self.variant = variant.or_else(|| position?.variant()).unwrap_or_default();
        self.release = release.or_else(|| Some(position?.rules?.release)).unwrap_or_default();
        if let Some(maps) = maps.as_mut().filter(|_| variant.is_some() || release.is_some()) {
            maps.yield_to(&self.variant.rules(self.release));
        }
        self.maps = maps;
    }

    /// The rules that a text position names, or else those of the variant and the release, with the turn cap.
    pub fn rules(&self) -> Rules {
        let rules = self.maps.as_ref().and_then(Maps::rules).unwrap_or_else(|| self.variant.rules(self.release));
        rules.with_max_turns(self.max_turns.unwrap_or(rules.max_turns))
    }

    /// The number of players in a game: one for each team, where a seat without allies is a team of its own.
    pub fn side_count(&self) -> usize {
        let teams = *self.map(0, 0).teams();
        teams.seats().filter(|&seat| teams.captain(seat) == seat).count()
    }

    /// Checks that games can be played under these conditions.
    ///
    /// # Errors
    ///
    /// If the release lacks the variant, the turn cap or the chat loss is past its limit, or the maps are for other seats.
    pub fn check(&self) -> Result<(), ArenaError> {
        let Self { variant, release, .. } = self;
        if !variant.exists_in(*release) {
            return Err(ArenaError::Setup(format!("release {release} of the league has no {variant}")));
        }
        let cap = self.rules().max_turns;
        if !(1..=MAX_TURNS).contains(&cap) {
            return Err(ArenaError::Setup(format!("a cap of {cap} turns is outside the limits of 1 to {MAX_TURNS}")));
        }
        if self.chat_loss_percent > 100 {
            return Err(ArenaError::Setup(format!("chat cannot lose {}% of its lines", self.chat_loss_percent)));
        }
        self.maps.as_ref().map_or(Ok(()), |maps| Ok(maps.check(*variant, cap)?))
    }

    /// The game that [`play`](crate::play) starts from.
    pub fn game(&self) -> Game {
        self.game_on(self.map(self.seed, self.seed))
    }

    /// A game on one of the [maps](Self::map), with a position's surrenders and kills.
    pub(crate) fn game_on(&self, map: Board) -> Game {
        match self.maps.as_ref().and_then(Maps::position) {
            Some(position) => Game::resume(self.rules(), map, &position.scores),
            None => Game::new(self.rules(), map),
        }
    }

    /// The map at `index` among those given, or else the one generated from `seed`. A map's own teams are kept.
    pub(crate) fn map(&self, index: u64, seed: u64) -> Board {
        match self.maps.as_ref().map(|maps| maps.get(index).clone()) {
            Some(map) if map.teams().has_allies() => map,
            Some(map) => self.variant.line_up(map),
            None => self.variant.generate(self.release, seed),
        }
    }
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            variant: Variant::default(),
            release: Release::default(),
            seed: 0,
            maps: None,
            max_turns: None,
            deadline: Some(LEAGUE_DEADLINE),
            startup: None,
            logs: None,
            explain: false,
            chat_loss_percent: 0,
        }
    }
}
