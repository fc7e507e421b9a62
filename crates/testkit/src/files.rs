//! Scratch files, in the forms in which people save them.

use std::io::Write;
use std::path::PathBuf;

use flate2::write::GzEncoder;
use tempfile::TempDir;

/// A scratch folder, which is removed when it is dropped.
#[derive(Debug)]
pub struct Folder(TempDir);

impl Folder {
    /// An empty one.
    #[expect(clippy::new_without_default, reason = "it makes a folder on disk")]
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// The path of `name` in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file in it, and gives its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

/// `bytes`, gzipped.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// `text` in the ways that people save it.
pub fn as_people_save(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let spaced = format!("\n{}  \n", text.replace('\n', "\n\n"));
    [gzip(text.as_bytes()), gzip(windows.as_bytes()), windows.into(), spaced.into(), text.trim_end().into()]
}
