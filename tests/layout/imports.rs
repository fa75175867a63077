//! Follows each name that a file mentions, through any re-exports, to the file or crate that defines it.

use std::collections::{BTreeMap, BTreeSet};

use crate::source::{Segments, Tree};

/// What one file depends on.
#[derive(Default)]
pub struct Imports {
    pub files: BTreeSet<String>,
    /// Whole paths into other crates, such as `std::fs::read`.
    pub external: BTreeSet<String>,
}

/// What a path stands for. It can be several at once, since `seek` is a module and a function.
#[derive(Clone)]
enum Meaning {
    Module(Segments),
    /// Something that this module defines.
    ItemOf(Segments),
    External(Segments),
}

/// The imports of every file, by its path below `src`.
pub fn import_graph(tree: &Tree) -> BTreeMap<String, Imports> {
    let mut graph: BTreeMap<String, Imports> = BTreeMap::new();
    for (path, module) in &tree.modules {
        let imports = graph.entry(module.file.clone()).or_default();
        for meaning in (Resolver { tree, open_questions: Vec::new() }).mentioned_by(path) {
            match meaning {
                Meaning::ItemOf(owner) => {
                    imports.files.insert(tree.modules[&owner].file.clone());
                }
                Meaning::External(path) => {
                    imports.external.insert(path.join("::"));
                }
                // What is then taken from the module is mentioned in its own right.
                Meaning::Module(_) => {}
            }
        }
        imports.files.remove(&module.file);
    }
    graph
}

struct Resolver<'a> {
    tree: &'a Tree,
    /// The names being looked up, each with its module, since imports can lead back to themselves.
    open_questions: Vec<(Segments, String)>,
}

impl Resolver<'_> {
    fn mentioned_by(&mut self, here: &Segments) -> Vec<Meaning> {
        let module = &self.tree.modules[here];
        let mut meanings = Vec::new();
        for import in &module.uses {
            let found = self.resolve(here, &import.path);
            if import.name.is_some() {
                meanings.extend(found);
            } else {
                meanings.extend(self.contents(here, found));
            }
        }
        for path in &module.paths {
            meanings.extend(self.resolve(here, path));
        }
        for start in &module.open_paths {
            for word in
                module.macro_arguments.iter().filter(|word| !["self", "super"].contains(&word.as_str()))
            {
                meanings.extend(self.completion(here, start, word));
            }
        }
        meanings
    }

    /// The module or item that `start::word` is, if there is one.
    fn completion(&mut self, here: &Segments, start: &[String], word: &str) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        for meaning in self.resolve(here, start) {
            let Meaning::Module(owner) = meaning else { continue };
            for found in self.look_up(&owner, word) {
                meanings.push(if let Meaning::Module(module) = found {
                    Meaning::ItemOf(module)
                } else {
                    found
                });
            }
        }
        meanings
    }

    /// All that a glob brings in counts as imported, since a trait is used without being named.
    fn contents(&mut self, importer: &Segments, globbed: Vec<Meaning>) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        let mut waiting = globbed;
        let mut seen = BTreeSet::new();
        while let Some(meaning) = waiting.pop() {
            let Meaning::Module(owner) = meaning else {
                meanings.push(meaning);
                continue;
            };
            if seen.contains(&owner) {
                continue;
            }
            let module = &self.tree.modules[&owner];
            if !module.items.is_empty() {
                meanings.push(Meaning::ItemOf(owner.clone()));
            }
            // A module's private imports are seen from inside it.
            for import in
                module.uses.iter().filter(|import| import.is_re_export || importer.starts_with(&owner))
            {
                let found = self.resolve(&owner, &import.path);
                if import.name.is_some() { meanings.extend(found) } else { waiting.extend(found) }
            }
            seen.insert(owner);
        }
        meanings
    }

    fn resolve(&mut self, here: &Segments, path: &[String]) -> Vec<Meaning> {
        let mut meanings = match path[0].as_str() {
            "crate" => vec![Meaning::Module(Vec::new())],
            name => self.look_up(here, name),
        };
        if meanings.is_empty() {
            return vec![Meaning::External(path.to_vec())];
        }
        for name in &path[1..] {
            // Only a module has anything inside it, if a module and a function share a name.
            if meanings.iter().any(|meaning| matches!(meaning, Meaning::Module(_))) {
                meanings.retain(|meaning| matches!(meaning, Meaning::Module(_)));
            }
            meanings = meanings.into_iter().flat_map(|meaning| self.inside(meaning, name)).collect();
        }
        meanings
    }

    fn inside(&mut self, outer: Meaning, name: &str) -> Vec<Meaning> {
        match outer {
            Meaning::Module(module) => {
                let found = self.look_up(&module, name);
                // The crate compiles, so a name that cannot be found is one that a macro makes.
                if found.is_empty() { vec![Meaning::ItemOf(module)] } else { found }
            }
            // A variant or a method.
            Meaning::ItemOf(module) => vec![Meaning::ItemOf(module)],
            Meaning::External(path) => vec![Meaning::External([path, vec![name.to_owned()]].concat())],
        }
    }

    fn look_up(&mut self, here: &Segments, name: &str) -> Vec<Meaning> {
        if name == "self" {
            return vec![Meaning::Module(here.clone())];
        }
        if name == "super" {
            return vec![Meaning::Module(here[..here.len().saturating_sub(1)].to_vec())];
        }
        let mut meanings = Vec::new();
        let child = [here.clone(), vec![name.to_owned()]].concat();
        if self.tree.modules.contains_key(&child) {
            meanings.push(Meaning::Module(child));
        }
        if self.tree.modules[here].items.contains(name) {
            meanings.push(Meaning::ItemOf(here.clone()));
        }
        let question = (here.clone(), name.to_owned());
        if !self.open_questions.contains(&question) {
            self.open_questions.push(question);
            meanings.extend(self.imported_by_name(here, name));
            if meanings.is_empty() {
                meanings = self.imported_by_glob(here, name);
            }
            self.open_questions.pop();
        }
        meanings
    }

    fn imported_by_name(&mut self, here: &Segments, name: &str) -> Vec<Meaning> {
        let uses = &self.tree.modules[here].uses;
        let named = uses.iter().filter(|import| import.name.as_deref() == Some(name));
        named.flat_map(|import| self.resolve(here, &import.path)).collect()
    }

    fn imported_by_glob(&mut self, here: &Segments, name: &str) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        for glob in self.tree.modules[here].uses.iter().filter(|import| import.name.is_none()) {
            for meaning in self.resolve(here, &glob.path) {
                if let Meaning::Module(module) = meaning {
                    meanings.extend(self.look_up(&module, name));
                }
            }
        }
        meanings
    }
}
