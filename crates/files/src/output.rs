//! The one way in which commands write files, so that none is lost.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::gzip::{gzip_if, has_gzip_name, is_gzipped};
use crate::{FileError, Kind, disk};

/// Decides which files a run may write: none that it reads, that is of another kind, or that another run is writing.
///
/// ```
/// use generals_files::{Kind, Outputs};
///
/// # let folder = tempfile::tempdir()?;
/// let notes = folder.path().join("notes.txt");
/// std::fs::write(&notes, "a week's work")?;
/// assert!(Outputs::default().claim(&notes, Kind::REPLAY).is_err());
/// Outputs::default().force(true).claim(&notes, Kind::REPLAY)?.replace(b"gone")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    force: bool,
}

/// A file that this run alone writes, until it is dropped. If the claim created it and nothing was written, it is
/// removed again.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    /// Where the links at `path` lead. A pipe or a device has none.
    target: Option<PathBuf>,
    file: File,
    is_gzipped: bool,
    is_placeholder: bool,
}

impl Outputs {
    /// Adds files that the run reads.
    pub fn reading(mut self, inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(Into::into));
        self
    }

    /// Whether to replace any file all the same.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Locks `path` for a file of `kind`, and leaves what is there as it is. Claim before the work, so that none is wasted.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or unless forced, if writing it would lose something.
    pub fn claim(&self, path: &Path, kind: Kind) -> Result<Output, FileError> {
        self.try_claim(path, kind).map_err(|error| FileError::new(path, error))
    }

    fn try_claim(&self, path: &Path, kind: Kind) -> io::Result<Output> {
        if path.is_dir() {
            return Err(io::Error::other("it is a folder; name a file"));
        }
        if disk::is_stream(path) {
            let file = File::options().append(true).open(path)?;
            return Ok(Output::new(path, None, file, false));
        }
        let refuse = |cause: &str| {
            if self.force {
                Ok(())
            } else {
                Err(io::Error::other(format!("{cause}; name another file, or use --force")))
            }
        };
        if self.inputs.iter().any(|input| disk::is_same_file(input, path)) {
            refuse("it is also an input, and would be replaced")?;
        }
        let (target, is_new) = (disk::target_of(path), !path.exists());
        let (file, is_ours) = disk::open_locked(&target)?;
        let output = Output::new(path, Some(target), file, is_new && is_ours);
        if !is_ours {
            refuse("another run is writing to it")?;
        }
        if !self.force && !kind.may_replace(path)? {
            refuse(&format!("it is not {}, and would be replaced", kind.name))?;
        }
        // Replacing needs the right to write in the folder too.
        output.target.as_deref().map(disk::draft_for).transpose()?;
        Ok(output)
    }
}

impl Output {
    fn new(path: &Path, target: Option<PathBuf>, file: File, is_placeholder: bool) -> Self {
        let is_gzipped = if target.is_some() { is_gzipped(path) } else { has_gzip_name(path) };
        Self { path: path.to_owned(), target, file, is_gzipped, is_placeholder }
    }

    /// Claims `STEM.EXTENSION` in `folder`, or if that exists, the first free of `STEM-2.EXTENSION`, `STEM-3.EXTENSION`, …
    ///
    /// # Errors
    ///
    /// If no file can be created there.
    pub fn fresh(folder: &Path, stem: &str, extension: &str) -> Result<Self, FileError> {
        let (mut path, mut number) = (folder.join(format!("{stem}.{extension}")), 1_u64);
        loop {
            match File::options().create_new(true).append(true).open(&path) {
                Ok(file) => {
                    _ = file.try_lock();
                    return Ok(Self::new(&path, Some(path.clone()), file, true));
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(FileError::new(&path, error)),
            }
            path = folder.join(format!("{stem}-{number}.{extension}"));
        }
    }

    /// The path that was claimed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes `bytes` the whole of the file, gzipped if its name ends in `.gz`. This can be done again and again.
    ///
    /// # Errors
    ///
    /// If it cannot be written. The old contents are then kept.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.try_replace(bytes).map_err(|error| FileError::new(&self.path, error))
    }

    /// Adds `bytes` in one write, so that a kill tears at most this addition. They are gzipped if the file is.
    ///
    /// # Errors
    ///
    /// If they cannot be written. The file is then as it was.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.try_append(bytes).map_err(|error| FileError::new(&self.path, error))
    }

    /// A writer whose first write replaces the file, and whose later ones add to it. It buffers nothing.
    pub fn into_stream(self) -> impl Write + Send + 'static {
        Stream { output: self, has_begun: false }
    }

    fn try_replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        let is_gzipped = has_gzip_name(&self.path);
        let bytes = gzip_if(is_gzipped, bytes)?;
        let Some(target) = &self.target else { return self.file.write_all(&bytes) };
        self.file = disk::replace(target, &bytes)?;
        (self.is_gzipped, self.is_placeholder) = (is_gzipped, false);
        Ok(())
    }

    fn try_append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        self.file.write_all(&gzip_if(self.is_gzipped, bytes)?).inspect_err(|_| _ = self.file.set_len(length))?;
        self.is_placeholder = false;
        Ok(())
    }

    /// Whether it is a pipe or a device, which has no past to read.
    pub fn is_stream(&self) -> bool {
        self.target.is_none()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let Some(target) = &self.target else { return };
        let is_empty = || self.file.metadata().is_ok_and(|found| found.len() == 0);
        if self.is_placeholder && is_empty() && disk::is_at(&self.file, target) {
            _ = fs::remove_file(target);
        }
        // Closing is not enough: a process that is being started holds a copy of every open file for a moment.
        _ = self.file.unlock();
    }
}

/// Replaces whatever is at `path`, gzipped if its name ends in `.gz`. A failure leaves the old file, never half of one.
///
/// For a path that a person gave, use [`Outputs`], which first looks at what is there.
///
/// # Errors
///
/// If it cannot be written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let written = gzip_if(has_gzip_name(path), bytes).and_then(|bytes| {
        if disk::is_stream(path) {
            File::options().append(true).open(path)?.write_all(&bytes)
        } else {
            disk::replace(&disk::target_of(path), &bytes).map(|file| _ = file.unlock())
        }
    });
    written.map_err(|error| FileError::new(path, error))
}

struct Stream {
    output: Output,
    has_begun: bool,
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.has_begun { self.output.try_append(bytes) } else { self.output.try_replace(bytes) }?;
        self.has_begun = true;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
