//! The rules of the layout. Each gives a complaint for every place that breaks it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::imports::{Imports, import_graph};
use crate::source::Tree;

/// The layers of the crate, from the bottom up.
const LAYERS: &[&str] = &[
    "text",
    "licences",
    "error",
    "pasted",
    "math",
    "params",
    "explain",
    "model",
    "behaviours",
    "scene",
    "sim",
    "analysis",
    "history",
    "teaching",
    "files",
    "picture",
    "export",
    "app",
    "cli",
    "library",
];

/// Each folder that has an order, and its files and folders from the bottom up. Names that share a
/// string are level with each other.
const ORDERS: &[(&str, &[&str])] = &[
    ("", LAYERS),
    (
        "files/",
        &[
            "format foreign garbling bundled",
            "encoding",
            "packet",
            "origin",
            "readers import",
            "document",
            "overrides writers upload fragment hand_ins",
        ],
    ),
    (
        "picture/",
        &[
            "primitives",
            "request chart",
            "scales link_colours",
            "bands",
            "layout",
            "context",
            "focus",
            "layers",
            "sliding",
            "continuity",
            "compose",
        ],
    ),
    (
        "app/",
        &[
            "platform",
            "engine",
            "state",
            "action",
            "update",
            "ui",
            "report",
            "app",
            "window browser headless",
        ],
    ),
    ("app/ui/", &["screen", "style keys", "widgets", "viewport", "panels", "input layout"]),
];

/// What is not ours, and the lowest layer that may use it.
const LOWEST_USERS: &[(&str, &str)] = &[
    ("rayon", "model"),
    ("rhai", "behaviours"),
    ("std::env", "files"),
    ("std::fs", "files"),
    ("std::io", "files"),
    ("std::thread", "files"),
    ("std::time", "files"),
    (DISK_CALL, "files"),
    ("egui", "app"),
    ("egui_macroquad", "app"),
    ("egui_miniquad", "app"),
    ("egui_plot", "app"),
    ("miniquad", "app"),
    ("macroquad", "app"),
    ("clap", "cli"),
    ("indicatif", "cli"),
];

/// The error type turns into `std::io::Error`, which reads and writes nothing.
const IO_ERROR_FILE: &str = "error.rs";

/// A length of time is only a number, and reads no clock.
const DURATION: &str = "std::time::Duration";

/// What differs between a desktop and a browser, and the only parts of `app` that may use it.
const PLATFORM_USERS: &[(&str, &[&str])] = &[
    ("std::fs", &["platform"]),
    ("std::time", &["platform"]),
    ("std::thread", &["platform", "engine"]),
    (DISK_CALL, &["platform"]),
    ("egui_miniquad", &["platform", "window"]),
    ("miniquad", &["platform", "window"]),
    ("egui_macroquad", &["platform", "window", "browser"]),
    ("macroquad", &["platform", "window", "browser"]),
];

/// The parts of `app` that must not know how they are shown.
const WITHOUT_EGUI: &[&str] = &["engine", "state", "action", "update"];

/// Stands for the methods of `Path` that go to the disk, though they need no import.
const DISK_CALL: &str = "the disk";
const DISK_METHODS: &[&str] = &[
    "canonicalize",
    "exists",
    "is_dir",
    "is_file",
    "is_symlink",
    "metadata",
    "read_dir",
    "read_link",
    "symlink_metadata",
    "try_exists",
];

/// The file or folder directly inside `folder` that a file is, or lies in. `update.rs` and `update/`
/// are one.
fn entry_in<'a>(folder: &str, file: &'a str) -> Option<&'a str> {
    file.strip_prefix(folder)?.split(['/', '.']).next()
}

/// The file that declares a folder's entries stands above them all.
fn rank(order: &[&str], entry: &str) -> Option<usize> {
    if entry == "mod" || entry == "lib" {
        return Some(order.len());
    }
    order.iter().position(|level| level.split(' ').any(|name| name == entry))
}

pub fn circles(tree: &Tree) -> Vec<String> {
    let graph = import_graph(tree);
    let mut complaints = Vec::new();
    let mut reported = BTreeSet::new();
    for file in graph.keys() {
        if !reported.contains(file.as_str())
            && let Some(circle) = shortest_circle(&graph, file)
        {
            complaints.push(circle.join(" → "));
            reported.extend(circle);
        }
    }
    complaints
}

/// A breadth-first search from a file back to itself.
fn shortest_circle<'a>(graph: &'a BTreeMap<String, Imports>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut routes = VecDeque::from([vec![start]]);
    let mut reached = BTreeSet::new();
    while let Some(route) = routes.pop_front() {
        for next in &graph[*route.last()?].files {
            let longer = [&route[..], &[next.as_str()]].concat();
            if next == start {
                return Some(longer);
            }
            if !reached.contains(next) {
                reached.insert(next);
                routes.push_back(longer);
            }
        }
    }
    None
}

pub fn upward_imports(tree: &Tree) -> Vec<String> {
    let mut complaints = Vec::new();
    for (file, imports) in &import_graph(tree) {
        for (folder, order) in ORDERS {
            let Some(entry) = entry_in(folder, file) else { continue };
            let Some(own_rank) = rank(order, entry) else {
                complaints.push(format!(
                    "{file} has no place in the order of src/{folder}: give it one in {}",
                    file!()
                ));
                continue;
            };
            for imported in &imports.files {
                let their_rank = entry_in(folder, imported).and_then(|entry| rank(order, entry));
                if their_rank.is_some_and(|their_rank| their_rank > own_rank) {
                    complaints.push(format!("{file} imports {imported}, which is above it"));
                }
            }
        }
    }
    complaints
}

pub fn misplaced_crates(tree: &Tree) -> Vec<String> {
    let mut complaints = Vec::new();
    for (file, imports) in &import_graph(tree) {
        for (name, _) in LOWEST_USERS {
            if !may_use(file, name)
                && let Some(mention) = find_use(tree, file, imports, name)
            {
                complaints.push(format!("{file} may not use {name}, but has {mention}"));
            }
        }
    }
    complaints
}

fn may_use(file: &str, name: &str) -> bool {
    if name == "std::io" && file == IO_ERROR_FILE {
        return true;
    }
    if let Some(part) = entry_in("app/", file) {
        if let Some((_, users)) = PLATFORM_USERS.iter().find(|(listed, _)| *listed == name) {
            return users.contains(&part);
        }
        if name.starts_with("egui") && WITHOUT_EGUI.contains(&part) {
            return false;
        }
    }
    let layer = entry_in("", file).and_then(|entry| rank(LAYERS, entry));
    LOWEST_USERS.iter().any(|(listed, lowest)| *listed == name && layer >= rank(LAYERS, lowest))
}

/// The first place where a file uses a crate, a module of one, or the disk.
fn find_use(tree: &Tree, file: &str, imports: &Imports, name: &str) -> Option<String> {
    if name != DISK_CALL {
        let prefix = format!("{name}::");
        let mut paths = imports.external.iter().filter(|path| !path.starts_with(DURATION));
        return paths.find(|path| *path == name || path.starts_with(&prefix)).cloned();
    }
    let modules = || tree.modules.values().filter(|module| module.file == file);
    let is_used = |method: &&&str| {
        modules().any(|module| module.bare_calls.contains(**method))
            || imports.external.contains(&format!("std::path::Path::{method}"))
    };
    DISK_METHODS.iter().find(is_used).map(|method| format!("{method}()"))
}

pub fn scattered_app(tree: &Tree) -> Vec<String> {
    let mut complaints = Vec::new();
    for module in tree.modules.values() {
        let file = &module.file;
        let Some(part) = entry_in("app/", file) else { continue };
        if module.implements.contains("App") && file != "app/app.rs" {
            complaints.push(format!("{file} has an `impl App`, which belongs in app/app.rs"));
        }
        if module.borrows_mutably.contains("State") && part != "update" {
            complaints.push(format!("{file} takes `&mut State`, which only app/update may"));
        }
    }
    complaints
}

pub fn code_in_mod_files(tree: &Tree) -> Vec<String> {
    let with_code =
        tree.modules.values().filter(|module| module.has_code && module.file.ends_with("/mod.rs"));
    let files: BTreeSet<&String> = with_code.map(|module| &module.file).collect();
    files.iter().map(|file| format!("{file} holds more than declarations and re-exports")).collect()
}
