//! The notices that go with any copy.

use std::process::Command;

use crate::folder::{WorkFolder, assert_contains, in_project};

/// The titles of the texts, which are the names of what each is for.
fn titles(notices: &str) -> Vec<String> {
    let rule = "=".repeat(79) + "\n";
    notices.split(&rule).skip(1).step_by(2).map(|title| title.trim().replace('\n', " ")).collect()
}

#[test]
#[cfg(feature = "gui")]
fn every_crate_that_is_linked_has_a_text() {
    let titles = titles(&WorkFolder::new().succeeds("licences"));
    let parts: Vec<&str> = titles.iter().flat_map(|title| title.split(", ")).collect();
    let arguments = "tree --frozen --edges normal,no-proc-macro --prefix none".split(' ');
    let tree = Command::new(env!("CARGO")).args(arguments).current_dir(in_project("")).output().unwrap();
    let tree = String::from_utf8(tree.stdout).unwrap();
    assert_contains(&tree, "egui v");
    for line in tree.lines().filter(|line| !line.contains(env!("CARGO_MANIFEST_DIR"))) {
        let (name, _) = line.split_once(' ').unwrap();
        assert!(parts.contains(&name), "{name} has no notice");
    }
}

#[test]
fn the_font_and_the_standard_library_have_their_notices_and_a_test_tool_has_none() {
    let notices = WorkFolder::new().succeeds("licences");
    assert_contains(&notices, "Copyright (c) The Steerlab contributors");
    assert_contains(&notices, "Bitstream Vera Fonts Copyright");
    assert_contains(&notices, "Copyright (c) The Rust Project Developers");
    // It is published without a licence file.
    assert_contains(&notices, "Copyright (c) Jordan Peck");
    assert!(!notices.contains("assert_cmd") && !notices.contains("Ubuntu"));
}

#[test]
fn a_text_that_two_crates_share_is_given_once() {
    let titles = titles(&WorkFolder::new().succeeds("licenses"));
    assert!(titles.contains(&"rayon, rayon-core".to_owned()), "{titles:?}");
}
