//! An outside bot's standard error: kept for its faults, its log and its explanations.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use generals_files::{Limit, Output};
use generals_game::{Explanation, GameInfo};
use generals_softmax::{ERROR_PREFIX, EXPLANATION_PREFIX};

use super::notes::TurnNotes;
use super::process::EXIT_GRACE;
use crate::fault::{Cause, Fault, FaultLog};

/// How much of the end of the text is kept for a fault.
const TAIL_BYTES: usize = 2048;
/// The most that one seat adds in one game to its log, and to the replay.
pub(crate) const GAME_BYTES: usize = 128 << 20;
/// How much of a reported error's message is kept.
const ERROR_LETTERS: usize = 300;
/// The line with which a bot offers to play game after game.
const REUSE_LINE: &str = "arena: reuse";
/// We write this into the pipe ourselves. When it comes out, so has all that the bot wrote before.
const MARKER: &[u8] = b"\0arena: caught up\n";

/// A pipe that a thread always empties, so that no bot blocks on it.
pub(crate) struct StderrReader {
    pipe: PipeWriter,
    kept: Arc<Mutex<Kept>>,
    markers: Receiver<()>,
}

#[derive(Default)]
struct Kept {
    tail: VecDeque<u8>,
    log: Option<Log>,
    notes: Option<TurnNotes>,
    offers_reuse: bool,
    /// The errors that the bot has reported in this game.
    errors: Option<Fault>,
    /// Whether the first of them is yet to be shown.
    has_new_error: bool,
}

struct Log {
    name: String,
    file: Box<dyn Write + Send>,
    room: usize,
}

impl StderrReader {
    pub(crate) fn open(log: Option<Output>, explain: bool) -> io::Result<Self> {
        let (text, pipe) = io::pipe()?;
        let (kept, (tell, markers)) = (Arc::<Mutex<Kept>>::default(), mpsc::sync_channel(1));
        let shared = Arc::clone(&kept);
        thread::Builder::new().spawn(move || listen(text, &shared, &tell))?;
        let reader = Self { pipe, kept, markers };
        reader.redirect(log, explain);
        Ok(reader)
    }

    /// An end for the bot to write to.
    pub(crate) fn inlet(&self) -> io::Result<PipeWriter> {
        self.pipe.try_clone()
    }

    /// Closes the last game's log, and from now on writes to `log`, and collects notes if `explain`.
    pub(crate) fn redirect(&self, log: Option<Output>, explain: bool) {
        let open = |file: Output| Log {
            name: file.path().display().to_string(),
            file: Box::new(file.into_stream()),
            room: GAME_BYTES,
        };
        let mut kept = lock(&self.kept);
        kept.tail.clear();
        (kept.errors, kept.has_new_error) = (None, false);
        (kept.log, kept.notes) = (log.map(open), explain.then(TurnNotes::default));
    }

    /// Gives up this game's log, for the reader of another process.
    pub(crate) fn hand_log_to(&self, next: &Self) {
        lock(&next.kept).log = self.caught_up().log.take();
    }

    /// The faults of this game: those in `log`, and the errors that the bot has reported.
    pub(crate) fn faults(&self, log: FaultLog) -> Vec<Fault> {
        let reported = self.caught_up().errors.clone();
        log.close(&self.tail(), reported)
    }

    /// The game's first error, once, if it has come in. It does not wait, as it is asked on every turn.
    pub(crate) fn new_error(&self) -> Option<Fault> {
        let mut kept = lock(&self.kept);
        if std::mem::take(&mut kept.has_new_error) { kept.errors.clone() } else { None }
    }

    /// The end of what the bot has written in this game.
    pub(crate) fn tail(&self) -> String {
        String::from_utf8_lossy(self.caught_up().tail.make_contiguous()).into_owned()
    }

    /// What the bot has said since this was last asked.
    pub(crate) fn explanation(&self, game: &GameInfo) -> Explanation {
        self.caught_up().notes.as_mut().map(|notes| notes.take(game)).unwrap_or_default()
    }

    pub(crate) fn offers_reuse(&self) -> bool {
        self.caught_up().offers_reuse
    }

    fn caught_up(&self) -> MutexGuard<'_, Kept> {
        _ = self.markers.try_recv();
        if (&self.pipe).write_all(MARKER).is_ok() {
            _ = self.markers.recv_timeout(EXIT_GRACE);
        }
        lock(&self.kept)
    }
}

impl Drop for StderrReader {
    fn drop(&mut self) {
        // The thread may outlive the program, which would leave an empty log behind.
        self.caught_up().log = None;
    }
}

impl Kept {
    fn add(&mut self, line: &[u8]) {
        if let Some(log) = &mut self.log
            && let Err(error) = log.write(line)
        {
            tracing::warn!("{} stops here: {error}", log.name);
            self.log = None;
        }
        let text = String::from_utf8_lossy(line);
        if text.trim() == REUSE_LINE {
            self.offers_reuse = true;
            return;
        }
        if let Some(notes) = &mut self.notes {
            notes.add(&text);
        }
        // The bot's own last line may be unfinished, and then the report follows it.
        if let Some((_, report)) = text.split_once(ERROR_PREFIX).filter(|_| !text.starts_with(EXPLANATION_PREFIX)) {
            self.count_error(report.trim());
        } else if !text.starts_with(EXPLANATION_PREFIX) {
            self.tail.extend(line);
            self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        }
    }

    fn count_error(&mut self, report: &str) {
        if let Some(errors) = &mut self.errors {
            errors.count = errors.count.saturating_add(1);
            return;
        }
        let (number, rest) = report.split_once(' ').unwrap_or((report, "no message"));
        let (turn, message) = number.parse().map_or((0, report), |turn| (turn, rest));
        self.errors = Some(Fault::new(Cause::Error, turn, format_args!("{message:.ERROR_LETTERS$}")));
        self.has_new_error = true;
    }
}

impl Log {
    fn write(&mut self, line: &[u8]) -> io::Result<()> {
        let is_full = || io::Error::other(format!("it has reached the limit of {} MiB", GAME_BYTES >> 20));
        self.room = self.room.checked_sub(line.len()).ok_or_else(is_full)?;
        self.file.write_all(line)
    }
}

fn listen(text: PipeReader, kept: &Mutex<Kept>, tell: &SyncSender<()>) {
    let (mut text, mut line) = (BufReader::new(text), Vec::new());
    while text.by_ref().take(Limit::MESSAGE.0).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        let before_marker = line.strip_suffix(MARKER);
        lock(kept).add(before_marker.unwrap_or(&line));
        if before_marker.is_some() {
            _ = tell.try_send(());
        }
        line.clear();
    }
}

fn lock(kept: &Mutex<Kept>) -> MutexGuard<'_, Kept> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
