//! Showing a page in the person's browser.

use std::env;
use std::ffi::OsStr;

/// Opens a file or a link with the program in `BROWSER`, or else the system's choice.
///
/// A failure is only noted, as the person has been told where the page is.
pub(crate) fn open(page: impl AsRef<OsStr>) {
    let opened = match env::var("BROWSER") {
        Ok(browser) if !browser.is_empty() => open::with_detached(page, browser),
        _ => open::that_detached(page),
    };
    if let Err(error) = opened {
        super::note(format_args!("Could not start a browser ({error}); open the page yourself."));
    }
}
