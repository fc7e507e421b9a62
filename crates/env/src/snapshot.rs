use generals_game::{Action, Reply};
use serde::{Deserialize, Serialize};

use crate::EnvError;
use crate::seeds::Sequence;

const VERSION: u32 = 1;

/// Where the games of a [`VecEnv`](crate::VecEnv) stand: the seed of each, and all that was played in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    version: u32,
    games: Vec<Option<Progress>>,
}

/// How far one game has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) sequence: Sequence,
    /// Every seat's, turn by turn. A seat that quit has none.
    actions: Vec<Option<Action>>,
}

impl Snapshot {
    pub(crate) fn new(games: Vec<Option<Progress>>) -> Self {
        Self { version: VERSION, games }
    }

    pub(crate) fn games(&self, expected: usize) -> Result<&[Option<Progress>], EnvError> {
        let fault = match (self.version, self.games.len()) {
            (VERSION, found) if found == expected => return Ok(&self.games),
            (VERSION, found) => format!("there are {found} of them, not {expected}"),
            (version, _) => format!("they are of version {version}, and the newest known is {VERSION}"),
        };
        Err(EnvError::Snapshot(fault))
    }
}

impl Progress {
    pub(crate) fn new(sequence: Sequence) -> Self {
        Self { sequence, actions: Vec::new() }
    }

    pub(crate) fn record(&mut self, replies: &[Reply]) {
        self.actions.extend(replies.iter().map(|&reply| (reply != Reply::Quit).then(|| reply.action())));
    }

    pub(crate) fn turns(&self, seat_count: usize) -> impl Iterator<Item = Vec<Reply>> {
        let reply = |action: &Option<Action>| action.map_or(Reply::Quit, Reply::Action);
        self.actions.chunks_exact(seat_count).map(move |turn| turn.iter().map(reply).collect())
    }
}
