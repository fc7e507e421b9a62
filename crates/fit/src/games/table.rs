//! One exploring game.

use generals_arena::{Conditions, Player, Relay, Replay, Seated};
use generals_game::{Game, Position, Release, Reply, Variant};
use generals_map::{Seat, SeatMap};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Gift;
use crate::FitError;

/// One game in this many is played under the older release, where that has the variant.
const OLDER_EVERY: u32 = 6;
/// Later turns of a game cost as much as earlier ones, and teach little.
const MOST_TURNS: u32 = 1500;

/// A game that follows from its seed, and its variant or stored position.
#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) game: Game,
    pub(crate) random: Pcg64Mcg,
    seed: u64,
}

impl Table {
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

    /// A player from `pool` for each side.
    pub(crate) fn draw<'a>(&mut self, pool: &'a [Player]) -> Result<SeatMap<&'a Player>, FitError> {
        let teams = *self.game.board().teams();
        let drawn: Option<Vec<&Player>> = teams.seats().map(|_| pool.choose(&mut self.random)).collect();
        let drawn = drawn.ok_or(FitError::EmptyPool)?;
        Ok(SeatMap::from_fn(&teams, |seat| drawn[teams.captain(seat).index()]))
    }

    /// A random seat that is in the game.
    pub(crate) fn any_seat(&mut self) -> Seat {
        let living: Vec<Seat> = self.game.board().teams().seats().filter(|&seat| self.game.is_alive(seat)).collect();
        living.into_iter().choose(&mut self.random).unwrap_or(Seat::A)
    }

    /// Plays to the end. If a gift is made on its turn, the record starts anew from there.
    pub(crate) fn play(self, seating: &SeatMap<&Player>, gift: Option<(u32, Seat, Gift)>) -> Result<Replay, FitError> {
        let Self { mut game, seed, .. } = self;
        let sit = |(seat, &player): (Seat, &&Player)| Seated::new(player, game.info(seat), seed, None);
        let mut seated = seating.entries().map(sit).collect::<Result<Vec<_>, _>>()?;
        let begin = |game: &Game| Replay::begin(game, |seat| seating[seat].name().to_owned(), Some(seed));
        let (mut replay, mut relay) = (begin(&game), Relay::new(&Conditions::default(), seed));
        while game.outcome().is_none() {
            // A new game forgets who has a kill, so no gift is made once a seat is out.
            if let Some((_, seat, gift)) = gift.filter(|&(turn, ..)| turn == game.turn())
                && game.scores().values().iter().all(|score| !score.eliminated)
                && let Some(board) = gift.given(game.board(), seat, game.rules().building)
            {
                game = Game::new(*game.rules(), board);
                replay = begin(&game);
            }
            let replies: Vec<Reply> = seated.iter_mut().map(|it| it.ask(&game, replay.steps().last(), None)).collect();
            replay.referee(&mut game, &replies, Vec::new());
            relay.carry(&mut seated, &mut replay);
        }
        for player in seated {
            player.leave(&game);
        }
        Ok(replay)
    }
}
