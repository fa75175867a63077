//! Every scene that this window has worked on. It keeps one promise:
//! **the latest work is in its file, or in a recovery copy.**
//!
//! A document is *open* on the stage, or *parked* until the user comes back to it. Whatever replaces
//! the latest scene goes through here, and work that it would drop is first *set aside*. Each of the
//! three has a recovery copy of its own, which `update/autosave.rs` writes. `document.rs` says what
//! tuning, building and a draft are.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{DocumentKind, OpenDocument, SavedFile};
use super::file_watch::FileWatch;
use crate::app::platform::recovery::Importance;
use crate::error::Error;
use crate::files::origin::Origin;
use crate::history::timeline::RecordedFuture;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::scene::link::LinkId;

/// A document, with the state of its recovery copy.
pub struct Tracked {
    document: OpenDocument,
    copy_number: u64,
    copy_path: Option<PathBuf>,
    /// The document's revision when its copy was last brought up to date.
    copied_revision: Option<u64>,
}

impl Tracked {
    pub fn document(&self) -> &OpenDocument {
        &self.document
    }

    pub fn copy_number(&self) -> u64 {
        self.copy_number
    }

    pub fn copy_path(&self) -> Option<&Path> {
        self.copy_path.as_deref()
    }

    pub fn needs_copying(&self) -> bool {
        self.copied_revision != Some(self.document.revision())
    }

    /// With no path, there was nothing to keep.
    pub fn note_copied(&mut self, path: Option<PathBuf>) {
        self.copy_path = path;
        self.copied_revision = Some(self.document.revision());
    }

    fn holds_anything(&self) -> bool {
        self.copy_path.is_some() || self.document.unsaved_work().is_some()
    }

    pub fn note_copy_missing(&mut self) {
        self.copied_revision = None;
    }
}

/// What became of earlier work on a document that has been opened again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EarlierWork {
    None,
    Resumed,
    /// The file has changed meanwhile, and wins.
    SetAside,
}

pub struct Documents {
    open: Tracked,
    parked: Vec<Tracked>,
    set_aside: Vec<Tracked>,
    copies_numbered: u64,
}

impl Default for Documents {
    fn default() -> Self {
        let nothing =
            OpenDocument::new(Origin::Nowhere, DocumentKind::Bundled, Arc::default(), FileWatch::default());
        let open = Tracked { document: nothing, copy_number: 0, copy_path: None, copied_revision: None };
        Self { open, parked: Vec::new(), set_aside: Vec::new(), copies_numbered: 0 }
    }
}

impl Documents {
    pub fn open(&self) -> &OpenDocument {
        &self.open.document
    }

    /// For its typing and its files. Its scenes change only by the methods below.
    pub fn open_mut(&mut self) -> &mut OpenDocument {
        &mut self.open.document
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn open_copy_path(&self) -> Option<&Path> {
        self.open.copy_path()
    }

    pub fn open_tracked_mut(&mut self) -> &mut Tracked {
        &mut self.open
    }

    /// Parks the open document, and opens `fresh`, or the work that was parked on it.
    pub fn switch_to(&mut self, mut fresh: OpenDocument) -> EarlierWork {
        self.parked.retain(Tracked::holds_anything);
        self.set_aside.retain(Tracked::holds_anything);
        let opening = self.track(fresh.clone());
        let left = mem::replace(&mut self.open, opening);
        if left.document.can_be_resumed() {
            self.parked.push(left);
        } else {
            self.set_aside.push(left);
        }

        // This may be the one that was just left, if it is being opened again.
        let Some(mut earlier) = self.take_parked(&fresh) else { return EarlierWork::None };
        let has_work = earlier.document.unsaved_work().is_some();
        if has_work && earlier.document.still_fits(&fresh) {
            let latest = earlier.document.latest().clone();
            earlier.document.set_scenes(latest.clone(), latest);
            earlier.document.set_watch(fresh.watch().clone());
            self.open = earlier;
            return EarlierWork::Resumed;
        }
        fresh.inherit_drafts(&earlier.document);
        self.open.document = fresh;
        self.set_aside.push(earlier);
        if has_work { EarlierWork::SetAside } else { EarlierWork::None }
    }

    /// A lesson has been loaded again, and its pages may have moved. Work on a page goes to the nearest
    /// one that has its scene. Gives whether some had none to go to, and was set aside.
    pub fn follow_pages(&mut self, lesson: &Origin, scenes: &[&Arc<Scene>]) -> EarlierWork {
        let mut outcome = EarlierWork::None;
        let mut taken = Vec::new();
        for tracked in self.parked.iter_mut().chain([&mut self.open]) {
            let document = &mut tracked.document;
            let Some(old_index) = document.page_of(lesson) else { continue };
            if document.unsaved_work().is_none() {
                document.leave_lesson();
                continue;
            }
            let fitting = (0..scenes.len())
                .filter(|index| scenes[*index] == document.saved() && !taken.contains(index));
            match fitting.min_by_key(|index| index.abs_diff(old_index)) {
                Some(index) => {
                    taken.push(index);
                    document.move_to_page(index);
                }
                None => {
                    if document.unsaved_work().is_some_and(|work| work.importance == Importance::Work) {
                        outcome = EarlierWork::SetAside;
                    }
                    document.leave_lesson();
                }
            }
        }
        let without_a_page = self.parked.extract_if(.., |parked| !parked.document.can_be_resumed());
        self.set_aside.extend(without_a_page);
        outcome
    }

    fn take_parked(&mut self, document: &OpenDocument) -> Option<Tracked> {
        let index = self.parked.iter().position(|parked| parked.document.is_same_document(document))?;
        Some(self.parked.remove(index))
    }

    fn track(&mut self, document: OpenDocument) -> Tracked {
        Tracked { document, copy_number: self.next_copy_number(), copy_path: None, copied_revision: None }
    }

    pub fn next_copy_number(&mut self) -> u64 {
        self.copies_numbered += 1;
        self.copies_numbered
    }

    /// What was done on a page's stage has gone into the lesson's draft, which has a copy of its own.
    pub fn note_kept_in_lesson(&mut self) {
        self.open.document.note_kept_elsewhere();
    }

    /// Makes a change to the scene on show, ahead of the engine, or says why it cannot be made.
    pub fn change(&mut self, change: &Change, future: RecordedFuture) -> Result<(), Error> {
        let document = self.open();
        let changed = Arc::new(document.shown().changed(change)?);
        let is_rewound = !Arc::ptr_eq(document.shown(), document.latest());
        if is_rewound && future == RecordedFuture::Keep {
            // The engine will say what the changes ahead make of it. Until then, this is the best guess.
            let latest =
                document.latest().changed(change).map_or_else(|_| document.latest().clone(), Arc::new);
            self.set_scenes(changed, latest);
        } else {
            self.drop_future();
            self.set_scenes(changed.clone(), changed);
        }
        Ok(())
    }

    /// The step on show becomes the end of the timeline.
    pub fn drop_future(&mut self) {
        if self.open().has_building_ahead() {
            self.set_aside_open_work();
        }
        let shown = self.open().shown().clone();
        self.set_scenes(shown.clone(), shown);
    }

    /// The run begins again from a scene that does not follow from the latest one.
    pub fn begin_again_from(&mut self, scene: Arc<Scene>) {
        if self.open().would_lose_building_to(&scene) {
            self.set_aside_open_work();
        }
        self.set_scenes(scene.clone(), scene);
    }

    /// Back to how the document was when it was opened or saved.
    pub fn restore(&mut self) {
        // Undo ends with the visit, and the sliders of the user's own scene may be an hour's work.
        let document = self.open();
        if document.own_file().is_some() && document.latest() != document.saved() && !document.is_built_on() {
            self.set_aside(document.as_unsaved(Importance::Tuning));
        }
        self.begin_again_from(self.open().saved_at_end().clone());
        self.set_scenes(self.open().saved().clone(), self.open().saved_at_end().clone());
    }

    /// Takes the engine's word for both scenes, once it has carried out every command.
    pub fn follow_engine(&mut self, shown: Arc<Scene>, latest: Arc<Scene>) {
        self.set_scenes(shown, latest);
        self.open.document.forget_applied_drafts();
    }

    fn set_scenes(&mut self, shown: Arc<Scene>, latest: Arc<Scene>) {
        if !Arc::ptr_eq(self.open().latest(), &latest) && self.open().would_lose_a_draft_to(&latest) {
            self.set_aside_open_work();
        }
        self.open.document.set_scenes(shown, latest);
    }

    /// Gives the work so far a recovery copy of its own, unless it has one.
    pub fn set_aside_open_work(&mut self) {
        self.set_aside(self.open().as_unsaved(Importance::Work));
    }

    /// Likewise, with a text that is about to be written over as that link's draft.
    pub fn set_aside_script_text(&mut self, link: LinkId, text: String) {
        let mut document = self.open().as_unsaved(Importance::Work);
        document.set_draft(link.into(), text);
        self.set_aside(document);
    }

    fn set_aside(&mut self, document: OpenDocument) {
        let work = document.unsaved_work();
        if self.set_aside.iter().all(|aside| aside.document.unsaved_work() != work) {
            let aside = self.track(document);
            self.set_aside.push(aside);
        }
    }

    /// The latest scene is now in that file. Gives the copies that this has made needless.
    pub fn note_saved(&mut self, file: SavedFile) -> Vec<PathBuf> {
        self.open.document.become_file(file);
        let saved = self.open.document.clone();
        if let Some(overwritten) = self.take_parked(&saved) {
            self.set_aside.push(overwritten);
        }
        let is_saved = |aside: &mut Tracked| {
            aside.document.latest() == saved.latest() && aside.document.unapplied_drafts().is_empty()
        };
        self.set_aside.extract_if(.., is_saved).filter_map(|aside| aside.copy_path).collect()
    }

    /// The user has opened or discarded a copy that was set aside, so it is not to be written again.
    pub fn forget_copy(&mut self, path: &Path) {
        self.set_aside.retain(|aside| aside.copy_path() != Some(path));
    }

    /// Whether it is the copy of a document that is open or parked.
    pub fn is_live_copy(&self, path: &Path) -> bool {
        self.parked.iter().chain([&self.open]).any(|tracked| tracked.copy_path() == Some(path))
    }

    pub fn has_work_without_a_copy(&self) -> bool {
        let has_work = |tracked: &Tracked| {
            tracked.document.unsaved_work().is_some_and(|work| work.importance == Importance::Work)
        };
        self.all().any(|tracked| tracked.needs_copying() && has_work(tracked))
    }

    pub fn all(&self) -> impl Iterator<Item = &Tracked> {
        self.set_aside.iter().chain(&self.parked).chain([&self.open])
    }

    /// What was set aside comes first, so that it is on the disk before what replaced it.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Tracked> {
        self.set_aside.iter_mut().chain(&mut self.parked).chain([&mut self.open])
    }
}
