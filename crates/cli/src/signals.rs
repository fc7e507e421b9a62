//! Last words on Ctrl-C, a plain `kill`, or the closing of the terminal.

use std::io;

/// Runs `last_words` on another thread when the program is told to stop. The signal then ends it as usual.
#[cfg(unix)]
pub(crate) fn before_stopping(last_words: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let hangup = (!ignores_hangups()).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    let listen = move || {
        if let Some(signal) = signals.forever().next() {
            last_words();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

/// Whether the program runs under `nohup`. A child inherits that, and asking the system directly takes `unsafe`.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status().is_ok_and(|status| status.success())
}

#[cfg(not(unix))]
pub(crate) fn before_stopping(_: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}
