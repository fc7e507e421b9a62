//! The hosted league's binary replay: a seed, the actions, and a hash of every tick.

mod bytes;
mod file;
mod hash;
mod ticks;

use generals_files::Limit;
use generals_game::{Action, Game, MAX_TURNS, Reason, Release, Reply, Rules, Variant};
use generals_map::{Seat, SeatMap};

use self::file::{HostedFile, MARK};
use self::hash::Hasher;
use self::ticks::Tick;
use crate::verify::Evidence;
use crate::{Divergence, Replay};

/// The league's own limit on a file, once unpacked.
pub(crate) const LIMIT: Limit = Limit(64 << 20);

/// Whether a file with this `opening` is of this format, or the start of one.
pub(crate) fn opens(opening: &[u8]) -> bool {
    !opening.is_empty() && opening.iter().zip(MARK).all(|(found, expected)| found == expected)
}

pub(crate) fn read(file: &[u8]) -> Result<Replay, String> {
    let hosted = HostedFile::read(file)?;
    let mut game = hosted.start()?;
    let mut replay = Replay::begin(&game, |seat| hosted.names[seat.index()].to_owned(), Some(hosted.seed));
    let mut hasher = Hasher::new(&game, hosted.seed);
    let mut verdict = Ok(());
    for (number, tick) in (0..).zip(&hosted.ticks) {
        let was_alive = game.scores().map(|score| !score.eliminated);
        tick.play(number, &mut game, &mut replay);
        if verdict.is_ok() && hasher.hash(&game, tick.out_after_step.seats().count()) != tick.hash {
            verdict = Err(Divergence::Checksum { turn: number });
        }
        if number == 0 && verdict.is_err() {
            return Err(format!("the map of seed {} does not have the recorded hash", hosted.seed));
        }
        verdict = verdict.and_then(|()| tick.check_events(&was_alive, &game));
    }
    if hosted.reason() != replay.ending.as_ref().map(|ending| ending.reason) {
        verdict = verdict.and(Err(Divergence::Ending));
    }
    Ok(Replay { evidence: Evidence::Hashes(verdict), ..replay })
}

impl HostedFile<'_> {
    fn start(&self) -> Result<Game, String> {
        let variant = match (Variant::ffa(self.names.len()), self.building) {
            (None, false) => Variant::Competition,
            (None, true) => Variant::Castles,
            (Some(ffa), false) => ffa,
            (Some(ffa), true) => return Err(format!("castles are built with two seats, and not in {ffa}")),
        };
        let board = variant.generate(Release::V0_7, self.seed);
        if board.size() != self.size {
            return Err(format!("the board is {}, but seed {} gives one of {}", self.size, self.seed, board.size()));
        }
        Ok(Game::new(self.rules(variant), board))
    }

    /// The file has no turn cap, so that is the variant's unless the game shows otherwise.
    fn rules(&self, variant: Variant) -> Rules {
        let (rules, length) = (variant.rules(Release::V0_7), self.ticks.len() as u32 - 1);
        match self.reason() {
            Some(Reason::TurnLimit) => rules.with_max_turns(length),
            _ if length > rules.max_turns => rules.with_max_turns(MAX_TURNS),
            _ => rules,
        }
    }

    /// Names need not be unique, so the outcome's sentence is good for its reason alone.
    fn reason(&self) -> Option<Reason> {
        use Reason::{DoubleForfeit, Forfeit, GeneralCapture, IdleLimit, TurnLimit};
        let is_given = |reason: &Reason| self.outcome.ends_with(&format!("({reason})."));
        [GeneralCapture, TurnLimit, IdleLimit, Forfeit, DoubleForfeit].into_iter().find(is_given)
    }
}

impl Tick {
    /// Gives the engine only what players chose. Inactivity, neutral land and adjudication follow from its rules.
    fn play(&self, number: u32, game: &mut Game, replay: &mut Replay) {
        let passes = SeatMap::filled(game.board().teams(), Reply::Action(Action::Pass));
        if number > 0 {
            let mut replies = passes.clone();
            self.actions.iter().for_each(|&(seat, action)| replies[seat] = Reply::Action(action));
            self.out_before_step.seats().for_each(|seat| replies[seat] = Reply::Quit);
            replay.referee(game, replies.values(), Vec::new());
        }
        replay.record_signals(self.chat.iter().cloned());
        // A duel's forfeit answers the turn that this tick gave.
        if !game.rules().surrender && self.out_after_step.seats().next().is_some() {
            let mut replies = passes;
            self.out_after_step.seats().for_each(|seat| replies[seat] = Reply::Quit);
            replay.referee(game, replies.values(), Vec::new());
        }
    }

    /// Checks that the engine did what the file says the server did.
    fn check_events(&self, was_alive: &SeatMap<bool>, game: &Game) -> Result<(), Divergence> {
        let went_out = |seat: Seat| was_alive[seat] && !game.is_alive(seat);
        let agrees = self.out_after_step.seats().all(went_out)
            && self.neutralised.seats().all(|seat| game.scores()[seat].land == 0);
        if agrees { Ok(()) } else { Err(Divergence::Checksum { turn: game.turn() }) }
    }
}
