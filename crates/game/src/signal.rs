use generals_map::{Seat, Teams, Tile};

/// The longest chat line that generals.io carries, in UTF-16 units.
pub const CHAT_LIMIT: usize = 250;

/// Something that another player said or pointed at. Only the sender's seat is vouched for by the host.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signal {
    /// A line of chat.
    Chat {
        /// Who wrote it.
        from: Seat,
        /// What they wrote.
        text: String,
        /// Whether it was said in the team's room, out of the opponents' hearing.
        team_only: bool,
    },
    /// A tile highlighted for the sender's allies.
    Ping {
        /// Who pointed.
        from: Seat,
        /// Where.
        tile: Tile,
    },
}

impl Signal {
    /// A line in the team's room, cut to [`CHAT_LIMIT`] as the server would.
    pub fn team_chat(from: Seat, text: &str) -> Self {
        let mut units = 0;
        let fits = |letter: &char| {
            units += letter.len_utf16();
            units <= CHAT_LIMIT
        };
        Self::Chat { from, text: text.chars().take_while(fits).collect(), team_only: true }
    }

    /// The seat that sent it.
    pub fn sender(&self) -> Seat {
        match *self {
            Self::Chat { from, .. } | Self::Ping { from, .. } => from,
        }
    }

    /// Whether it belongs in the inbox of `seat`: it is another seat's, and public or an ally's.
    pub fn reaches(&self, seat: Seat, teams: &Teams) -> bool {
        let is_public = matches!(self, Self::Chat { team_only: false, .. });
        self.sender() != seat && (is_public || teams.together(self.sender(), seat))
    }
}
