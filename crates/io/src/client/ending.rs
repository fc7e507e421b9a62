use std::fmt;

/// How a game went for the client.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The result.
    pub verdict: Verdict,
    /// The last turn seen. The site's pages show half of this number.
    pub turn: u32,
    /// The id of the replay.
    pub replay_id: Option<String>,
}

/// The result of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The client's team won, even if the client itself fell first.
    Won,
    /// The client's whole team is out.
    Lost,
    /// The game ended with no winner.
    Drawn,
    /// The client left a game that it cannot play, for this reason.
    Declined(String),
    /// The connection or the server failed, in this way. No game can be resumed.
    Aborted(String),
}

impl Verdict {
    /// Whether the game was played to a result.
    pub fn is_played_out(&self) -> bool {
        matches!(self, Self::Won | Self::Lost | Self::Drawn)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = self.turn;
        match &self.verdict {
            Verdict::Won => write!(f, "won on turn {turn}"),
            Verdict::Lost => write!(f, "lost on turn {turn}"),
            Verdict::Drawn => write!(f, "drawn on turn {turn}"),
            Verdict::Declined(reason) => write!(f, "declined, as {reason}"),
            Verdict::Aborted(cause) => write!(f, "aborted on turn {turn}: {cause}"),
        }?;
        self.replay_id.as_ref().map_or(Ok(()), |id| write!(f, " (replay {id})"))
    }
}
