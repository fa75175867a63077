//! What is open and where it came from: opening, saving, live reload, and keeping unsaved work.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::App;
use super::grip::TargetGrip;
use super::panels::chooser::Purpose;
use super::presenter::Presenter;
use super::settings::{Home, Settings};
use super::worker::Command;
use crate::error::Error;
use crate::files::document::{Content, Document, script_files};
use crate::files::origin::Origin;
use crate::files::scene_writer;
use crate::history::run::Recording;
use crate::params::{Params, Value};
use crate::picture::primitives::camera::Camera;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;

/// Seconds between looks at the disk. Editors save by renaming, which polling sees and a watch may not.
const POLL: f64 = 0.5;

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}

pub struct Desk {
    pub origin: Origin,
    /// The scene as written, which sliders go back to.
    pub written: Arc<Scene>,
    /// The scene at the end of the timeline: the work to keep, even while the past is on show.
    pub newest: Arc<Scene>,
    /// Why the file on disk cannot be loaded at present.
    pub broken: Option<Error>,
    /// Copies of work that earlier starts did not save.
    pub offered: Vec<PathBuf>,
    pub home: Option<Home>,
    /// Whether the origin is a scene file, and not a lesson or a recording.
    is_scene: bool,
    /// Scenes that were switched away from: as written, and as changed.
    kept: HashMap<Origin, [Arc<Scene>; 2]>,
    stamps: HashMap<PathBuf, Stamp>,
    last_poll: f64,
    /// Nothing, if the settings file could not be read, and so must not be written over.
    saved_settings: Option<Settings>,
    copied: Option<Arc<Scene>>,
    /// Names this start's copies of unsaved work.
    copy_number: u64,
}

impl Desk {
    pub fn new(home: Option<Home>, settings: Option<&Settings>) -> Self {
        Self {
            origin: Origin::Nowhere,
            written: Arc::default(),
            newest: Arc::default(),
            broken: None,
            offered: home.as_ref().map(Home::unsaved).unwrap_or_default(),
            home,
            is_scene: false,
            kept: HashMap::new(),
            stamps: HashMap::new(),
            last_poll: 0.0,
            saved_settings: settings.cloned(),
            copied: None,
            copy_number: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64),
        }
    }

    /// Whether the file has changed since this was last asked.
    fn has_changed(&mut self, path: &Path) -> bool {
        let now = stamp(path);
        self.stamps.insert(path.into(), now).is_some_and(|then| then != now)
    }

    /// The copy of unsaved work that is open, if it is one.
    pub fn recovered(&self) -> Option<&Path> {
        let Origin::File(path) = &self.origin else { return None };
        Some(&**path)
            .filter(|path| self.home.as_ref().is_some_and(|home| path.starts_with(home.0.join("unsaved"))))
    }

    fn copy_path(&self) -> Option<PathBuf> {
        Some(self.home.as_ref()?.unsaved_path(&self.origin.name(), self.copy_number))
    }
}

impl App {
    pub(super) fn open_origin(&mut self, origin: Origin) {
        match Document::load(&origin) {
            Ok(document) => self.open(document),
            Err(error) => self.complain(error),
        }
    }

    pub(super) fn open(&mut self, Document { origin, content }: Document) {
        self.put_away();
        self.desk.is_scene = matches!(content, Content::Scene(_));
        self.desk.origin = origin.clone();
        if let (Origin::File(path), None) = (&origin, self.desk.recovered()) {
            self.settings.note_recent(path);
        }
        match content {
            Content::Scene(written) => {
                let kept = self.desk.kept.remove(&origin);
                // If the file has changed meanwhile it wins, and the old changes stay on offer.
                self.desk.copy_number += u64::from(kept.as_ref().is_some_and(|[then, _]| *then != written));
                let scene =
                    kept.filter(|[then, _]| *then == written).map_or(written.clone(), |[_, changed]| changed);
                self.begin(scene.into(), written);
            }
            Content::Recording(recording) => self.begin((*recording).clone(), recording.scene.clone()),
            Content::Lesson(lesson) => {
                self.lesson = Some(Presenter::new(lesson, origin));
                self.show_page(0);
            }
        }
        self.poll_files();
    }

    /// Keeps the open scene's changes for a return to it.
    pub(super) fn put_away(&mut self) {
        self.copy_unsaved();
        self.close_script();
        if self.desk.is_scene && self.desk.newest != self.desk.written {
            self.desk
                .kept
                .insert(self.desk.origin.clone(), [self.desk.written.clone(), self.desk.newest.clone()]);
        }
        self.lesson.iter_mut().for_each(|lesson| lesson.on_detour = true);
        (self.desk.is_scene, self.desk.broken) = (false, None);
        self.desk.stamps.clear();
    }

    fn begin(&mut self, recording: Recording, written: Arc<Scene>) {
        self.show(recording.scene.clone(), written);
        self.engine.send(Command::Open { recording, compare: Vec::new(), start_at: 0.0, cue: None });
    }

    /// Sets the window up for a scene that the engine is being told to open.
    pub(super) fn show(&mut self, scene: Arc<Scene>, written: Arc<Scene>) {
        (self.view, self.camera) = (scene.view.clone(), Camera::default());
        self.grip = TargetGrip::new(scene.uses_target());
        (self.desk.newest, self.scene, self.desk.written) = (scene.clone(), scene, written);
        self.clock.paused = false;
        self.hand.put_down();
        self.panels.forget_scene();
    }

    pub(super) fn restore(&mut self) {
        match &self.lesson {
            Some(lesson) if !lesson.on_detour => self.show_page(lesson.index),
            _ if !self.desk.is_scene => self.open_origin(self.desk.origin.clone()),
            _ => {
                // Moved sliders are meant to go, but things that were built are worth a copy.
                if self.desk.newest.parts().count() != self.desk.written.parts().count() {
                    self.set_copy_aside();
                }
                self.begin(self.desk.written.clone().into(), self.desk.written.clone());
            }
        }
    }

    pub(super) fn save(&mut self) {
        if let Some(editor) = self.panels.script.as_mut().filter(|_| self.typing) {
            // Not at once: the keys before this one in the frame have yet to reach the text.
            editor.apply_soon = true;
            return;
        }
        match self.desk.origin.clone() {
            Origin::File(path)
                if self.desk.is_scene && self.desk.recovered().is_none() && self.desk.broken.is_none() =>
            {
                self.save_as(&path).unwrap_or_else(|error| self.complain(error));
            }
            _ => self.choose_file(Purpose::Scene),
        }
    }

    pub(super) fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        let mut scene = Scene { view: self.view.clone(), ..(*self.scene).clone() };
        // A bundled scene's claims were about its own numbers, and are not the user's to answer for.
        if matches!(self.desk.origin, Origin::Bundled(_)) {
            scene.claims.clear();
        }
        scene_writer::save(&scene, path, &[])?;
        for copy in self
            .desk
            .copy_path()
            .into_iter()
            .chain(self.desk.recovered().filter(|it| *it != path).map(Path::to_path_buf))
        {
            std::fs::remove_file(copy).ok();
        }
        (self.desk.written, self.desk.is_scene) = (self.scene.clone(), false);
        let editor = self.panels.script.take();
        self.put_away();
        self.panels.script = editor;
        (self.desk.origin, self.desk.is_scene) = (Origin::File(path.into()), true);
        self.desk.kept.remove(&self.desk.origin);
        self.settings.note_recent(path);
        self.poll_files();
        self.tell(format!("Saved {}", path.display()));
        Ok(())
    }

    pub(super) fn tend_desk(&mut self) {
        if self.now - self.desk.last_poll >= POLL {
            self.desk.last_poll = self.now;
            self.poll_files();
            self.keep_work();
        }
    }

    /// Writes out whatever would be lost if the program ended now.
    pub(super) fn keep_work(&mut self) {
        self.copy_unsaved();
        if let (Some(home), Some(saved)) = (&self.desk.home, &mut self.desk.saved_settings)
            && *saved != self.settings
        {
            *saved = self.settings.clone();
            home.save_settings(saved).unwrap_or_else(|error| self.complain(error));
        }
    }

    fn copy_unsaved(&mut self) {
        let same = self
            .desk
            .copied
            .replace(self.desk.newest.clone())
            .is_some_and(|copied| Arc::ptr_eq(&copied, &self.desk.newest));
        let (Some(home), Some(path), false, true) =
            (&self.desk.home, self.desk.copy_path(), same, self.desk.is_scene)
        else {
            return;
        };
        if self.desk.newest == self.desk.written {
            std::fs::remove_file(path).ok();
        } else if let Err(error) = home.keep_unsaved(&path, &self.desk.newest) {
            self.desk.home = None;
            self.complain(format!("Unsaved work can no longer be kept for the next start. {error}"));
        }
    }

    /// Leaves the copy of the work so far for the next start to offer, and begins another.
    pub(super) fn set_copy_aside(&mut self) {
        self.copy_unsaved();
        self.desk.copy_number += 1;
    }

    fn poll_files(&mut self) {
        let origin = self.desk.origin.clone();
        let Origin::File(path) = &origin else { return };
        // A scene that a script broke is mended by a change to the script, which is not being watched.
        let retry = self.desk.broken.as_ref().is_some_and(|error| error.to_string().contains(".rhai"));
        let page_scene = self.presenting().and_then(|lesson| origin.of_page(&lesson.page().scene).ok());
        let page_changed = matches!(page_scene, Some(Origin::File(path)) if self.desk.has_changed(&path));
        if self.desk.has_changed(path) || page_changed || retry {
            match Document::load(&origin) {
                Ok(document) => self.reload(document),
                Err(error) => self.desk.broken = Some(error),
            }
            return;
        }
        for (group, link, file) in script_files(&self.scene) {
            let Ok(path) = origin.beside(&file) else { continue };
            if self.desk.stamps.get(&path).is_some_and(|then| *then != stamp(&path)) {
                self.reload_script(Part::Link(group, link), &file);
            }
        }
        for path in script_files(&self.scene).iter().filter_map(|(_, _, file)| origin.beside(file).ok()) {
            self.desk.has_changed(&path);
        }
    }

    fn reload(&mut self, document: Document) {
        let (camera, paused, page) =
            (self.camera, self.clock.paused, self.lesson.as_ref().map_or(0, |it| it.index));
        self.set_copy_aside();
        self.desk.is_scene = false;
        let is_lesson = matches!(document.content, Content::Lesson(_));
        self.open(document);
        if is_lesson {
            self.show_page(page);
        } else {
            (self.camera, self.clock.paused) = (camera, paused);
        }
        self.tell("Reloaded, since the file changed");
    }

    fn reload_script(&mut self, part: Part, file: &str) {
        self.gesture = self.gesture.next();
        let outcome = self.desk.origin.script(file).and_then(|text| {
            self.panels
                .script
                .iter_mut()
                .filter(|editor| editor.part == part)
                .for_each(|editor| editor.follow_file(&text));
            Ok(self.set_script(part, text)?)
        });
        if let Err(mistake) = outcome {
            self.complain(format!("{file}, {mistake}"));
        }
    }

    /// A script's new text is an edit like any other. One that does not compile is not made.
    pub(super) fn set_script(&mut self, part: Part, text: String) -> Result<(), String> {
        let value = Value::Text(text);
        let unchanged =
            self.scene.part(part).and_then(|link: &dyn Params| link.get("source")).as_ref() == Some(&value);
        let outcome = if unchanged {
            Ok(())
        } else {
            self.try_change(Change::Set { part, key: "source".into(), value })
        };
        let outcome = outcome.map_err(|fault| fault.to_string().trim_start_matches("`source`: ").to_owned());
        // A script that had no good version to fall back on was muted, and a new text deserves a try.
        if outcome.is_ok() && !unchanged && self.panels.script_mistake.is_some() {
            self.set(part, "muted", Value::Switch(false));
        }
        (self.panels.script_mistake, self.panels.notice) = (outcome.clone().err(), None);
        outcome
    }
}
