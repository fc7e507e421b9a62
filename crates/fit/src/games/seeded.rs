//! One exploring game.

use std::ops::ControlFlow;
use std::time::Duration;

use generals_arena::{Conditions, Player, Relay, Seated};
use generals_game::{Game, Position, Release, Reply, Variant};
use generals_map::{Seat, SeatMap};
use generals_replay::Replay;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::FitError;

/// One game in this many is played under the older release, where that has the variant.
const OLDER_EVERY: u32 = 6;
/// Later turns of a game cost as much as earlier ones, and teach little.
pub(crate) const MOST_TURNS: u32 = 1500;
/// An outside bot is given up on after this. It is long, so that a busy machine changes no game.
const DEADLINE: Duration = Duration::from_secs(20);

/// A game that follows from its seed, and its variant or stored position.
#[derive(Debug)]
pub(crate) struct SeededGame {
    pub(crate) game: Game,
    pub(crate) random: Pcg64Mcg,
    seed: u64,
}

impl SeededGame {
    pub(crate) fn new(variant: Variant, seed: u64, start: Option<&Position>) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let is_older = random.random_ratio(1, OLDER_EVERY) && variant.exists_in(Release::V0_3);
        let release = if is_older { Release::V0_3 } else { Release::V0_7 };
        let on_new_map = || Game::new(variant.rules(release), variant.generate(release, seed));
        let whole = start.map_or_else(on_new_map, Position::game);
        let cap = whole.rules().max_turns.min(whole.turn().saturating_add(MOST_TURNS));
        let game = Game::resume(whole.rules().with_max_turns(cap), whole.board().clone(), whole.scores());
        Self { game, random, seed }
    }

    /// A random seat that is in the game.
    pub(crate) fn any_seat(&mut self) -> Seat {
        let living: Vec<Seat> = self.game.board().teams().seats().filter(|&seat| self.game.is_alive(seat)).collect();
        living.into_iter().choose(&mut self.random).unwrap_or(Seat::A)
    }

    /// Plays to the end. Before each turn, `watch` may look at the game, change it or stop it.
    pub(crate) fn play(
        self,
        seating: &SeatMap<&Player>,
        mut watch: impl FnMut(&mut Game) -> ControlFlow<()>,
    ) -> Result<Game, FitError> {
        let Self { mut game, seed, .. } = self;
        let sit = |(seat, &player): (Seat, &&Player)| Seated::new(player, game.info(seat), seed, Some(DEADLINE));
        let mut seated = seating.entries().map(sit).collect::<Result<Vec<_>, _>>()?;
        // The replay carries the allies' talk from one turn to the next.
        let mut replay = Replay::begin(&game, |seat| seating[seat].name().to_owned(), Some(seed));
        let mut relay = Relay::new(&Conditions::default(), seed);
        while game.outcome().is_none() && watch(&mut game).is_continue() {
            let replies: Vec<Reply> = seated.iter_mut().map(|it| it.ask(&game, replay.steps().last(), None)).collect();
            replay.referee(&mut game, &replies, Vec::new());
            relay.carry(&mut seated, &mut replay);
            let has_left = |seat: &Seat| replies[seat.index()] == Reply::Quit && seating[*seat].is_outside();
            if let Some(seat) = game.board().teams().seats().find(has_left) {
                return Err(FitError::Silent(seating[seat].name().to_owned()));
            }
        }
        for player in seated {
            player.leave(&game);
        }
        seating.values().iter().try_for_each(|player| player.check_after_game())?;
        Ok(game)
    }
}

/// Fails unless `player` answers the first turn of a game of `variant`.
pub(crate) fn require_reply(player: &Player, variant: Variant) -> Result<(), FitError> {
    let game = SeededGame::new(variant, 0, None).game;
    let mut seated = Seated::new(player, game.info(Seat::A), 0, Some(DEADLINE))?;
    match seated.ask(&game, None, None) {
        Reply::Action(_) => Ok(()),
        _ => Err(FitError::Silent(player.name().to_owned())),
    }
}
