//! One game of an environment.

use generals_arena::eval::{Evaluator, Position, Sightings};
use generals_arena::{Player, Relay, Seated};
use generals_game::{Action, Game, Reply, can_pay_for_castle};
use generals_map::{MAX_SEATS, Seat};
use generals_replay::Replay;

use crate::seeds::Sequence;
use crate::setup::Prepared;
use crate::snapshot::Progress;
use crate::view::{View, fog_grid};
use crate::{EnvError, Features, Occupant, Rows, Transition};

/// The built-in players of a game. They stay on the thread that made them.
#[derive(Debug, Default)]
pub(crate) struct Players {
    opponents: Vec<(Seat, Seated)>,
    /// One for each of the caller's seats.
    teachers: Vec<Seated>,
}

#[derive(Debug)]
pub(crate) struct Episode {
    pub(crate) game: Game,
    pub(crate) replay: Option<Replay>,
    pub(crate) progress: Progress,
    pub(crate) line_up: usize,
    /// For each of the caller's seats.
    pub(crate) transitions: Vec<Transition>,
    /// The seats of a guest, each with its action for the next step.
    pub(crate) guests: Vec<(Seat, Action)>,
    /// By seat, for those that the caller or a guest has.
    features: Vec<Option<Features>>,
    /// For shaping.
    evaluator: Option<(Evaluator, Sightings)>,
    /// How the board looks in fog.
    fog: Vec<u8>,
    relay: Relay,
}

impl Episode {
    /// The game at a place in a `sequence`, and the built-in players in it.
    pub(crate) fn open(setup: &Prepared, sequence: Sequence) -> Result<(Self, Players), EnvError> {
        let (seed, size) = (sequence.seed(), setup.layout.size);
        let (conditions, line_up) = setup.draw(seed);
        let (game, seats) = (conditions.game(), &setup.line_ups[line_up]);
        let sit = |seat: Seat, player: &Player| Seated::new(player, game.info(seat), seed, None);

        let (mut players, mut guests, mut features) = (Players::default(), Vec::new(), Vec::new());
        for (seat, occupant) in game.board().teams().seats().zip(seats) {
            match occupant {
                Occupant::Caller => {
                    players.teachers.extend(setup.teacher.as_ref().map(|it| sit(seat, it)).transpose()?);
                }
                Occupant::BuiltIn(player) => players.opponents.push((seat, sit(seat, player)?)),
                Occupant::Guest => guests.push((seat, Action::Pass)),
            }
            let set = setup.features.filter(|_| !matches!(occupant, Occupant::BuiltIn(_)));
            features.push(set.map(|set| Features::new(set, &game.info(seat), size)).transpose()?);
        }

        // What built-in allies say to each other travels in the replay.
        let has_talk = game.board().teams().has_allies() && !players.opponents.is_empty();
        let name_of = |seat: Seat| seats[seat.index()].name().to_owned();
        let mut episode = Self {
            replay: (setup.records || has_talk).then(|| Replay::begin(&game, name_of, Some(seed))),
            progress: Progress::new(sequence),
            transitions: vec![Transition { seed, line_up, ..Transition::default() }; setup.callers.len()],
            evaluator: setup.shaping.map(|_| Default::default()),
            fog: fog_grid(game.board(), size),
            relay: Relay::new(&conditions, seed),
            game,
            line_up,
            guests,
            features,
        };
        episode.observe(setup, &mut players)?;
        episode.forget_rewards();
        Ok((episode, players))
    }

    /// The game that `progress` tells of. Built-in players think on each turn, to remember it, but the moves are the old ones.
    pub(crate) fn restore(setup: &Prepared, progress: &Progress) -> Result<(Self, Players), EnvError> {
        let (mut episode, mut players) = Self::open(setup, progress.sequence)?;
        for replies in progress.turns(setup.layout.seat_count) {
            episode.ask_opponents(&mut players, &mut [Reply::Missed; MAX_SEATS]);
            episode.play(setup, &replies, &mut players)?;
        }
        Ok((episode, players))
    }

    /// Plays one turn. A seat passes if it has no action, or one in the padding.
    pub(crate) fn step(&mut self, setup: &Prepared, actions: &[Action], players: &mut Players) -> Result<(), EnvError> {
        let (size, mut replies) = (self.game.board().size(), [Reply::Action(Action::Pass); MAX_SEATS]);
        let guests = self.guests.iter_mut().map(|(seat, action)| (*seat, std::mem::take(action)));
        for (seat, action) in setup.callers.iter().copied().zip(actions.iter().copied()).chain(guests) {
            if self.game.is_alive(seat) && Action::decode(action.encode(), size).is_ok() {
                replies[seat.index()] = Reply::Action(action);
            }
        }
        self.ask_opponents(players, &mut replies);
        self.play(setup, &replies[..setup.layout.seat_count], players)
    }

    /// Whether built-in players alone are left in a game that goes on. The caller's score depends on what they do yet.
    pub(crate) fn is_left_to_opponents(&self, setup: &Prepared) -> bool {
        let mut waiting = setup.callers.iter().chain(self.guests.iter().map(|(seat, _)| seat));
        self.game.outcome().is_none() && !waiting.any(|&seat| self.game.is_alive(seat))
    }

    pub(crate) fn forget_rewards(&mut self) {
        self.transitions.iter_mut().for_each(|transition| transition.reward = 0.0);
    }

    /// Writes what `seat`, which is the caller's or a guest's, sees now.
    pub(crate) fn write(&self, setup: &Prepared, seat: Seat, row: Rows<'_>) -> Result<(), EnvError> {
        match row {
            Rows::Features(row) => self.features[seat.index()].as_ref().ok_or(EnvError::NoFeatures)?.write(row),
            Rows::Grids(row) => match View::in_game(&self.game, seat, &self.fog) {
                Some(view) => setup.layout.write_view(&view, row),
                None => setup.layout.write(&self.game.observe(seat), self.game.rules(), row),
            },
        }
    }

    fn ask_opponents(&self, players: &mut Players, replies: &mut [Reply]) {
        let last_step = self.replay.as_ref().and_then(|replay| replay.steps().last());
        for (seat, opponent) in &mut players.opponents {
            replies[seat.index()] = opponent.ask(&self.game, last_step, None);
        }
    }

    fn play(&mut self, setup: &Prepared, replies: &[Reply], players: &mut Players) -> Result<(), EnvError> {
        self.progress.record(replies);
        if let Some(replay) = &mut self.replay {
            replay.referee(&mut self.game, replies, Vec::new());
            self.relay.carry(players.opponents.iter_mut().map(|(_, opponent)| opponent), replay);
        } else {
            self.game.referee(replies);
        }
        if replies.iter().any(|reply| matches!(reply, Reply::Action(Action::Build(_)))) {
            self.fog = fog_grid(self.game.board(), setup.layout.size);
        }
        if self.is_left_to_opponents(setup) { Ok(()) } else { self.observe(setup, players) }
    }

    /// Works out all that comes with a new turn: the features, the teacher's moves and the rewards.
    fn observe(&mut self, setup: &Prepared, players: &mut Players) -> Result<(), EnvError> {
        let game = &self.game;
        for (seat, features) in game.board().teams().seats().zip(&mut self.features) {
            let Some(features) = features else { continue };
            match View::in_game(game, seat, &self.fog) {
                Some(view) => features.take_in(&view, || game.observe(seat)),
                None => features.observe(&game.observe(seat))?,
            }
        }

        let (outcome, last_step) = (game.outcome(), self.replay.as_ref().and_then(|replay| replay.steps().last()));
        for ((transition, &seat), teacher) in self.transitions.iter_mut().zip(&setup.callers).zip(&mut players.teachers)
        {
            let advice = outcome.is_none().then(|| teacher.ask(game, last_step, None).action());
            transition.teacher = advice.filter(|&action| is_legal(game, seat, action)).unwrap_or_default();
        }
        for (transition, &seat) in self.transitions.iter_mut().zip(&setup.callers) {
            transition.reward = outcome.map_or(0.0, |outcome| outcome.scores[seat]);
            transition.ending = outcome.map(|outcome| outcome.reason);
        }
        self.shape_rewards(setup);
        Ok(())
    }

    /// Adds the change in a potential that is 0 after the end, which leaves the best policy as it is.
    fn shape_rewards(&mut self, setup: &Prepared) {
        let Some((weight, (evaluator, sightings))) = setup.shaping.zip(self.evaluator.as_mut()) else { return };
        sightings.watch(self.game.board());
        let chances = evaluator.evaluate(&Position::of(&self.game).with_sightings(*sightings));
        let potential = |chance: f32| 2.0 * f64::from(chance) - 1.0;
        for (transition, &seat) in self.transitions.iter_mut().zip(&setup.callers) {
            let before = potential(std::mem::replace(&mut transition.win_chance, chances.win(seat)));
            let after = if transition.ending.is_some() { 0.0 } else { potential(transition.win_chance) };
            transition.reward += weight * (after - before);
        }
    }
}

/// Whether a mask marks `action`.
fn is_legal(game: &Game, seat: Seat, action: Action) -> bool {
    match action {
        Action::Pass => true,
        Action::Move(mv) => game.board().allows(seat, mv) && (!mv.half || game.board().army(mv.from) > 1),
        Action::Build(tile) => game.rules().building && can_pay_for_castle(game.board(), seat, tile),
    }
}
