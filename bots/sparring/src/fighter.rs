//! The agent behind every style that has a plan.

use generals_game::{Action, Agent, GameInfo, Observation, Turn};
use generals_map::{Move, Terrain, Tile, growth};
use rand_pcg::Pcg32;

use crate::chart::Chart;
use crate::profile::Profile;
use crate::tactics::{self, Threat};
use crate::{castles, expand, gather, scout};

/// Gathers for an attack grow by a move in this many turns, as the armies to beat do.
const TURNS_PER_GATHER_MOVE: u32 = 40;
/// No gather is longer than this.
const LONGEST_GATHER: u32 = 80;

pub(crate) struct Fighter {
    profile: Profile,
    random: Pcg32,
    building: bool,
    campaign: Option<(Chart, Agenda)>,
}

impl Fighter {
    pub(crate) fn new(profile: Profile, random: Pcg32) -> Self {
        Self { profile, random, building: false, campaign: None }
    }
}

impl Agent for Fighter {
    fn start(&mut self, game: &GameInfo) {
        (self.building, self.campaign) = (game.rules.building, None);
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let Self { profile, random, building, campaign } = self;
        let observation = turn.observation();
        campaign.take_if(|(chart, _)| chart.board.size() != observation.board.size());
        let (chart, agenda) = campaign.get_or_insert_with(|| (Chart::new(observation), Agenda::default()));
        chart.update(observation);

        if let Some(mv) = urgent_move(chart, profile) {
            return mv.into();
        }
        if observation.turn() < profile.first_move {
            return Action::Pass;
        }
        agenda.begin_round(chart, random);
        if agenda.is_idle() && !agenda.seek_castle(chart, profile, *building) {
            agenda.prepare_attack(chart, profile, observation, random);
        }
        (agenda.next_errand(chart))
            .or_else(|| agenda.march(chart, random).map(Action::Move))
            .unwrap_or_else(|| expand::step(chart, agenda.heading, random).into())
    }
}

/// A kill, or a defence if the enemy would be there first.
fn urgent_move(chart: &Chart, profile: &Profile) -> Option<Move> {
    let kill = tactics::kill(chart);
    let threat = Threat::nearest(chart, profile.guard_radius);
    let pressing = threat.filter(|threat| kill.is_none_or(|(_, steps)| threat.steps < steps));
    pressing.and_then(|threat| threat.answer(chart)).or(kill.map(|(mv, _)| mv))
}

/// What the bot is in the middle of, and what it has done this round.
#[derive(Default)]
struct Agenda {
    round: Option<u32>,
    sought_castle: bool,
    attacks: u32,
    /// Where the enemy is taken to be.
    heading: Option<Tile>,
    /// Actions decided on, last first.
    errands: Vec<Action>,
    /// The way ahead of the attacking stack, last first, ending with the tile that it stands on.
    route: Vec<Tile>,
}

impl Agenda {
    fn begin_round(&mut self, chart: &Chart, random: &mut Pcg32) {
        let round = Some(chart.board.turn() / growth::ROUND);
        if self.round != round {
            (self.round, self.sought_castle, self.attacks) = (round, false, 0);
            self.heading = chart.home().and_then(|home| scout::general(chart, home, random));
        }
    }

    fn is_idle(&self) -> bool {
        self.errands.is_empty() && self.route.is_empty()
    }

    fn seek_castle(&mut self, chart: &Chart, profile: &Profile, building: bool) -> bool {
        if chart.board.turn() >= profile.castles_from && !std::mem::replace(&mut self.sought_castle, true) {
            self.errands = castles::plan(chart, building).unwrap_or_default();
        }
        !self.errands.is_empty()
    }

    /// If an attack is due, gathers to the last tile of ours on the way to its target.
    fn prepare_attack(&mut self, chart: &Chart, profile: &Profile, seen: &Observation, random: &mut Pcg32) {
        let turn = seen.turn();
        let army = i128::from(seen.my_score().army);
        let far_ahead = seen.opponents().all(|(_, score)| 2 * army > 3 * i128::from(score.army));
        let due = turn >= profile.attacks_from || far_ahead && turn >= 2 * growth::ROUND;
        if !due || self.attacks >= profile.attacks_per_round {
            return;
        }
        self.attacks += 1;
        let Some(start) = chart.mine.iter().max_by_key(|&tile| chart.board.army(tile)) else { return };
        let flank = if profile.raids && !far_ahead { scout::flank(chart, start, random) } else { None };
        let target = flank.or_else(|| scout::general(chart, start, random));
        let Some(path) = target.and_then(|target| scout::route(chart, start, target)) else { return };
        let rally = path.tiles().iter().take_while(|&&tile| chart.mine.contains(tile)).count() - 1;
        let turns = (profile.gather_turns + turn / TURNS_PER_GATHER_MOVE).max(rally as u32).min(LONGEST_GATHER);
        self.errands = gather::plan(chart, path.tiles()[rally], turns).moves.into_iter().map(Action::Move).collect();
        self.route = path.tiles()[rally..].iter().rev().copied().collect();
    }

    /// The next errand that can still be run.
    fn next_errand(&mut self, chart: &Chart) -> Option<Action> {
        let is_possible = |action: &Action| action.as_move().is_none_or(|mv| is_sound(chart, mv));
        std::iter::from_fn(|| self.errands.pop()).find(is_possible)
    }

    /// Moves the attacking stack on, to a new target if it needs one. The attack ends when the stack is spent.
    fn march(&mut self, chart: &Chart, random: &mut Pcg32) -> Option<Move> {
        let (&target, &stack) = self.route.first().zip(self.route.last())?;
        let next = self.route.iter().rev().nth(1).copied();
        let blocked = next.is_none_or(|next| !chart.board[next].terrain().is_passable());
        let still_wanted = chart.board[target].terrain() == Terrain::Fog || chart.board.is_enemy(target);
        let general_found = chart.board[target].terrain() != Terrain::General && !chart.enemy_generals().is_empty();
        if blocked || !still_wanted || general_found && chart.board[target].terrain() == Terrain::Fog {
            let path = scout::general(chart, stack, random).and_then(|target| scout::route(chart, stack, target));
            self.route = path.map(|path| path.reversed().tiles().to_vec()).unwrap_or_default();
        }
        self.route.pop();
        let mv = self.route.last().and_then(|&next| Move::between(stack, next)).filter(|&mv| is_sound(chart, mv));
        if mv.is_none() {
            self.route.clear();
        }
        mv
    }
}

/// Whether `mv` can be made, and leaves us holding its destination.
fn is_sound(chart: &Chart, mv: Move) -> bool {
    chart.board.allows(chart.board.viewer(), mv) && chart.board.army(mv.from) > chart.board.toll(mv.to())
}
