//! The docs keep to the product.

use std::fs;
use std::path::{Path, PathBuf};

use crate::folder::{WorkFolder, in_project};

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_below(&path));
        } else {
            files.push(path);
        }
    }
    files
}

/// Git may have given it Windows line ends.
fn read_page(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace('\r', "")
}

#[test]
fn the_reference_page_is_current() {
    let page = read_page(&in_project("docs/behaviours.md"));
    let reference = WorkFolder::new().succeeds("reference");
    assert!(page == reference, "run `cargo run -- reference > docs/behaviours.md`");
}

/// Page by page in one folder, a `toml` or `rhai` block is written to the file that its first line
/// names, and each `steerlab` line of a `sh` block is run. A `rust` block must be quoted from the source.
#[test]
fn every_example_in_the_docs_runs() {
    let mut pages = files_below(&in_project("docs"));
    // That page is the crate's own documentation, and its examples run as doc tests.
    pages.retain(|page| !page.ends_with("library.md"));
    pages.push(in_project("README.md"));
    let mut command_count = 0;
    for page in pages {
        let folder = WorkFolder::new();
        let text = read_page(&page);
        let fenced_blocks = text.split("```").skip(1).step_by(2);
        for (language, block) in fenced_blocks.filter_map(|fenced| fenced.split_once('\n')) {
            match language {
                "toml" | "rhai" => {
                    let name = block.lines().next().unwrap().trim_start_matches(['#', '/', ' ']);
                    assert!(name.ends_with(language), "{}: an example has no file name", page.display());
                    folder.write(name, block);
                }
                "sh" => {
                    for line in block.lines().filter_map(|line| line.strip_prefix("steerlab ")) {
                        run_example(&folder, line);
                        command_count += 1;
                    }
                }
                "rust" => {
                    assert!(
                        is_in_the_source(block),
                        "{}: this Rust is not in the source:\n{block}",
                        page.display()
                    )
                }
                // Output and diagrams.
                _ => {}
            }
        }
    }
    assert!(command_count > 15);
}

/// It must succeed, unless its comment begins with "fails": then one of its claims must fail.
fn run_example(folder: &WorkFolder, line: &str) {
    let (arguments, comment) = line.split_once(" #").unwrap_or((line, ""));
    let arguments = arguments.trim();
    let opens_the_window = !arguments.contains(' ') && arguments != "list";
    if opens_the_window {
        // The window has its own tests, so here the file need only run.
        folder.succeeds(&format!("run {arguments} --steps 1"));
    } else if comment.trim_start().starts_with("fails") {
        assert!(folder.fails(arguments).contains("  fails "), "{line}");
    } else {
        folder.succeeds(arguments);
    }
}

fn is_in_the_source(code: &str) -> bool {
    let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
    let code = without_spaces(code);
    files_below(&in_project("src")).iter().any(|file| {
        // The code may be an example in a module's comment.
        let source = fs::read_to_string(file).unwrap().replace("//!", "");
        without_spaces(&source).contains(&code)
    })
}
