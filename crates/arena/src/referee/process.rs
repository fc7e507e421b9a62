//! An outside bot's process, which is trusted with nothing: not to read, to stop writing, or to exit.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How much of the end of a bot's standard error is kept.
const STDERR_BYTES: usize = 2048;
/// How long a bot may take to exit after a game.
pub(super) const EXIT_GRACE: Duration = Duration::from_secs(2);
/// How often a bot that is waited for is checked for having exited.
pub(super) const HEARTBEAT: Duration = Duration::from_millis(50);

/// A running bot. Dropping it ends the bot and all that the bot started.
pub(super) struct Process {
    child: Child,
    watchdog: Option<Child>,
    stderr: Tail,
    /// Disconnects once the standard error has been read to its end.
    drained: Receiver<()>,
}

impl Process {
    /// Runs `command`. Its standard output goes with its standard error unless `converses`.
    pub(super) fn start(mut command: Command, converses: bool) -> io::Result<Self> {
        let (mut log, log_end) = io::pipe()?;
        if converses {
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
        } else {
            command.stdin(Stdio::null()).stdout(log_end.try_clone()?);
        }
        let stderr = Tail::default();
        let (mut tail, (draining, drained)) = (stderr.clone(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            _ = io::copy(&mut log, &mut tail);
            drop(draining);
        })?;
        let mut watchdog = watch(&mut command)?;
        match command.stderr(log_end).spawn() {
            Ok(child) => Ok(Self { child, watchdog, stderr, drained }),
            Err(error) => {
                _ = watchdog.as_mut().map(Child::wait);
                Err(error)
            }
        }
    }

    pub(super) fn take_pipes(&mut self) -> io::Result<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take()).ok_or_else(|| io::Error::other("it has no pipes"))
    }

    /// How the bot exited, if it has or does within `patience`.
    pub(super) fn exit_within(&mut self, patience: Duration) -> Option<String> {
        let began = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if began.elapsed() >= patience => return None,
                // Most bots exit at once, and the rest are not worth waking for.
                Ok(None) => thread::sleep((began.elapsed() / 4).clamp(Duration::from_micros(200), HEARTBEAT)),
                Ok(Some(status)) => return Some(format!("ended with {status}")),
                Err(error) => return Some(format!("was lost: {error}")),
            }
        }
    }

    /// Gives the bot `grace` to exit, ends it, and returns the end of its standard error.
    pub(super) fn stop(mut self, grace: Duration) -> String {
        self.exit_within(grace);
        self.kill();
        _ = self.drained.recv_timeout(EXIT_GRACE);
        self.stderr.text()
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

/// Keeps the last bytes written to it or to any of its clones.
#[derive(Clone, Default)]
struct Tail(Arc<Mutex<VecDeque<u8>>>);

impl Tail {
    fn text(&self) -> String {
        String::from_utf8_lossy(self.0.lock().unwrap_or_else(PoisonError::into_inner).make_contiguous()).into_owned()
    }
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(bytes);
        let excess = kept.len().saturating_sub(STDERR_BYTES);
        kept.drain(..excess);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
