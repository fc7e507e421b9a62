//! An outside bot's process, which is trusted with nothing: not to read, to stop writing, or to exit.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use generals_files::Limit;
use generals_softmax::Stopwatch;

use super::stderr::StderrReader;

/// The messages that may wait for a bot that does not read them.
pub(crate) const BACKLOG: usize = 64;
/// How long a bot may take to exit after a game.
pub(crate) const EXIT_GRACE: Duration = Duration::from_secs(2);
/// How often a bot that is waited for is checked for having exited.
pub(crate) const HEARTBEAT: Duration = Duration::from_millis(50);

/// A running bot. Dropping it ends the bot and all that the bot started.
///
/// Threads do all the blocking. Their channels are bounded, so a bot that floods only blocks itself.
pub(crate) struct Process {
    child: Child,
    watchdog: Option<Child>,
    input: Option<SyncSender<String>>,
    output: Option<Receiver<Heard>>,
    /// What ended its output, if that was found between turns.
    ending: Option<Heard>,
    pub(crate) stderr: StderrReader,
}

/// What comes from a bot's standard output.
pub(crate) enum Heard {
    Line(String),
    EndlessLine,
    Silence,
    End,
}

impl Process {
    /// Runs `command`. Its standard output goes to `stderr` along with its standard error, unless it `converses`.
    pub(crate) fn start(mut command: Command, converses: bool, stderr: StderrReader) -> io::Result<Self> {
        let output = if converses { Stdio::piped() } else { stderr.inlet()?.into() };
        command.stdin(Stdio::piped()).stdout(output).stderr(stderr.inlet()?);
        let mut watchdog = watch(&mut command)?;
        let child = command.spawn().inspect_err(|_| _ = watchdog.as_mut().map(Child::wait))?;
        let mut process = Self { child, watchdog, input: None, output: None, ending: None, stderr };
        if let Some(mut pipe) = process.child.stdin.take() {
            let (input, texts) = mpsc::sync_channel::<String>(BACKLOG);
            thread::Builder::new().spawn(move || texts.iter().try_for_each(|text| pipe.write_all(text.as_bytes())))?;
            process.input = Some(input);
        }
        if let Some(pipe) = process.child.stdout.take() {
            let (ear, output) = mpsc::sync_channel(1);
            thread::Builder::new().spawn(move || listen(pipe, &ear))?;
            process.output = Some(output);
        }
        Ok(process)
    }

    /// Queues `text` for its standard input.
    pub(crate) fn send(&self, text: String) -> Result<(), TrySendError<String>> {
        self.input.as_ref().map_or(Ok(()), |input| input.try_send(text))
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// A line that it has already written.
    pub(crate) fn waiting_line(&mut self) -> Option<String> {
        match self.output.as_ref()?.try_recv().ok()? {
            Heard::Line(line) => return Some(line),
            ending => self.ending = Some(ending),
        }
        None
    }

    /// Waits for its next line, until `limit` has passed since `asked`.
    pub(crate) fn next_line(&mut self, asked: Stopwatch, limit: Option<Duration>) -> Heard {
        if let Some(ending) = self.ending.take() {
            return ending;
        }
        loop {
            let left = limit.map_or(HEARTBEAT, |limit| limit.saturating_sub(asked.elapsed()));
            // Its output can outlive it in a child. Asked before listening, so that its last line is not lost.
            let has_exited = asked.elapsed() >= HEARTBEAT && self.exit_within(Duration::ZERO).is_some();
            let Some(output) = &self.output else { return Heard::End };
            match output.recv_timeout(left.min(HEARTBEAT)) {
                Ok(heard) => return heard,
                Err(RecvTimeoutError::Timeout) if !has_exited && left.is_zero() => return Heard::Silence,
                Err(RecvTimeoutError::Timeout) if !has_exited => {}
                Err(_) => return Heard::End,
            }
        }
    }

    /// How the bot exited, if it has or does within `patience`.
    pub(crate) fn exit_within(&mut self, patience: Duration) -> Option<String> {
        poll(patience, || match self.child.try_wait() {
            Ok(status) => status.map(|status| format!("ended with {status}")),
            Err(error) => Some(format!("was lost: {error}")),
        })
    }

    /// Closes its pipes, gives it `grace` to exit, and ends it.
    pub(crate) fn stop(&mut self, grace: Duration) {
        (self.input, self.output) = (None, None);
        self.exit_within(grace);
        self.kill();
    }

    fn kill(&mut self) {
        _ = self.child.kill();
        // Waiting closes the watchdog's input, which is its signal.
        _ = self.watchdog.as_mut().map(Child::wait);
        _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// What `look` finds at once or within `patience`.
pub(crate) fn poll<T>(patience: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Stopwatch::start();
    loop {
        let found = look();
        if found.is_some() || began.elapsed() >= patience {
            return found;
        }
        // Most waits end at once, and the rest are not worth waking for.
        thread::sleep((began.elapsed() / 4).clamp(Duration::from_micros(200), HEARTBEAT));
    }
}

fn listen(output: ChildStdout, ear: &SyncSender<Heard>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let heard = match output.by_ref().take(Limit::MESSAGE.0 + 1).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => Heard::End,
            Ok(length) if length as u64 > Limit::MESSAGE.0 => Heard::EndlessLine,
            Ok(_) => Heard::Line(String::from_utf8_lossy(&line).into_owned()),
        };
        let is_last = !matches!(heard, Heard::Line(_));
        if ear.send(heard).is_err() || is_last {
            return;
        }
    }
}

/// Puts `command` in a new process group, led by a shell that kills the group when its input closes.
///
/// The system closes that pipe however the arena ends, so even `kill -9` leaves no bot behind.
#[cfg(unix)]
fn watch(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).process_group(0);
    let watchdog = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(watchdog.id() as i32);
    Ok(Some(watchdog))
}

#[cfg(not(unix))]
fn watch(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
