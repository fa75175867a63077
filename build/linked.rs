//! Asks Cargo which crates a build links, and finds their sources. It needs no network.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;

pub struct Crate {
    pub name: String,
    pub version: String,
    /// An SPDX expression, such as `MIT OR Apache-2.0`.
    pub licence: String,
    /// Empty if it names none.
    pub repository: String,
    pub folder: PathBuf,
}

/// In order of name, without those of this project. Macros and build scripts leave no code of their own.
pub fn crates(target: &str, features: &str) -> Outcome<Vec<Crate>> {
    let choice = ["--target", target, "--no-default-features", "--features", features];
    let form = ["--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}|{l}|{r}|"];
    let tree = cargo("tree", &[&choice[..], &form[..]].concat())?;
    let lines: BTreeSet<&str> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();

    let project = env::var("CARGO_MANIFEST_DIR")?;
    let mut crates = Vec::new();
    for line in lines {
        let columns: Vec<&str> = line.split('|').collect();
        let [package, licence, repository, ""] = columns[..] else {
            return Err(format!("`cargo tree` gave {line}").into());
        };
        if package.contains(&project) {
            continue;
        }
        let (name, version) = package.split_once(" v").ok_or(format!("{package} has no version"))?;
        crates.push(Crate {
            name: name.to_owned(),
            version: version.to_owned(),
            licence: licence.to_owned(),
            repository: repository.to_owned(),
            folder: folder_of(name, version)?,
        });
    }
    Ok(crates)
}

fn cargo(command: &str, arguments: &[&str]) -> Outcome<String> {
    let mut cargo = Command::new(env::var("CARGO")?);
    let output = cargo.args([command, "--frozen", "--color", "never"]).args(arguments).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// `cargo metadata` would say, but it needs the crates of the tests too, which may not have been fetched.
fn folder_of(name: &str, version: &str) -> Outcome<PathBuf> {
    let versioned = format!("{name}-{version}");
    let mut candidates = vec![Path::new("vendor").join(&versioned), Path::new("vendor").join(name)];
    // There are no registries if every crate is in `vendor`.
    if let Ok(registries) = cargo_home()?.join("registry/src").read_dir() {
        for registry in registries {
            candidates.push(registry?.path().join(&versioned));
        }
    }
    let found = candidates.into_iter().find(|folder| folder.join("Cargo.toml").is_file());
    Ok(found.ok_or(format!("the source of {versioned} was not found"))?)
}

fn cargo_home() -> Outcome<PathBuf> {
    match env::var_os("CARGO_HOME") {
        Some(folder) => Ok(folder.into()),
        None => Ok(env::home_dir().ok_or("there is no home folder")?.join(".cargo")),
    }
}
