//! Finds every file that a student could have meant, at any depth and whatever it is called.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufReader, Cursor};
use std::path::{Path, PathBuf};

use super::archive::{Content, Unpacker};
use super::hand_in::{HandIn, is_script_name, scripts_named_in};
use super::litter::is_litter;
use crate::error::{Error, ErrorKind};
use crate::files::origin::Origin;
use crate::files::packet::{Files, PackedFile};
use crate::files::{encoding, foreign};
use crate::text::thousands;

/// A folder with more is not a class's, and may be a whole disk.
const MAX_FILES_ON_DISK: usize = 20_000;

#[derive(Default)]
pub struct Found {
    /// In the order of their names.
    pub hand_ins: Vec<HandIn>,
    /// How many files and folders were skipped as system litter.
    pub litter: usize,
}

/// Each name is a bundled one, a file, a zip or a folder. In a folder, the teacher's own files are passed over.
pub fn on_disk(names: &[PathBuf], teachers_own: &[PathBuf]) -> Result<Found, Error> {
    let mut search = Search {
        found: Found::default(),
        unpacker: Unpacker::new(),
        passed_over: teachers_own.iter().flat_map(|path| path.canonicalize()).collect(),
    };
    let mut found = Found::default();
    for name in names {
        if name.is_dir() {
            let holds_something = search.add_folder(name)?;
            if !holds_something {
                return Err(nothing_to_mark(name.display()));
            }
        } else if name.is_file() {
            search.add_file(name.clone());
        } else {
            search.found.hand_ins.push(HandIn { name: name.display().to_string(), origin: Origin::of(name) });
        }
        let mut named = std::mem::take(&mut search.found);
        named.add_unpacked(std::mem::take(&mut search.unpacker.found));
        named.hand_ins.sort_by(|a, b| a.name.cmp(&b.name));
        found.hand_ins.append(&mut named.hand_ins);
        found.litter += named.litter;
    }
    found.leave_out_scripts_of_scenes();
    Ok(found)
}

/// What was chosen or dropped in a browser.
pub fn among(files: Files) -> Result<Found, Error> {
    let mut unpacker = Unpacker::new();
    for (name, bytes) in files {
        if name.split('/').any(is_litter) {
            unpacker.add_litter("", &name);
        } else if foreign::is_plain_zip(&bytes) {
            unpacker.add_zip(&name, Cursor::new(bytes));
        } else {
            unpacker.found.push((name, Content::Text(bytes)));
        }
    }
    let mut found = Found::default();
    found.add_unpacked(unpacker.found);
    found.hand_ins.sort_by(|a, b| a.name.cmp(&b.name));
    found.leave_out_scripts_of_scenes();
    if found.hand_ins.is_empty() { Err(nothing_to_mark("That")) } else { Ok(found) }
}

fn nothing_to_mark(name: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unreadable, format!("{name} holds no files to mark"))
}

/// A student who handed in nothing must not go missing from the table.
fn empty_folder(name: String) -> HandIn {
    HandIn::refused(name, Error::new(ErrorKind::Unreadable, "holds no file"))
}

struct Search {
    found: Found,
    unpacker: Unpacker,
    /// Real paths. The folders that have been searched are among them, since a link may lead round in a ring.
    passed_over: HashSet<PathBuf>,
}

impl Search {
    /// Gives whether it holds anything but litter.
    fn add_folder(&mut self, folder: &Path) -> Result<bool, Error> {
        self.passed_over.extend(folder.canonicalize());
        let paths = match paths_in(folder) {
            Ok(paths) => paths,
            Err(cause) => {
                self.refuse(folder, format_args!("cannot be read: {cause}"));
                return Ok(true);
            }
        };
        let mut holds_something = false;
        for path in paths {
            if is_litter(&path.file_name().unwrap_or_default().to_string_lossy()) {
                self.found.litter += 1;
            } else if !path.canonicalize().is_ok_and(|real| self.passed_over.contains(&real)) {
                holds_something = true;
                self.add(path)?;
            }
            if self.found.hand_ins.len() > MAX_FILES_ON_DISK {
                let message = format!("is over the limit of {} files to mark", thousands(MAX_FILES_ON_DISK));
                return Err(Error::new(ErrorKind::OverLimit, message).about(folder.display()));
            }
        }
        Ok(holds_something)
    }

    fn add(&mut self, path: PathBuf) -> Result<(), Error> {
        if path.is_file() {
            self.add_file(path);
        } else if path.is_dir() {
            let holds_something = self.add_folder(&path)?;
            if !holds_something {
                self.found.hand_ins.push(empty_folder(path.display().to_string()));
            }
        } else {
            // Opening a pipe would wait for ever.
            self.refuse(&path, "is a broken link, a pipe or a device");
        }
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf) {
        let opening = encoding::read_start(&path, encoding::OPENING_BYTES as usize);
        if opening.is_ok_and(|opening| foreign::is_plain_zip(&opening))
            && let Ok(file) = File::open(&path)
        {
            self.unpacker.add_zip(&path.display().to_string(), BufReader::new(file));
        } else {
            // If it cannot be read, its row will say so.
            self.found.hand_ins.push(HandIn::on_disk(path));
        }
    }

    fn refuse(&mut self, path: &Path, reason: impl std::fmt::Display) {
        let error = Error::new(ErrorKind::Unreadable, reason);
        self.found.hand_ins.push(HandIn::refused(path.display().to_string(), error));
    }
}

fn paths_in(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

impl Found {
    fn add_unpacked(&mut self, unpacked: Vec<(String, Content)>) {
        let mut scripts = HashMap::new();
        // Those with something in them, and those that have their row already.
        let mut folders_done = HashSet::new();
        for (name, content) in &unpacked {
            if let Content::Text(bytes) = content
                && is_script_name(name)
            {
                scripts.insert(PathBuf::from(name), (name.clone(), bytes.clone()));
            }
            if !matches!(content, Content::Litter) {
                folders_done.extend(Path::new(name).ancestors().skip(1).map(Path::to_owned));
            }
        }
        for (name, content) in unpacked {
            match content {
                Content::Litter => self.litter += 1,
                Content::Folder if folders_done.contains(Path::new(&name)) => {}
                Content::Folder => {
                    folders_done.insert(PathBuf::from(&name));
                    self.hand_ins.push(empty_folder(name));
                }
                Content::Refused(reason) => self.hand_ins.push(HandIn::refused(name, reason)),
                Content::Text(bytes) => {
                    // It gets only the scripts that it names, and so never another student's.
                    let mut files = Files::new();
                    if let Ok(decoded) = encoding::judge_bytes(&bytes) {
                        let named = scripts_named_in(&decoded.text, Path::new(&name));
                        files.extend(named.iter().filter_map(|path| scripts.get(path)).cloned());
                    }
                    files.insert(name.clone(), bytes);
                    let origin = PackedFile::among(files, &name).map(Origin::Packed);
                    self.hand_ins.push(HandIn { name, origin });
                }
            }
        }
    }

    /// Such a script is marked as a part of its scene.
    fn leave_out_scripts_of_scenes(&mut self) {
        if !self.hand_ins.iter().any(|hand_in| is_script_name(&hand_in.name)) {
            return;
        }
        let mut named = HashSet::new();
        for HandIn { name, origin } in &self.hand_ins {
            if !is_script_name(name)
                && let Ok(origin) = origin
                && let Ok(text) = origin.text()
            {
                named.extend(scripts_named_in(&text, Path::new(name)));
            }
        }
        self.hand_ins.retain(|hand_in| !named.contains(Path::new(&hand_in.name)));
    }
}
