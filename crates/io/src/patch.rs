//! The patches by which the server sends each array as its difference from the last version.
//!
//! A patch alternates a count of values to keep with a count of new values, which follow it.
//!
//! ```
//! use generals_io::patch;
//!
//! assert_eq!(patch::diff(&[7, 8, 9], &[7, 0, 9]), [1, 1, 0, 1]);
//! assert_eq!(patch::apply(&[7, 8, 9], &[1, 1, 0, 1])?, [7, 0, 9]);
//! # Ok::<(), patch::PatchError>(())
//! ```

/// Why a patch does not fit the array that it was applied to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatchError {
    /// A count is below zero.
    #[error("the patch has a count of {0}")]
    Negative(i64),
    /// A run of kept values goes past the end of the old array.
    #[error("the patch keeps values past the end of the array")]
    KeepsTooMany,
    /// A run of new values goes past the end of the patch.
    #[error("the patch ends within a run of new values")]
    CutShort,
}

/// The array that `patch` makes of `old`. It may be shorter or longer. Takes O(its length + the patch's).
///
/// # Errors
///
/// If a count is negative, or a run overshoots `old` or the patch.
pub fn apply(old: &[i64], mut patch: &[i64]) -> Result<Vec<i64>, PatchError> {
    let length = |count: i64| usize::try_from(count).map_err(|_| PatchError::Negative(count));
    let mut new = Vec::with_capacity(old.len());
    while let Some(&kept) = patch.split_off_first() {
        let unread = old.get(new.len()..).unwrap_or_default();
        new.extend_from_slice(unread.get(..length(kept)?).ok_or(PatchError::KeepsTooMany)?);
        let Some(&written) = patch.split_off_first() else { break };
        new.extend_from_slice(patch.split_off(..length(written)?).ok_or(PatchError::CutShort)?);
    }
    Ok(new)
}

/// The patch that the server sends to turn `old` into `new`: all of `new` if the lengths differ, otherwise maximal runs.
///
/// Takes O(the length of `new`).
pub fn diff(old: &[i64], new: &[i64]) -> Vec<i64> {
    if old.len() != new.len() {
        return [&[0, new.len() as i64], new].concat();
    }
    let run = |start: usize, equal: bool| (start..new.len()).take_while(|&at| (old[at] == new[at]) == equal).count();
    let (mut patch, mut done) = (Vec::new(), 0);
    loop {
        let kept = run(done, true);
        let written = run(done + kept, false);
        patch.push(kept as i64);
        if written > 0 {
            patch.push(written as i64);
            patch.extend_from_slice(&new[done + kept..][..written]);
        }
        done += kept + written;
        if done == new.len() {
            return patch;
        }
    }
}
