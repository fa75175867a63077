//! The texts that each linked part asks to be passed on.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Outcome;
use crate::linked::Crate;

pub const OWN_LICENCE: &str = include_str!("../LICENSE-MIT");
const APACHE: &str = include_str!("../LICENSE-APACHE");

/// A file holds a notice if its name, or that of a folder that it is in, has one of these.
const NOTICE_WORDS: [&str; 5] = ["licence", "license", "copying", "copyright", "notice"];
/// What is in these is not linked, or is code.
const SKIPPED_FOLDERS: [&str; 5] = ["benches", "examples", "lib", "src", "tests"];

pub struct Notice {
    /// What it is for.
    pub part: String,
    pub text: String,
}

fn notice(part: &str, text: impl Into<String>) -> Notice {
    Notice { part: part.to_owned(), text: text.into() }
}

pub fn of_toolchain(target: &str) -> Vec<Notice> {
    let mut notices = vec![
        notice("The Rust standard library", mit_licence(include_str!("notices/rust.txt"))),
        notice("The Rust standard library's Unicode tables", include_str!("notices/rust-unicode.txt")),
    ];
    if target.contains("windows-gnu") {
        notices.push(notice("The MinGW-w64 runtime", include_str!("notices/mingw.txt")));
    }
    notices
}

pub fn of_crate(linked: &Crate) -> Outcome<Vec<Notice>> {
    let mut files = Vec::new();
    find_notice_files(&linked.folder, Path::new(""), &mut files)?;
    files.sort();
    // Of a choice of the two, one is enough, and Apache's is ten times as long.
    if offers(linked, "MIT") && files.iter().any(|file| has_word(file, "mit")) {
        files.retain(|file| !has_word(file, "apache"));
    }

    let mut notices = Vec::new();
    for file in &files {
        let text = String::from_utf8_lossy(&fs::read(linked.folder.join(file))?).into_owned();
        match file.parent().and_then(Path::file_name) {
            Some(inner) => notices.push(notice(&format!("{} ({})", linked.name, inner.display()), text)),
            None => notices.push(notice(&linked.name, text)),
        }
    }
    if !files.iter().any(|file| file.components().count() == 1) {
        notices.push(notice(&linked.name, standard_text(linked)?));
    }
    if linked.name == "macroquad" {
        // It has this font in its source, and no notice of it.
        let text = mit_licence("Copyright (c) 2004, 2005 Tristan Grimmer");
        notices.push(notice("macroquad (the font ProggyClean)", text));
    }
    Ok(notices)
}

/// Adds the paths from `root`.
fn find_notice_files(root: &Path, below: &Path, files: &mut Vec<PathBuf>) -> Outcome<()> {
    for entry in root.join(below).read_dir()? {
        let entry = entry?;
        let path = below.join(entry.file_name());
        if !entry.file_type()?.is_dir() {
            if NOTICE_WORDS.iter().any(|word| has_word(&path, word)) {
                files.push(path);
            }
        } else if !SKIPPED_FOLDERS.iter().any(|skipped| path.ends_with(skipped)) {
            find_notice_files(root, &path, files)?;
        }
    }
    Ok(())
}

fn has_word(path: &Path, word: &str) -> bool {
    path.to_string_lossy().to_lowercase().contains(word)
}

fn offers(linked: &Crate, licence: &str) -> bool {
    let is_bound_by_apache = linked.licence.contains("AND Apache") || linked.licence.contains("2.0 AND");
    let mut names = linked.licence.split([' ', '/', '(', ')']);
    !is_bound_by_apache && names.any(|name| name == licence)
}

/// For a crate that names its licence, but was published without the text.
fn standard_text(linked: &Crate) -> Outcome<String> {
    let has_further_terms = linked.licence.contains(" AND ");
    if offers(linked, "MIT") && !has_further_terms {
        Ok(mit_licence(&format!("Copyright (c) {}", authors(linked)?)))
    } else if offers(linked, "Apache-2.0") && !has_further_terms {
        Ok(APACHE.to_owned())
    } else {
        Err(format!("{} comes without the text of its licence, {}", linked.name, linked.licence).into())
    }
}

/// Cargo writes a published manifest in one fixed form, so this needs no parser.
fn authors(linked: &Crate) -> Outcome<String> {
    let manifest = fs::read_to_string(linked.folder.join("Cargo.toml"))?;
    let mut names = Vec::new();
    if let Some((_, rest)) = manifest.split_once("\nauthors = [")
        && let Some((list, _)) = rest.split_once(']')
    {
        names.extend(list.split('"').skip(1).step_by(2));
    }
    Ok(if names.is_empty() { format!("the authors of {}", linked.name) } else { names.join(", ") })
}

fn mit_licence(copyright: &str) -> String {
    let terms = OWN_LICENCE.find("Permission").expect("the MIT licence's terms begin with this word");
    format!("{}\n\n{}", copyright.trim_end(), &OWN_LICENCE[terms..])
}
