//! Sets the notices out as one plain text.

use crate::linked::Crate;
use crate::notices::{Notice, OWN_LICENCE};

/// In letters: it fits a terminal, and the window at its smallest.
const WIDTH: usize = 79;

pub fn without_notices() -> String {
    let warning = "This build lacks the notices of the crates that it links, so do not pass it on. \
                   `.ci/dist` makes one that has them.";
    own_section() + &section("Other people's work", warning)
}

pub fn with_notices(target: &str, crates: &[Crate], notices: &[Notice]) -> String {
    let mut list = format!(
        "This build, for {target}, holds the Rust standard library, the DejaVu fonts and these crates. \
         None is changed, and the source of each can be had from Rust's registry or the address given.\n\n"
    );
    for Crate { name, version, licence, repository, .. } in crates {
        list += &format!("{name} {version}: {licence}\n    {repository}\n\n");
    }
    let mut page = own_section() + &section("Other people's work", &list);
    for (parts, text) in each_text_once(notices) {
        page += &section(&parts.join(", "), text);
    }
    page
}

fn own_section() -> String {
    let choice = "Steerlab may be used under the MIT licence or the Apache License 2.0, as you choose.";
    section("Steerlab", &format!("{choice}\n\n{OWN_LICENCE}"))
}

/// With the parts that each is for. Texts that differ only in their spacing are one.
fn each_text_once(notices: &[Notice]) -> Vec<(Vec<&str>, &str)> {
    let mut texts: Vec<(Vec<&str>, &str)> = Vec::new();
    for Notice { part, text } in notices {
        match texts.iter_mut().find(|(_, known)| known.split_whitespace().eq(text.split_whitespace())) {
            Some((parts, _)) if parts.contains(&part.as_str()) => {}
            Some((parts, _)) => parts.push(part),
            None => texts.push((vec![part], text)),
        }
    }
    texts
}

fn section(title: &str, text: &str) -> String {
    let rule = "=".repeat(WIDTH);
    format!("{rule}\n{}{rule}\n\n{}", wrapped(title), fitted(text))
}

/// A paragraph keeps its own lines, unless one is too long.
fn fitted(text: &str) -> String {
    let text = text.replace('\t', "    ");
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let mut fitted = String::new();
    for paragraph in lines.split(|line| line.is_empty()).filter(|paragraph| !paragraph.is_empty()) {
        if paragraph.iter().all(|line| line.chars().count() <= WIDTH) {
            fitted += &(paragraph.join("\n") + "\n");
        } else {
            fitted += &wrapped(&paragraph.join(" "));
        }
        fitted.push('\n');
    }
    fitted
}

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => *line += &format!(" {word}"),
            Some(_) | None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}
