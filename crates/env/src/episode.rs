//! One game of an environment.

use generals_arena::{Relay, Seated};
use generals_game::{Action, Game, Reason, Reply};
use generals_map::{MAX_SEATS, Seat};
use generals_replay::Replay;

use crate::seeds::Seeds;
use crate::{EnvError, Setup};

/// The name of the caller's seats in a replay.
const CALLER: &str = "agent";

/// What a step came to, for one of the caller's seats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// The league's score if the game has ended, and otherwise 0.
    pub reward: f64,
    /// Why the game has ended, if it has. The next step begins another.
    pub ending: Option<Reason>,
    /// The seed of the game.
    pub seed: u64,
}

#[derive(Debug)]
pub(crate) struct Episode {
    pub(crate) seed: u64,
    pub(crate) game: Game,
    pub(crate) replay: Option<Replay>,
    /// How the board looks in fog.
    pub(crate) fog: Vec<u8>,
    relay: Relay,
    later_seeds: Seeds,
}

impl Episode {
    /// The game of `seed`, and the built-in players in it.
    pub(crate) fn open(setup: &Setup, seed: u64) -> Result<(Self, Vec<Seated>), EnvError> {
        let mut conditions = setup.conditions.clone();
        conditions.seed = seed;
        let game = conditions.game();
        let opponents = setup.opponents().map(|(seat, player)| Seated::new(player, game.info(seat), seed, None));
        let opponents = opponents.collect::<Result<Vec<_>, _>>()?;

        // What built-in allies say to each other travels in the replay.
        let has_talk = game.board().teams().has_allies() && !opponents.is_empty();
        let name_of = |seat: Seat| setup.seats[seat.index()].as_ref().map_or(CALLER, |it| it.name()).to_owned();
        let replay = (setup.records || has_talk).then(|| Replay::begin(&game, name_of, Some(seed)));
        let (fog, relay) = (setup.layout().fog(game.board()), Relay::new(&conditions, seed));
        Ok((Self { seed, game, replay, fog, relay, later_seeds: Seeds::after(seed) }, opponents))
    }

    /// As [`open`](Self::open), for the game that follows this one.
    pub(crate) fn open_next(&self, setup: &Setup) -> Result<(Self, Vec<Seated>), EnvError> {
        let mut later_seeds = self.later_seeds.clone();
        let (episode, opponents) = Self::open(setup, later_seeds.draw())?;
        Ok((Self { later_seeds, ..episode }, opponents))
    }

    /// Plays one turn. A seat of the caller's passes if it has no action, or one in the padding.
    pub(crate) fn step(&mut self, setup: &Setup, actions: &[Action], opponents: &mut [Seated]) {
        let (size, mut replies) = (self.game.board().size(), [Reply::Action(Action::Pass); MAX_SEATS]);
        for (seat, &action) in setup.callers().zip(actions) {
            if self.game.is_alive(seat) && Action::decode(action.encode(), size).is_ok() {
                replies[seat.index()] = Reply::Action(action);
            }
        }
        let last_step = self.replay.as_ref().and_then(|replay| replay.steps().last());
        for ((seat, _), opponent) in setup.opponents().zip(opponents.iter_mut()) {
            replies[seat.index()] = opponent.ask(&self.game, last_step, None);
        }
        if let Some(replay) = &mut self.replay {
            replay.referee(&mut self.game, &replies, Vec::new());
            self.relay.carry(opponents, replay);
        } else {
            self.game.referee(&replies);
        }
        if replies.iter().any(|reply| matches!(reply, Reply::Action(Action::Build(_)))) {
            self.fog = setup.layout().fog(self.game.board());
        }
    }

    /// Whether the caller is out of a game that goes on. Its score depends on what the others do yet.
    pub(crate) fn is_left_to_opponents(&self, setup: &Setup) -> bool {
        self.game.outcome().is_none() && !setup.callers().any(|seat| self.game.is_alive(seat))
    }

    pub(crate) fn transition(&self, seat: Seat) -> Transition {
        let outcome = self.game.outcome();
        let reward = outcome.map_or(0.0, |outcome| outcome.scores[seat]);
        Transition { reward, ending: outcome.map(|outcome| outcome.reason), seed: self.seed }
    }
}
