//! What results files and replays say about how players play and lose.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

use generals_arena::conduct::Conduct;
use generals_arena::results::GameRecord;
use generals_arena::{Entrant, Settings, Standings, Thinking};
use generals_files::FileError;
use generals_replay::Replay;

use crate::Profile;

/// The sum of any number of results files and replays, with no game counted twice.
#[derive(Clone, Debug, Default)]
pub struct Report {
    contests: Vec<Merged>,
    profiles: BTreeMap<String, Profile>,
    /// The different players of each name, in the order in which they were met.
    namesakes: HashMap<String, Vec<Entrant>>,
    /// The players by seat and the fingerprint of every game, by which a replay is known to be counted.
    seen: HashSet<(Vec<String>, u32)>,
    games: u64,
    repeats: u64,
    pub(crate) left_out: Vec<FileError>,
    pub(crate) warnings: Vec<FileError>,
}

#[derive(Clone, Debug)]
struct Merged {
    /// As they are stored. In the standings, players of one name are told apart.
    settings: Settings,
    standings: Standings,
    /// By the number of the game.
    fingerprints: HashMap<u64, u32>,
}

impl Report {
    /// The standings of each contest in the results. Games with equal settings are of one contest.
    pub fn contests(&self) -> impl Iterator<Item = &Standings> {
        self.contests.iter().map(|contest| &contest.standings)
    }

    /// Each player's profile, by name. A second player of one name, with other files or parameters, is `NAME (2)`.
    pub fn profiles(&self) -> &BTreeMap<String, Profile> {
        &self.profiles
    }

    /// The games counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How many times a game was met again, and left out.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    pub(crate) fn add_record(&mut self, settings: &Settings, record: &GameRecord) {
        let known = self.contests.iter().position(|contest| contest.settings == *settings);
        let index = known.unwrap_or_else(|| {
            let mut labelled = settings.clone();
            labelled.players.iter_mut().for_each(|player| player.name = self.label(player));
            let standings = Standings::new(labelled);
            self.contests.push(Merged { settings: settings.clone(), standings, fingerprints: HashMap::new() });
            self.contests.len() - 1
        });
        let contest = &mut self.contests[index];
        if let Some(&counted) = contest.fingerprints.get(&record.game) {
            if counted != record.fingerprint {
                tracing::warn!("game {} was played twice, and went differently; the first is counted", record.game);
            }
            self.repeats += 1;
            return;
        }
        contest.fingerprints.insert(record.game, record.fingerprint);
        contest.standings.add(record);
        self.games += 1;

        let names = record.seats.map(|seat| settings.players[seat.player].name.clone());
        for (seat, played) in record.seats.entries() {
            let label = &contest.standings.settings().players[played.player].name;
            let profile = self.profiles.entry(label.clone()).or_default();
            profile.add(&played.conduct, seat, record.replay.as_deref(), Some(record.seed));
            profile.thinking.add(played.thinking);
        }
        self.seen.insert((names.values().to_vec(), record.fingerprint));
    }

    fn label(&mut self, player: &Entrant) -> String {
        let namesakes = self.namesakes.entry(player.name.clone()).or_default();
        let index = namesakes.iter().position(|known| known == player).unwrap_or_else(|| {
            namesakes.push(player.clone());
            namesakes.len() - 1
        });
        if index == 0 { player.name.clone() } else { format!("{} ({})", player.name, index + 1) }
    }

    pub(crate) fn add_replay(&mut self, replay: &Replay, path: &Path) {
        if !self.seen.insert((replay.players().values().to_vec(), replay.fingerprint())) {
            self.repeats += 1;
            return;
        }
        self.games += 1;
        for (seat, conduct) in Conduct::of(replay).entries() {
            let profile = self.profiles.entry(replay.players()[seat].clone()).or_default();
            profile.add(conduct, seat, Some(path), replay.seed());
            let explanations = replay.steps().iter().filter_map(|step| step.explanation(seat));
            for timed in explanations.filter(|explanation| !explanation.phases.is_empty()) {
                let micros = timed.phases.iter().map(|phase| phase.micros).fold(0, u64::saturating_add);
                profile.thinking.add(Thinking::of_move(Duration::from_micros(micros)));
            }
        }
    }
}
