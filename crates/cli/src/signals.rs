//! Last words on Ctrl-C or a plain `kill`.

use std::io;

/// Runs `last_words` on another thread when the program is told to stop. The signal then ends it as usual.
#[cfg(unix)]
pub(crate) fn before_stopping(last_words: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let listen = move || {
        if let Some(signal) = signals.forever().next() {
            last_words();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

#[cfg(not(unix))]
pub(crate) fn before_stopping(_: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}
