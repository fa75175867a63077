//! The source keeps to its layers, and the docs to the product.

use std::fs;
use std::path::PathBuf;

use crate::*;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flatten().flat_map(|entry| files_in(entry.path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn a_layer_uses_only_those_below_it_and_only_the_crates_that_are_its_own() {
    // Each layer, with what no layer below it may mention.
    let layers: [(&str, &[&str]); 15] = [
        ("math", &[]),
        ("params", &["crate::params"]),
        ("explain.rs", &["crate::explain"]),
        ("model", &["crate::model", "rayon"]),
        ("behaviours", &["crate::behaviours", "rhai"]),
        ("scene", &["crate::scene"]),
        ("sim", &["crate::sim"]),
        ("analysis", &["crate::analysis"]),
        ("history", &["crate::history"]),
        ("teaching", &["crate::teaching"]),
        ("files", &["crate::files", "std::fs", "std::io", "std::env"]),
        ("picture", &["crate::picture"]),
        ("export", &["crate::export"]),
        ("app", &["crate::app", "egui::", "macroquad", "std::time", "std::thread"]),
        ("cli", &["crate::cli", "clap::", "indicatif"]),
    ];
    for (index, (layer, _)) in layers.iter().enumerate() {
        for file in files_in(root().join("src").join(layer)) {
            let source = fs::read_to_string(&file).unwrap();
            let above =
                layers[index + 1..].iter().flat_map(|(_, words)| *words).find(|word| source.contains(*word));
            assert_eq!(above, None, "{}", file.display());
        }
    }
}

#[test]
fn the_reference_page_is_current() {
    let page = fs::read_to_string(root().join("docs/behaviours.md")).unwrap().replace('\r', "");
    assert!(page == Desk::new().ok("reference"), "run `cargo run -- reference > docs/behaviours.md`");
}

/// A fenced block whose first line is a comment with a file's name is written to that file, and
/// every line of a `sh` block that begins `steerlab` is run, page by page in one folder.
#[test]
fn every_example_in_the_docs_runs() {
    let mut commands = 0;
    for page in files_in(root().join("docs")).into_iter().chain([root().join("README.md")]) {
        let (desk, text) = (Desk::new(), fs::read_to_string(&page).unwrap().replace('\r', ""));
        for (language, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            match language {
                "toml" | "rhai" => {
                    let name = block.lines().next().unwrap().trim_start_matches(['#', '/', ' ']);
                    assert!(name.ends_with(language), "{}: an example has no file name", page.display());
                    desk.write(name, block);
                }
                "sh" => {
                    for arguments in
                        block.lines().filter_map(|line| line.split(" #").next()?.strip_prefix("steerlab "))
                    {
                        // One word opens the window, which has its own tests; then the file is checked.
                        let opens = !arguments.trim().contains(' ') && arguments.trim() != "list";
                        desk.ok(&if opens { format!("run {arguments} --steps 1") } else { arguments.into() });
                        commands += 1;
                    }
                }
                "rust" => {
                    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
                    let quoted = |file: &PathBuf| {
                        squeezed(&fs::read_to_string(file).unwrap().replace("//!", ""))
                            .contains(&squeezed(block))
                    };
                    assert!(
                        files_in(root().join("src")).iter().any(quoted),
                        "{}: this Rust is not in the source:\n{block}",
                        page.display()
                    );
                }
                _ => {}
            }
        }
    }
    assert!(commands > 15);
}
