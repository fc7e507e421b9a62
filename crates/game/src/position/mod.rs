//! Text positions with all that is needed to play on from them.

mod preset;

use std::fmt;
use std::str::FromStr;

use generals_map::{Board, GameHeader, PositionError, Seat, SeatMap};

use self::preset::Preset;
use crate::engine::SURRENDER_TURNS;
use crate::{Game, Release, Rules, Score, Variant};

/// A board with its rules, surrenders and kills. It parses from a text position and prints as one.
///
/// ```
/// use generals_game::Position;
///
/// let position: Position = "rules: castles\naG1 a50 . bG1".parse()?;
/// assert!(position.game().rules().building);
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The board.
    pub board: Board,
    /// The rules, if the text names them.
    pub rules: Option<Rules>,
    /// The scoreboard. One that is read from a text counts only what the board shows.
    pub scores: SeatMap<Score>,
}

impl Position {
    /// Where a game under `rules` stands.
    pub fn new(board: Board, rules: Rules, scores: SeatMap<Score>) -> Self {
        Self { board, rules: Some(rules), scores }
    }

    /// The game from here on, under the position's rules, or else those of its [`variant`](Self::variant).
    pub fn game(&self) -> Game {
        let of_variant = || self.variant().map_or_else(Rules::generals_io, |variant| variant.rules(Release::default()));
        Game::resume(self.rules.unwrap_or_else(of_variant), self.board.clone(), &self.scores)
    }

    /// The variant that the rules are of, or else the one that the seats and teams fit, if any does.
    pub fn variant(&self) -> Option<Variant> {
        let teams = self.board.teams();
        match (self.preset(), teams.seat_count()) {
            (Some(Preset::League(variant, _)), _) => Some(variant),
            (_, 2) => Some(Variant::Competition),
            (_, 4) if teams.has_allies() => Some(Variant::TwoVsTwo),
            (_, seat_count) => Variant::ffa(seat_count),
        }
    }

    /// The lines that this has beyond its board's, each with its line break.
    ///
    /// A turn cap is among them only if it is above the usual one, so that a game which was cut short can go on.
    pub fn headers(&self) -> String {
        let mut lines = Vec::new();
        if let Some(rules) = self.rules {
            let preset = self.preset();
            lines.push(
                preset.map_or_else(|| "# The game's own rules have no name.".to_owned(), |it| format!("rules: {it}")),
            );
            let usual = preset.and_then(|preset| preset.rules(self.board.teams().seat_count())).unwrap_or_default();
            lines.extend((rules.max_turns > usual.max_turns).then(|| format!("max-turns: {}", rules.max_turns)));
        }
        let standing = |(seat, score): (Seat, &Score)| {
            (score.eliminated && score.land > 0)
                .then(|| format!("{seat} {}", score.neutral_in.unwrap_or(SURRENDER_TURNS)))
        };
        let surrendered: Vec<String> = self.scores.entries().filter_map(standing).collect();
        lines.extend((!surrendered.is_empty()).then(|| format!("surrendered: {}", surrendered.join(", "))));
        let killers: Vec<String> =
            self.scores.entries().filter(|(_, it)| it.has_kill).map(|(seat, _)| seat.to_string()).collect();
        lines.extend((!killers.is_empty()).then(|| format!("kills: {}", killers.join(" "))));
        lines.into_iter().map(|line| line + "\n").collect()
    }

    fn preset(&self) -> Option<Preset> {
        Preset::of(&self.rules?, self.board.teams().seat_count())
    }

    fn read_rules(&mut self, header: GameHeader<'_>) -> Result<(), PositionError> {
        let preset = Preset::named(header.value);
        let preset =
            preset.ok_or_else(|| header.refuse("a variant and a release, as in `castles 0.7`, or `generals.io`"))?;
        let rules = preset.rules(self.board.teams().seat_count());
        self.rules = Some(rules.ok_or_else(|| header.refuse("the name of rules for this number of seats"))?);
        Ok(())
    }

    fn read_cap(&mut self, header: GameHeader<'_>) -> Result<(), PositionError> {
        let cap = header.value.parse().map_err(|_| header.refuse("a whole number"))?;
        self.rules = Some(self.game().rules().with_max_turns(cap));
        Ok(())
    }

    fn read_surrenders(&mut self, header: GameHeader<'_>) -> Result<(), PositionError> {
        let wrong = || {
            header.refuse("a list of seats in the game, each with the turns that its land stands, as in `b 37, d 2`")
        };
        let mut words = words(header.value);
        while let Some(seat) = words.next() {
            let turns = words.next().and_then(|turns| turns.parse().ok()).ok_or_else(wrong)?;
            let score = self.score_of(seat).ok_or_else(wrong)?;
            (score.eliminated, score.neutral_in) = (true, Some(turns));
        }
        Ok(())
    }

    fn read_kills(&mut self, header: GameHeader<'_>) -> Result<(), PositionError> {
        for seat in words(header.value) {
            self.score_of(seat).ok_or_else(|| header.refuse("a list of seats in the game"))?.has_kill = true;
        }
        Ok(())
    }

    fn score_of(&mut self, letter: &str) -> Option<&mut Score> {
        self.scores.get_mut(letter.parse().ok().and_then(Seat::from_letter)?)
    }
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty())
}

/// Reads a [`Board`], and these headers too.
///
/// | Header | Default |
/// |---|---|
/// | `rules: castles 0.7`, `rules: generals.io` | None |
/// | `max-turns: 3000` | The cap of the rules |
/// | `surrendered: b 37, d 2`: seats that are out, with the turns that their land still stands | None |
/// | `kills: a c`: seats with a kill | None |
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let (board, mut headers) = Board::parse_in_game(text)?;
        let mut position = Self { scores: Score::tally(&board), board, rules: None };
        // The cap changes the rules, wherever it stands.
        headers.sort_by_key(|header| header.name != "rules");
        for header in headers {
            match header.name {
                "rules" => position.read_rules(header)?,
                "max-turns" => position.read_cap(header)?,
                "surrendered" => position.read_surrenders(header)?,
                _ => position.read_kills(header)?,
            }
        }
        Ok(position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board.to_string();
        let header_count = board.lines().count() - self.board.size().height();
        let (headers, grid) = board.split_at(board.split_inclusive('\n').take(header_count).map(str::len).sum());
        write!(f, "{headers}{}{grid}", self.headers())
    }
}
