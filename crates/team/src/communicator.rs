use generals_game::{GameInfo, Signal};
use generals_map::{Seat, SeatMap, Tile};

use crate::{Message, Note};

/// News is sent on this many turns in a row, and after that once in this many.
const REPEAT_TURNS: u32 = 4;
/// What an ally said stands for this long.
const MEMORY_TURNS: u32 = 32;
/// A host may hand over a line before the observation that it answers.
const CLOCK_SLACK: u32 = 2;

/// One player's end of the team chat.
///
/// Every line holds all that its sender has to say, and only the newest counts. So a lost line is made good by the
/// next, and a late or repeated one changes nothing. Only an ally's lines in the team's room are read. An ally that
/// never answers, such as a person, is greeted less and less often: 12 times in 2,000 turns.
#[derive(Clone, Debug)]
pub struct TeammateCommunicator {
    game: GameInfo,
    now: u32,
    newest: SeatMap<Option<Message>>,
    ping: Option<Tile>,
    said: Vec<Note>,
    /// The turns on which we first spoke, last had news, and last spoke.
    first_turn: Option<u32>,
    news_turn: u32,
    last_turn: Option<u32>,
}

impl TeammateCommunicator {
    /// The end of the agent in `game`, before anything is said.
    pub fn new(game: &GameInfo) -> Self {
        let newest = SeatMap::filled(&game.teams, None);
        Self {
            game: *game,
            now: 0,
            newest,
            ping: None,
            said: Vec::new(),
            first_turn: None,
            news_turn: 0,
            last_turn: None,
        }
    }

    /// Takes in the [inbox](generals_game::Turn::inbox) of `turn`. Call it on every turn, even with an empty one.
    pub fn listen(&mut self, turn: u32, inbox: &[Signal]) {
        (self.now, self.ping) = (turn, None);
        let game = self.game;
        for signal in inbox.iter().filter(|signal| is_ally(&game, signal.sender())) {
            match *signal {
                Signal::Chat { from, ref text, team_only: true } => self.read(from, text),
                Signal::Ping { tile, .. } if game.size.contains(tile) => self.ping = Some(tile),
                _ => {}
            }
        }
    }

    /// What `ally` last said, unless it has been silent for 32 turns or has never spoken our language.
    ///
    /// Every tile that the notes name is on the board, and every seat is in the game.
    pub fn heard_from(&self, ally: Seat) -> Option<&[Note]> {
        let message = self.newest.get(ally)?.as_ref()?;
        (self.now.saturating_sub(message.turn) <= MEMORY_TURNS).then_some(&message.notes)
    }

    /// The last tile that an ally pinged in the newest inbox.
    pub fn ping(&self) -> Option<Tile> {
        self.ping
    }

    /// The line to [send](generals_game::Turn::tell_team) on `turn` so that allies know `notes`, if one is due.
    ///
    /// There is at most one a turn. Put the most urgent note first: those that do not fit are left out, as are
    /// those with a tile off the board.
    pub fn say(&mut self, turn: u32, notes: &[Note]) -> Option<String> {
        if self.said != notes {
            notes.clone_into(&mut self.said);
            self.news_turn = turn;
        }
        self.first_turn.get_or_insert(turn);
        if !self.is_due(turn) {
            return None;
        }
        self.last_turn = Some(turn);
        let mut message = Message::new(turn, Vec::new());
        for note in notes {
            message.notes.push(note.clone());
            if message.encode(self.game.size).is_err() {
                message.notes.pop();
            }
        }
        message.encode(self.game.size).ok()
    }

    fn read(&mut self, from: Seat, line: &str) {
        let Ok(mut message) = Message::decode(line, self.game.size) else { return };
        message.notes.retain(|note| note.fits(&self.game.teams));
        // A line from the future would shut out every true one until then.
        let is_possible = message.turn <= self.now.saturating_add(CLOCK_SLACK);
        if is_possible && self.newest[from].as_ref().is_none_or(|known| known.turn < message.turn) {
            if self.heard_from(from).is_none() {
                self.news_turn = self.now;
            }
            self.newest[from] = Some(message);
        }
    }

    fn is_due(&self, turn: u32) -> bool {
        let mut allies = self.game.teams.seats().filter(|&seat| is_ally(&self.game, seat)).peekable();
        let (Some(first), Some(last)) = (self.first_turn, self.last_turn) else { return allies.peek().is_some() };
        let pause = if !allies.any(|ally| self.heard_from(ally).is_some()) {
            last.saturating_sub(first).max(1)
        } else if turn.saturating_sub(self.news_turn) < REPEAT_TURNS {
            1
        } else {
            REPEAT_TURNS
        };
        turn.saturating_sub(last) >= pause
    }
}

fn is_ally(game: &GameInfo, seat: Seat) -> bool {
    seat != game.seat && game.teams.contains(seat) && game.teams.together(seat, game.seat)
}
