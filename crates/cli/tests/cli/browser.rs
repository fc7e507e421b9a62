use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs Chromium, Firefox, Node, and `npm ci` in crates/viewer"]
fn the_pages_work_in_a_browser() {
    let viewer = Path::new(env!("CARGO_MANIFEST_DIR")).join("../viewer");
    let mut tests = Command::new("npm");
    tests.arg("test").current_dir(viewer).env("GENERALS", env!("CARGO_BIN_EXE_generals"));
    assert!(tests.status().expect("npm can be run").success());
}
