//! The scenes, pictures and scripts that a lesson's pages name. Each is sought among the lesson's own
//! `[[file]]` tables, and then beside the lesson.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::scene_reader;
use super::script_loader::script_file_in;
use super::toml_table::Table;
use crate::error::{Error, ErrorKind};
use crate::files::origin::Origin;
use crate::files::packet::{Files, PackedFile};
use crate::params::{Value, params};
use crate::scene::address::Setting;
use crate::scene::data::Scene;
use crate::scene::view::LeftAlone;
use crate::teaching::illustration::{self, Illustration};

/// They are all held in memory, and read again whenever the lesson is saved.
const MAX_PICTURE_MEGABYTES: usize = 64;

params! {
    /// A file that a lesson carries in itself. Pages name it as they would one beside the lesson.
    pub struct EnclosedFile {
        /// Its name.
        name: String = String::new();
        /// What it holds, if it is a scene, a script or an SVG.
        text: String = String::new();
        /// What it holds, if it is a PNG or a JPEG.
        base64: String = String::new();
    }
}

/// An origin from which these files, and no others, can be reached.
pub fn origin_among(mut files: Files) -> Origin {
    files.insert(String::new(), Vec::new().into());
    Origin::Packed(PackedFile::among(files, "").expect("it has just been put there"))
}

pub struct PageFiles<'a> {
    beside: &'a Origin,
    enclosed: Files,
    among_enclosed: Origin,
    /// Each is read once.
    scenes: HashMap<Origin, Scene>,
    pictures: HashMap<String, Illustration>,
    /// All that has been read, but for the bundled scenes.
    pub needed: Files,
}

impl<'a> PageFiles<'a> {
    pub fn new(lesson: &'a Origin, enclosed: Files) -> Self {
        Self {
            beside: lesson,
            among_enclosed: origin_among(enclosed.clone()),
            enclosed,
            scenes: HashMap::new(),
            pictures: HashMap::new(),
            needed: Files::new(),
        }
    }

    fn origin_of(&self, name: &str) -> &Origin {
        if self.enclosed.contains_key(&plain_path(name)) { &self.among_enclosed } else { self.beside }
    }

    pub fn picture(&mut self, name: &str) -> Result<Illustration, Error> {
        if !self.pictures.contains_key(name) {
            // One byte more shows that it is too large.
            let bytes = self.origin_of(name).picture(name, illustration::MAX_BYTES + 1)?;
            let picture = Illustration::new(bytes).map_err(|error| error.about(name))?;
            self.needed.insert(plain_path(name), picture.bytes.clone());
            self.pictures.insert(name.to_owned(), picture);
        }
        let bytes_in_all: usize = self.pictures.values().map(|picture| picture.bytes.len()).sum();
        if bytes_in_all > MAX_PICTURE_MEGABYTES << 20 {
            let message =
                format!("the lesson's pictures are over the limit of {MAX_PICTURE_MEGABYTES} MB in all");
            return Err(Error::new(ErrorKind::OverLimit, message));
        }
        Ok(self.pictures[name].clone())
    }

    /// As a page begins from it.
    pub fn scene(&mut self, name: &str) -> Result<Scene, Error> {
        let origin = self.origin_of(name).of_page(name)?;
        if !self.scenes.contains_key(&origin) {
            let text = origin.text()?;
            let mut scene = scene_reader::parse(&origin.name(), &text, &origin)?;
            if !matches!(origin, Origin::Bundled(_)) {
                self.note_scene(name, &text, &scene);
            }
            // The scene's own claims were about its own settings.
            scene.claims.clear();
            scene.task = None;
            // A page makes a point of its own, which a hop or a fresh start could spoil.
            scene.view.left_alone = LeftAlone::RunOn;
            self.scenes.insert(origin.clone(), scene);
        }
        Ok(self.scenes[&origin].clone())
    }

    fn note_scene(&mut self, name: &str, text: &str, scene: &Scene) {
        let name = plain_path(name);
        let folder = name.rfind('/').map_or("", |slash| &name[..=slash]);
        for script in scene.links().filter_map(|link| link.script()) {
            self.note_script(folder, &script.file, &script.source);
        }
        for claim in &scene.claims {
            self.note_scripts_in(folder, &claim.set);
            self.note_scripts_in(folder, &claim.control);
        }
        self.needed.insert(name, text.as_bytes().into());
    }

    /// Each script's file among the settings comes with its text.
    pub fn note_scripts_in(&mut self, folder: &str, settings: &[Setting]) {
        for (owner, file) in settings.iter().filter_map(script_file_in) {
            let source = settings.iter().find(|(address, _)| *address == format!("{owner}.source"));
            if let Some((_, Value::Text(text))) = source {
                self.note_script(folder, file, text);
            }
        }
    }

    fn note_script(&mut self, folder: &str, file: &str, text: &str) {
        if !file.is_empty() {
            self.needed.insert(format!("{folder}{}", plain_path(file)), text.as_bytes().into());
        }
    }

    /// Does something that may read scripts, which are named by address and so are not known beforehand.
    pub fn with_scripts<T>(&self, read: impl Fn(&Origin) -> Result<T, Error>) -> Result<T, Error> {
        let among_enclosed = origin_among(self.enclosed.clone());
        let outcome = read(&among_enclosed);
        let used_an_enclosed_file = matches!(&among_enclosed, Origin::Packed(own) if own.has_read_any());
        if used_an_enclosed_file { outcome } else { read(self.beside) }
    }
}

pub fn plain_path(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches("./").to_owned()
}

pub fn read_enclosed(top: Table) -> Result<Files, Error> {
    let mut files = Files::new();
    for table in top.tables("file")? {
        let EnclosedFile { name, text, base64 } = table.filled(&[])?;
        if name.is_empty() || text.is_empty() == base64.is_empty() {
            return Err(
                table.at_start(Error::invalid("a [[file]] needs a `name`, and a `text` or a `base64`"))
            );
        }
        let mut bytes = text.into_bytes();
        if bytes.is_empty() {
            let digits: String = base64.split_whitespace().collect();
            bytes =
                STANDARD.decode(digits).map_err(|cause| table.about_key("base64", Error::invalid(cause)))?;
        }
        let earlier = files.insert(plain_path(&name), bytes.into());
        if earlier.is_some() {
            return Err(table.about_key("name", Error::invalid("another [[file]] has that name")));
        }
    }
    Ok(files)
}
