//! What the tests of the formats share.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use crate::error::Error;
use crate::files::bundled;
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::readers::{recording, scene_reader};
use crate::files::writers::scene_writer::Saved;
use crate::files::writers::{recording_writer, scene_writer};
use crate::history::run::Recording;
use crate::history::session::Session;
use crate::history::tests::{live, random_scene};
use crate::math::random::Seed;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;

pub fn parse(text: &str) -> Scene {
    scene_reader::parse("test.toml", text, &Origin::Nowhere).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn changed(scene: &Scene, changes: &[Change]) -> Scene {
    let mut scene = scene.clone();
    for change in changes {
        scene = scene.changed(change).unwrap();
    }
    scene
}

pub fn set_text(part: Part, key: &str, text: &str) -> Change {
    Change::set(part, key, &text.to_owned())
}

pub fn bundled_scenes() -> Vec<Arc<Scene>> {
    let mut scenes = Vec::new();
    for name in bundled::names() {
        if let Content::Scene(scene) = Document::load(&Origin::Bundled(name)).unwrap().content {
            scenes.push(scene);
        }
    }
    scenes
}

/// A hundred steps of a random scene, with random edits.
pub fn random_session(seed: u64) -> Session {
    let mut rng = Seed(seed).rng();
    let mut session = Session::new(Arc::new(random_scene(&mut rng)));
    live(&mut session, 100, &mut rng);
    session
}

pub fn json_of(session: &Session) -> String {
    recording_writer::to_json(&session.main.run.recording()).unwrap()
}

pub fn reopen(recording: &Recording) -> Result<Recording, Error> {
    recording::parse("test", &recording_writer::to_json(recording).unwrap())
}

/// A temporary folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }

    pub fn open(&self, name: &str) -> Result<Document, Error> {
        Document::load(&Origin::File(self.path(name)))
    }

    pub fn scene(&self, name: &str) -> Scene {
        let document = self.open(name).unwrap_or_else(|error| panic!("{error}\n{}", self.read(name)));
        Scene::clone(&document.playable(1).unwrap().scene)
    }

    pub fn save(&self, scene: &Scene, name: &str) -> Saved {
        scene_writer::save(scene, &self.path(name), &[], None).unwrap()
    }
}
