use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use generals_map::Seat;
use generals_replay::Ending;
use generals_stats::{Estimate, Ratings, SetScores};
use serde::Serialize;

use super::{GameRecord, Meeting, Settings};
use crate::{Cause, Fault, Thinking};

/// In a field, the points for each unit of league score. Every place among up to nine seats is a whole number of them.
const POINTS_PER_LEAGUE_SCORE: usize = 840;

/// What a contest's games add up to. It keeps eight bytes of each set, to know a repeat.
#[derive(Clone, Debug)]
pub struct Standings {
    settings: Settings,
    games: u64,
    turns: u64,
    fingerprint: u32,
    totals: Vec<Totals>,
    ratings: Ratings,
    /// The first player's, in the sets that are complete.
    set_scores: Option<SetScores>,
    open_sets: BTreeMap<u64, OpenSet>,
    /// The identity of each set that is complete.
    known_sets: HashSet<u64>,
    repeated_games: u64,
}

/// One player's results. A player with several sides in a game counts it once for each.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// The games that it won.
    pub wins: u64,
    /// The games that nobody won.
    pub draws: u64,
    /// The games that another won.
    pub losses: u64,
    /// The games that it forfeited, surrendered or was removed from.
    pub forfeits: u64,
    /// Its faults, by cause.
    pub faults: BTreeMap<Cause, FaultTotal>,
    /// The time that it took.
    pub thinking: Thinking,
    places: u64,
    league_scores: f64,
    points: Points,
}

/// One player's faults of one cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FaultTotal {
    /// The games with such a fault.
    pub games: u64,
    /// How often it happened in all of them.
    pub count: u64,
    /// The number of the first of them.
    pub first_game: u64,
    /// The fault in that game.
    pub first: Fault,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Points {
    made: usize,
    most: usize,
}

#[derive(Clone, Debug, Default)]
struct OpenSet {
    games: u64,
    points: Points,
    /// The sum of its games' identities, which is the same in any order.
    identity: u64,
    /// For the ratings: a player, its opponent and its score.
    meetings: Vec<(usize, usize, f64)>,
}

impl Standings {
    /// The standings of a contest before its first game.
    pub fn new(settings: Settings) -> Self {
        let player_count = settings.players.len();
        Self {
            settings,
            games: 0,
            turns: 0,
            fingerprint: 0,
            totals: vec![Totals::default(); player_count],
            ratings: Ratings::new(player_count),
            set_scores: None,
            open_sets: BTreeMap::new(),
            known_sets: HashSet::new(),
            repeated_games: 0,
        }
    }

    pub(super) fn under(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// What was played.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The games counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Their total length.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// A number that is the same for two contests whose games went through the same boards.
    pub fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// Each player's results, in the order of the settings.
    pub fn totals(&self) -> &[Totals] {
        &self.totals
    }

    /// The meetings between the players in the complete sets, without [repeats](Self::repeated_games), and the ratings that follow from them.
    pub fn ratings(&self) -> &Ratings {
        &self.ratings
    }

    /// In a match, the first player's points in each complete set that is no [repeat](Self::repeated_games).
    pub fn set_scores(&self) -> SetScores {
        self.set_scores.clone().unwrap_or_else(|| SetScores::new(2 * self.settings.sides))
    }

    /// In a match, the first player's [score](Totals::score) over the complete sets, with its interval.
    ///
    /// In a field it is a half plus a quarter of the [lead](Self::league_lead), as it is when two players meet.
    pub fn score(&self) -> Estimate {
        self.set_scores().score()
    }

    /// In a field or a duel, the first player's mean league score less the second's, over the complete sets.
    pub fn league_lead(&self) -> Estimate {
        self.score().map(|score| 4.0 * score - 2.0)
    }

    /// The games that are left out of [`score`](Self::score), as their map has not been played from every side.
    pub fn unpaired_games(&self) -> u64 {
        self.open_sets.values().map(|set| set.games).sum()
    }

    /// The games that are left out of [`score`](Self::score) and the [`ratings`](Self::ratings), as their set repeats an
    /// earlier one board for board. Bots without chance play such games whenever a map comes round again.
    pub fn repeated_games(&self) -> u64 {
        self.repeated_games
    }

    /// Counts a game.
    ///
    /// # Panics
    ///
    /// If it is of a contest with more players than this one.
    pub fn add(&mut self, record: &GameRecord) {
        self.games += 1;
        self.turns += u64::from(record.result.turns);
        self.fingerprint = self.fingerprint.wrapping_add(record.fingerprint);
        // A player with several seats can have one fault in all of them, and that is still one game.
        let mut counted = BTreeSet::new();
        for seat in record.seats.values() {
            let totals = &mut self.totals[seat.player];
            totals.thinking.add(seat.thinking);
            for fault in &seat.faults {
                totals.add_fault(record.game, fault, counted.insert((seat.player, fault.cause)));
            }
        }

        let (meeting, set_size) = (self.settings.meeting, self.settings.meeting.set_size(self.settings.sides));
        let set = record.game / set_size;
        let mut open = self.open_sets.remove(&set).unwrap_or_default();
        let scores = &record.result.scores;
        for (seat, player) in record.sides() {
            let totals = &mut self.totals[player];
            totals.add_result(&record.result, seat);
            totals.forfeits += u64::from(record.is_forfeited_by(seat));
            if meeting == Meeting::Field && player < 2 {
                open.points.add(Points::for_league_score(if player == 0 { scores[seat] } else { -scores[seat] }));
            }
            for (other_seat, opponent) in record.sides().filter(|&(_, opponent)| opponent != player) {
                let made = Points::for_finishing(scores[seat].total_cmp(&scores[other_seat]));
                totals.points.add(made);
                if player == 0 && meeting != Meeting::Field {
                    open.points.add(made);
                }
                if player < opponent {
                    open.meetings.push((player, opponent, made.share()));
                }
            }
        }
        open.games += 1;
        open.identity = open.identity.wrapping_add(record.identity());
        if open.games < set_size {
            self.open_sets.insert(set, open);
        } else if self.known_sets.insert(open.identity) {
            self.add_evidence(record.map, open);
        } else {
            self.repeated_games += open.games;
        }
    }

    fn add_evidence(&mut self, map: u64, open: OpenSet) {
        for (player, opponent, score) in open.meetings {
            self.ratings.add(map, player, opponent, score);
        }
        if open.points.most > 0 {
            self.set_scores.get_or_insert_with(|| SetScores::new(open.points.most)).add(open.points.made);
        }
    }
}

impl Totals {
    /// The games that it played.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of its opponents that it finished ahead of by the league's scoring, with a tie as half.
    ///
    /// With two seats that is the share of wins, with a draw as half. Equal players make 0.5 with any number of seats.
    pub fn score(&self) -> f64 {
        self.points.share()
    }

    /// Its mean place, from 1.
    pub fn mean_placement(&self) -> f64 {
        self.places as f64 / self.games().max(1) as f64
    }

    /// Its mean score as the league counts it, from −1 to 1.
    pub fn league_score(&self) -> f64 {
        self.league_scores / self.games().max(1) as f64
    }

    fn add_result(&mut self, ending: &Ending, seat: Seat) {
        match ending.winner {
            None => self.draws += 1,
            Some(_) if ending.is_loss(seat) => self.losses += 1,
            Some(_) => self.wins += 1,
        }
        self.places += u64::from(ending.placements[seat]);
        self.league_scores += ending.scores[seat];
    }

    fn add_fault(&mut self, game: u64, fault: &Fault, is_first_in_game: bool) {
        let earliest = || FaultTotal { games: 0, count: 0, first_game: game, first: fault.clone() };
        let total = self.faults.entry(fault.cause).or_insert_with(earliest);
        if game < total.first_game {
            *total = FaultTotal { games: total.games, count: total.count, ..earliest() };
        }
        total.games += u64::from(is_first_in_game);
        total.count += u64::from(fault.count);
    }
}

impl Points {
    /// Two for finishing ahead of an opponent, and one for a tie.
    fn for_finishing(order: Ordering) -> Self {
        Self { made: usize::from(order.is_ge()) + usize::from(order.is_gt()), most: 2 }
    }

    fn for_league_score(score: f64) -> Self {
        let made = (1.0 + score.clamp(-1.0, 1.0)) * POINTS_PER_LEAGUE_SCORE as f64;
        Self { made: made.round() as usize, most: 2 * POINTS_PER_LEAGUE_SCORE }
    }

    fn add(&mut self, other: Self) {
        self.made += other.made;
        self.most += other.most;
    }

    fn share(self) -> f64 {
        if self.most == 0 { 0.5 } else { self.made as f64 / self.most as f64 }
    }
}
