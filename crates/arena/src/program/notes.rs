//! An outside bot's text, as the explanation of a turn.

use std::mem;

use generals_game::text::printable;
use generals_game::{Explanation, GameInfo};
use generals_softmax::EXPLANATION_PREFIX;

use super::stderr::GAME_BYTES;

const LINES_IN_A_TURN: usize = 100;
const LETTERS_IN_A_LINE: usize = 1000;

/// What a bot has written to its standard error since its last reply.
#[derive(Default)]
pub(super) struct TurnNotes {
    /// The last explanation that it sent, in JSON.
    sent: Option<String>,
    lines: Vec<String>,
    left_out: usize,
    /// The bytes that the game's replay has been given.
    spent: usize,
}

impl TurnNotes {
    pub(super) fn add(&mut self, line: &str) {
        let line = line.trim_end();
        match line.strip_prefix(EXPLANATION_PREFIX) {
            _ if line.is_empty() => {}
            Some(json) if self.spent < GAME_BYTES => self.sent = Some(json.to_owned()),
            None if self.spent < GAME_BYTES && self.lines.len() < LINES_IN_A_TURN => {
                self.lines.push(printable(format_args!("{line:.LETTERS_IN_A_LINE$}")));
            }
            _ => self.left_out += 1,
        }
    }

    /// The explanation that was sent, with the other lines as notes, and a note in place of one that is not sound.
    pub(super) fn take(&mut self, game: &GameInfo) -> Explanation {
        self.spent += self.sent.iter().chain(&self.lines).map(String::len).sum::<usize>();
        let sent = self.sent.take().map_or_else(|| Ok(Explanation::default()), |json| read(&json, game));
        let mut explanation = sent.unwrap_or_else(|fault| {
            self.lines.push(format!("Its explanation was left out: {fault}."));
            Explanation::default()
        });
        explanation.notes.append(&mut self.lines);
        match mem::take(&mut self.left_out) {
            0 => {}
            count => explanation.note(format!("Lines past the limit were left out: {count}.")),
        }
        explanation
    }
}

/// An explanation that a replay can hold and the viewer can draw.
fn read(json: &str, game: &GameInfo) -> Result<Explanation, String> {
    let mut sent: Explanation = serde_json::from_str(json).map_err(|error| printable(format_args!("{error:.200}")))?;
    if let Some(layer) = sent.layers.iter().find(|layer| layer.values.size() != game.size) {
        return Err(format!("the layer {:?} is not of the board's size", layer.name));
    }
    let ends = sent.arrows.iter().flat_map(|arrows| &arrows.steps).flat_map(|&(tail, head)| [tail, head]);
    if let Some(tile) = ends.chain(sent.generals.iter().map(|guess| guess.tile)).find(|&tile| !game.size.contains(tile))
    {
        return Err(format!("{tile} is off the board"));
    }
    // Over stdio all opponents are one, whose seat may be the bot's own real one.
    sent.generals.retain(|guess| guess.seat != game.seat && game.teams.contains(guess.seat));
    Ok(sent)
}
