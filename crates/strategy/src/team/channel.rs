use generals_fog::Belief;
use generals_game::{GameInfo, Observation, Rules, Signal, Turn};
use generals_map::{Budget, Distances, Seat, Side, Tile, TileSet, growth};
use generals_team::{Agreement, Goal, Note, Operation, TeammateCommunicator, nearer_half};

use super::pair::Pair;
use super::{intelligence, offers, rescue};
use crate::{Params, Plan};
use generals_planning::Briefing;

pub(crate) const NAME: &str = "team";
/// The ally that leads looks for an operation once in this many turns.
const OFFER_PERIOD: u32 = 2;
/// An operation that is further off than this is not taken on.
const LONGEST_NOTICE: u32 = 2 * growth::ROUND;
/// The turns by which a strike may be late, whatever army is left for it.
const GRACE_TURNS: u32 = 2;

/// Talks to one ally, the first that is alive, and keeps what has been agreed with it.
#[derive(Clone, Debug)]
pub(crate) struct AllyChannel {
    rules: Rules,
    chat: TeammateCommunicator,
    deal: Option<(Seat, Agreement)>,
    errand: Option<(Tile, u32)>,
    /// What to tell the ally this turn, if it is still in the game.
    notes: Option<Vec<Note>>,
    /// Where to call a silent ally this turn.
    ping: Option<Tile>,
    was_in_need: bool,
}

impl AllyChannel {
    /// `None` if the bot has no ally.
    pub(crate) fn new(game: &GameInfo) -> Option<Self> {
        let has_ally = game.teams.seats().any(|seat| seat != game.seat && game.teams.together(seat, game.seat));
        has_ally.then(|| Self {
            rules: game.rules,
            chat: TeammateCommunicator::new(game),
            deal: None,
            errand: None,
            notes: None,
            ping: None,
            was_in_need: false,
        })
    }

    /// Hears what the ally has sent by `turn`.
    pub(crate) fn listen(&mut self, turn: u32, inbox: &[Signal]) {
        self.chat.listen(turn, inbox);
        (self.notes, self.ping) = (None, None);
    }

    /// Works out what the team asks of the bot, and what to tell the ally.
    pub(crate) fn confer(
        &mut self,
        observation: &Observation,
        belief: &Belief,
        params: &Params,
        under_way: Option<&Plan>,
        budget: &mut Budget,
    ) -> Briefing {
        let is_ally = |seat: Seat| observation.board.side_of(Some(seat)) == Side::Ally;
        let mut allies = observation.scores.entries().filter(|&(seat, score)| is_ally(seat) && !score.eliminated);
        let Some((ally, _)) = allies.next() else { return Briefing::default() };
        let rules = self.rules;
        let pair = Pair { belief, rules: &rules, params, seat: observation.seat(), ally };
        let talks = self.chat.heard_from(ally).is_some();
        let heard = self.chat.heard_from(ally).unwrap_or_default().to_vec();

        let need = rescue::call_of(pair.seat, pair, budget);
        let is_new_need = !std::mem::replace(&mut self.was_in_need, need.is_some());
        self.ping = need.as_ref().filter(|_| is_new_need && !talks).map(|need| need.general);
        let is_free = need.is_none() && under_way.is_none_or(|plan| !plan.priority.is_urgent());
        let agreement = self.negotiate(pair, talks.then_some(&heard), is_free, budget);
        let (operation, offer) = (agreement.agreed(), agreement.note());
        let claim = (pair.turn() < growth::ROUND).then(|| nearer_half(belief.board(), pair.seat, ally));
        self.errand = self.errand(pair).filter(|_| !talks);

        let briefing = Briefing {
            operation,
            errand: self.errand,
            call: rescue::call_of(ally, pair, budget).or_else(|| heard.iter().find_map(rescue::call_in)),
            claimed: claim.map(|ours| left_to_ally(&ours, &heard, pair)).unwrap_or_default(),
            generals: intelligence::generals(&heard, belief),
            sightings: intelligence::sightings(&heard, pair),
        };
        let notes = [need.as_ref().map(rescue::note_of), offer, claim.map(|tiles| Note::Claim(Box::new(tiles)))];
        self.notes = Some(notes.into_iter().flatten().chain(intelligence::report(pair)).collect());
        briefing
    }

    /// Sends what is due, and puts it in words in the explanation.
    pub(crate) fn speak(&mut self, turn: &mut Turn<'_>) {
        let Some(notes) = &self.notes else { return };
        if let Some(line) = self.chat.say(turn.observation().turn(), notes) {
            turn.tell_team(line);
        }
        if let Some(tile) = self.ping {
            turn.ping(tile);
        }
        if let Some(explanation) = turn.explanation() {
            for note in notes {
                explanation.note(format!("to its ally: {note}"));
            }
        }
    }

    /// Only the lower seat makes offers, but either takes one.
    fn negotiate(&mut self, pair: Pair<'_>, heard: Option<&[Note]>, is_free: bool, budget: &mut Budget) -> &Agreement {
        self.deal.take_if(|(ally, _)| *ally != pair.ally);
        let (_, agreement) = self.deal.get_or_insert_with(|| (pair.ally, Agreement::new(pair.seat, pair.ally)));
        let (now, is_open) = (pair.turn(), |operation: &Operation| is_open(*operation, pair));
        agreement.update(now, heard.unwrap_or_default(), |operation| is_free && is_open(operation));
        if !agreement.operation().as_ref().is_some_and(is_open) {
            agreement.withdraw();
            let leads = heard.is_some() && pair.seat < pair.ally && is_free && now.is_multiple_of(OFFER_PERIOD);
            if let Some(operation) = leads.then(|| offers::best(pair, budget)).flatten() {
                agreement.offer(now, operation);
            }
        }
        agreement
    }

    /// The ally's last ping, with time to gather and walk there, until that has passed.
    fn errand(&self, pair: Pair<'_>) -> Option<(Tile, u32)> {
        let board = pair.board();
        let new = self.chat.ping().and_then(|tile| {
            let walk = Distances::new(board.size(), &board.land(pair.seat), &board.passable()).to(tile)?;
            Some((tile, pair.turn() + walk + pair.params.ping_turns as u32))
        });
        new.or(self.errand).filter(|&(_, deadline)| pair.turn() < deadline)
    }
}

/// Whether `operation` is a strike straight at a general, and can still land. The bot joins no other.
fn is_open(operation: Operation, pair: Pair<'_>) -> bool {
    let Goal::General(seat) = operation.goal else { return false };
    let Some(opponent) = pair.belief.opponents().find(|opponent| opponent.seat() == seat) else { return false };
    let (board, now) = (pair.board(), pair.turn());
    let (notice, late) = (operation.turn.saturating_sub(now), now.saturating_sub(operation.turn));
    let can_kill = pair.largest_stack().is_some_and(|stack| board.army(stack) > opponent.garrison());
    let is_in_time = late <= GRACE_TURNS || can_kill && late as f32 <= pair.params.charge_turns;
    board.is_enemy(operation.tile) && notice <= LONGEST_NOTICE && is_in_time
}

/// The ally's claim, or its half if it has made none. Land that both claim is the lower seat's.
fn left_to_ally(ours: &TileSet, heard: &[Note], pair: Pair<'_>) -> TileSet {
    match heard.iter().find_map(|note| if let Note::Claim(tiles) = note { Some(**tiles) } else { None }) {
        Some(theirs) if pair.seat < pair.ally => theirs - *ours,
        Some(theirs) => theirs,
        None => nearer_half(pair.belief.board(), pair.ally, pair.seat),
    }
}
