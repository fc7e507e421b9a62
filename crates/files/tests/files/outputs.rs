//! What an output may replace, and what a failure leaves.

use std::fs;
use std::io::Write;

use generals_files::{Kind, Output, Outputs, read_text};
use generals_testkit::assert_refused;
use generals_testkit::files::Folder;

const NOTES: Kind = Kind::new("a file of notes", |head| head.starts_with("note"));

fn names(folder: &Folder) -> Vec<String> {
    let files = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<String> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn only_an_empty_file_or_one_of_the_same_kind_is_replaced() {
    let folder = Folder::new();
    for (old, is_replaced) in [("", true), ("note 1", true), ("a poem", false)] {
        let path = folder.file("file", old);
        let written = Outputs::default().claim(&path, NOTES).and_then(|mut output| output.replace(b"note 2"));
        assert_eq!(written.is_ok(), is_replaced);
        assert_eq!(fs::read_to_string(&path).unwrap(), if is_replaced { "note 2" } else { old });
    }
    assert_refused(Outputs::default().force(true).claim(&folder.path(""), NOTES), "it is a folder");
}

#[test]
fn an_input_is_known_under_another_name() {
    let folder = Folder::new();
    let input = folder.file("input", "note");
    fs::hard_link(&input, folder.path("alias")).unwrap();
    let outputs = Outputs::default().reading([&input]);
    assert_refused(outputs.claim(&folder.path("alias"), NOTES), "it is also an input");
    assert!(outputs.force(true).claim(&input, NOTES).is_ok());
}

#[test]
fn a_file_stays_locked_while_it_is_replaced_and_is_then_free() {
    let folder = Folder::new();
    let claim = || Outputs::default().claim(&folder.path("file"), NOTES);
    let mut first = claim().unwrap();
    for _ in 0..2 {
        assert_refused(claim(), "another run is writing to it");
        first.replace(b"note").unwrap();
    }
    assert!(Outputs::default().force(true).claim(first.path(), NOTES).is_ok());
    drop(first);
    assert!(claim().is_ok());
}

#[test]
fn a_claim_that_is_never_written_leaves_things_as_they_were() {
    let folder = Folder::new();
    let old = folder.file("old", "note");
    drop([&old, &folder.path("new")].map(|path| Outputs::default().claim(path, NOTES).unwrap().into_stream()));
    assert_eq!(names(&folder), ["old"]);

    let mut stream = Outputs::default().claim(&old, NOTES).unwrap().into_stream();
    assert_eq!(fs::read(&old).unwrap(), b"note");
    stream.write_all(b"one ").unwrap();
    stream.write_all(b"two ").unwrap();
    assert_eq!(fs::read(&old).unwrap(), b"one two ");
}

#[test]
fn a_stream_is_gzipped_by_its_name() {
    let folder = Folder::new();
    let path = folder.path("notes.gz");
    let mut stream = Outputs::default().claim(&path, NOTES).unwrap().into_stream();
    stream.write_all(b"one ").unwrap();
    stream.write_all(b"two ").unwrap();
    assert!(fs::read(&path).unwrap().starts_with(b"\x1f\x8b"));
    assert_eq!(read_text(&path).unwrap(), "one two ");
}

#[test]
fn a_fresh_name_is_never_one_that_is_taken() {
    let folder = Folder::new();
    folder.file("game.txt", "");
    let _held = [(); 2].map(|()| Output::fresh(&folder.path(""), "game", "txt").unwrap());
    assert_eq!(names(&folder), ["game-2.txt", "game-3.txt", "game.txt"]);
}

#[cfg(unix)]
#[test]
fn a_link_and_the_permissions_of_its_target_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let (link, target) = (folder.path("link"), folder.path("target"));
    symlink("target", &link).unwrap();
    Outputs::default().claim(&link, NOTES).unwrap().replace(b"note 1").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    generals_files::write(&link, b"note 2").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&target).unwrap(), b"note 2");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}
