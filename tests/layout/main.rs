//! The source keeps to its layout. These tests parse `src`, and hold its real imports to the rules.
//!
//! Names are followed, but types are not inferred: calling a method is no import of the file that has
//! its `impl`.

mod checker_tests;
mod imports;
mod rules;
mod source;

use std::fs;
use std::path::Path;

use source::Tree;

#[track_caller]
fn assert_kept(rule: fn(&Tree) -> Vec<String>) {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let tree = Tree::parse(&|file| fs::read_to_string(src.join(file)).ok());
    let complaints = rule(&tree);
    assert!(complaints.is_empty(), "\n{}\n", complaints.join("\n"));
}

#[test]
fn no_files_import_each_other_directly_or_round_a_circle() {
    assert_kept(rules::circles);
}

#[test]
fn imports_go_only_downward() {
    assert_kept(rules::upward_imports);
}

#[test]
fn other_crates_the_disk_and_the_clock_keep_to_their_layers() {
    assert_kept(rules::misplaced_crates);
}

#[test]
fn one_file_implements_the_app_and_only_update_changes_its_state() {
    assert_kept(rules::scattered_app);
}

#[test]
fn a_mod_rs_only_declares_and_re_exports() {
    assert_kept(rules::code_in_mod_files);
}
