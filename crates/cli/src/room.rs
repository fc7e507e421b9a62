//! The games on one local server: the first, and those that people start from its pages. None goes unsaved.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::UNIX_EPOCH;

use generals_arena::{ArenaError, Conditions};
use generals_files::{FileError, Output};
use generals_map::Seat;
use generals_viewer::{Guest, Host, Links, Page, PendingGame, Record};

use crate::output::{self, chat, printable};
use crate::signals;

#[derive(Clone)]
pub(crate) struct Room {
    host: Host,
    /// Where a game without a file of its own is saved.
    folder: PathBuf,
    files: Arc<Mutex<Vec<Arc<ReplayFile>>>>,
    notices: Sender<Vec<u8>>,
}

/// What the games that run on other threads have for the standard output.
pub(crate) struct Notices(Receiver<Vec<u8>>);

/// Where a replay goes: at the end of the game, or on a signal to stop, which may come at any moment.
pub(crate) struct ReplayFile {
    record: Record,
    claim: Mutex<Option<Output>>,
}

impl Room {
    pub(crate) fn open(host: Host, folder: &Path) -> io::Result<(Self, Notices)> {
        let (host, (notices, printed)) = (host.reading_chat_with(chat::in_words), mpsc::channel());
        let room = Self { host, folder: folder.to_owned(), files: Arc::default(), notices };
        let files = Arc::clone(&room.files);
        signals::before_stopping(move || lock(&files).iter().filter_map(|file| file.report()).for_each(output::note))?;
        Ok((room, Notices(printed)))
    }

    /// A table whose people may review their game, and play again with the next seed.
    pub(crate) fn table(&self, guests: &[Guest], conditions: &Conditions) -> Result<PendingGame, ArenaError> {
        let table = self.host.table(guests, conditions)?.with_coach(Arc::new(self.clone()));
        let (room, guests, mut next) = (self.clone(), guests.to_vec(), conditions.clone());
        next.seed = next.seed.wrapping_add(1);
        Ok(table.with_rematch(move || room.start(guests.clone(), next.clone())))
    }

    /// Serves `page`, and returns its link.
    pub(crate) fn show(&self, page: &Page<'_>) -> String {
        self.host.show(page, Arc::new(self.clone()))
    }

    /// Sees to it that the game at `table` is saved, in the file of `claim` or else in a new one.
    pub(crate) fn keep(&self, table: &PendingGame, claim: Option<Output>) -> Result<Arc<ReplayFile>, FileError> {
        let stem = format!("game-{}", UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        let claim = claim.map_or_else(|| Output::fresh(&self.folder, &stem, "json.gz"), Ok)?;
        let file = Arc::new(ReplayFile { record: table.record(), claim: Mutex::new(Some(claim)) });
        lock(&self.files).push(Arc::clone(&file));
        Ok(file)
    }

    /// Plays a game on a thread of its own. A table cannot leave the thread on which it is set up.
    pub(crate) fn start(&self, guests: Vec<Guest>, conditions: Conditions) -> Result<Links, String> {
        let (room, (answer, links)) = (self.clone(), mpsc::channel());
        let host = move || match room.set_up(&guests, &conditions) {
            Ok((table, file)) => {
                _ = answer.send(Ok(table.links()));
                table.play();
                _ = file.report().map(|report| room.notices.send(format!("{report}\n").into()));
            }
            Err(error) => _ = answer.send(Err(format!("{error:#}"))),
        };
        thread::Builder::new().spawn(host).map_err(|error| error.to_string())?;
        links.recv().map_err(|error| error.to_string())?
    }

    fn set_up(&self, guests: &[Guest], conditions: &Conditions) -> anyhow::Result<(PendingGame, Arc<ReplayFile>)> {
        let (table, mut seating) = (self.table(guests, conditions)?, Vec::new());
        let file = self.keep(&table, None)?;
        write_links(&mut seating, &table, guests, true)?;
        _ = self.notices.send(seating);
        Ok((table, file))
    }
}

impl Notices {
    /// Goes on for as long as the room is kept.
    pub(crate) fn print(self, out: &mut dyn Write) -> io::Result<()> {
        self.0.iter().try_for_each(|notice| out.write_all(&notice).and_then(|()| out.flush()))
    }
}

impl ReplayFile {
    /// Saves the turns played, gives up the file and says so. It does nothing a second time, or if there are no turns.
    pub(crate) fn save(&self) -> Result<Option<String>, FileError> {
        // Held to the end, so that a signal cannot stop the program in the middle of writing.
        let mut claim = lock(&self.claim);
        let replay = self.record.so_far();
        let Some(mut file) = claim.take().filter(|_| !replay.steps().is_empty()) else { return Ok(None) };
        replay.save_to(&mut file)?;
        Ok(Some(printable(format!("{} Saved {}", output::verdict(&replay), file.path().display()))))
    }

    /// As [`save`](Self::save), for a thread that cannot end the program with an error.
    fn report(&self) -> Option<String> {
        self.save().inspect_err(|error| output::note(format_args!("error: {error}"))).ok().flatten()
    }
}

pub(crate) fn write_links(
    out: &mut dyn Write,
    table: &PendingGame,
    guests: &[Guest],
    with_replay: bool,
) -> io::Result<()> {
    let row = |(seat, guest): (Seat, &Guest)| {
        format!("{seat}\t{}\t{}", printable(guest.name()), table.link(seat).unwrap_or("seated"))
    };
    let seats = (0..).map_while(Seat::new).zip(guests).map(row);
    output::table(out, seats.chain(with_replay.then(|| format!("-\treplay\t{}", table.replay_link()))))?;
    out.flush()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
