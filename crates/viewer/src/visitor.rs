//! A guest that connects: a remote bot, or a person's page.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use generals_game::{Game, Observation, Reply};
use generals_map::Seat;
use generals_softmax::RemoteSeat;
use serde::{Deserialize, Serialize};

use crate::news::{Conclusion, News, is_team_out};

/// A person who is gone for no longer than this is only reloading the page.
pub(crate) const TIME_TO_RELOAD: Duration = Duration::from_secs(10);

pub(crate) struct Visitor {
    pub(crate) seat: Seat,
    pub(crate) connection: RemoteSeat,
    pub(crate) link: String,
    person: Option<Person>,
}

struct Person {
    wishes: Arc<Wishes>,
    shown_at: Instant,
    connected_at: Instant,
}

/// What a person has asked for. The connection's thread sets them.
#[derive(Default)]
struct Wishes {
    resign: AtomicBool,
    skip: AtomicBool,
}

/// What a page may send besides the league's messages.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum FromPage {
    Resign,
    Skip,
}

/// What a page is sent besides the league's messages.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum ToPage<'a> {
    News(&'a News),
    Conclusion(&'a Conclusion<'a>),
}

impl Visitor {
    pub(crate) fn bot(seat: Seat, connection: RemoteSeat) -> Self {
        Self { seat, link: connection.url(), connection, person: None }
    }

    /// The person who opens the page at `link`.
    pub(crate) fn person(seat: Seat, mut connection: RemoteSeat, link: String) -> Self {
        let wishes = Arc::new(Wishes::default());
        let shared = Arc::clone(&wishes);
        connection.intercept(move |text| {
            let flag = serde_json::from_str(text).map(|wish| match wish {
                FromPage::Resign => &shared.resign,
                FromPage::Skip => &shared.skip,
            });
            flag.map(|flag| flag.store(true, Ordering::Relaxed)).is_ok()
        });
        connection.hold_for(TIME_TO_RELOAD);
        let now = Instant::now();
        Self { seat, connection, link, person: Some(Person { wishes, shown_at: now, connected_at: now }) }
    }

    /// Whether this is a person who plays, or who is out and watches.
    pub(crate) fn needs_pace(&mut self, game: &Game) -> bool {
        let Some(person) = &mut self.person else { return false };
        if self.connection.wait_for_player(Duration::ZERO) {
            person.connected_at = Instant::now();
        }
        let watches = person.connected_at.elapsed() < TIME_TO_RELOAD && !person.wishes.skip.load(Ordering::Relaxed);
        game.is_alive(self.seat) || watches
    }

    /// Shows the turn. A person has the `pace` on top of the `deadline`.
    pub(crate) fn ask(&mut self, game: &Game, news: &News, deadline: Option<Duration>, pace: Duration) {
        let is_paced = self.needs_pace(game);
        let Some(person) = &mut self.person else { return self.connection.ask(&game.observe(self.seat), deadline) };
        // A game at full speed would flood the page, which is shown only some of its turns.
        if is_paced || person.shown_at.elapsed() >= pace {
            person.shown_at = Instant::now();
            self.tell(&ToPage::News(news));
            self.connection.ask(&persons_view(game, self.seat), deadline.map(|deadline| deadline.saturating_add(pace)));
        }
    }

    pub(crate) fn reply(&mut self) -> Reply {
        let reply = self.connection.reply();
        let resigns = self.person.as_ref().is_some_and(|person| person.wishes.resign.load(Ordering::Relaxed));
        if resigns { Reply::Quit } else { reply }
    }

    pub(crate) fn finish(&mut self, game: &Game, conclusion: &Conclusion<'_>) {
        if self.person.is_some() {
            self.tell(&ToPage::Conclusion(conclusion));
        }
        self.connection.finish(game);
    }

    fn tell(&mut self, message: &ToPage<'_>) {
        self.connection.tell(&serde_json::to_string(message).expect("the message has only string keys"));
    }
}

/// Release 0.3 leaves a fallen seat in the fog, where there is nothing to watch.
fn persons_view(game: &Game, seat: Seat) -> Observation {
    let mut observation = game.observe(seat);
    if is_team_out(seat, game.board().teams(), game.scores()) {
        observation.board.clone_from(game.board());
        observation.board.set_viewer(seat);
    }
    observation
}
