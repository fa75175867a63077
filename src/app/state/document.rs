//! One scene that is being worked on, in its three versions, with the typing in its scripts.
//!
//! | Version | What it is |
//! |---|---|
//! | saved | As its file has it. Sliders go back to this. |
//! | latest | At the end of the timeline. This is the work: it is what Save writes. |
//! | shown | At the step on the stage. It is an older one while the run is rewound. |
//!
//! The user's work is of three sorts:
//!
//! - *Tuning* is what sliders, switches and menus can change.
//! - *Building* is any other change: a rock, a vehicle, a link, a name, an applied script.
//! - A *draft* is text that was typed into the script editor and is not running.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_watch::FileWatch;
use super::script_links::{matching_ids, with_source};
use super::tuning::is_only_tuned;
use crate::app::platform::recovery::{Importance, Work};
use crate::files::origin::Origin;
use crate::history::run::Recording;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::scene::link::LinkId;
use crate::scene::scripts::ScriptId;

#[derive(Clone)]
pub enum DocumentKind {
    /// Or made from a map or a track. Either way, Save asks for a name.
    Bundled,
    /// The user's own, which Save writes back to.
    SceneFile,
    /// Of a lesson, counted from 0.
    Page(usize),
    /// Of a lesson that has changed, and no longer has it.
    FormerPage,
    Recording(Arc<Recording>),
    /// Opened from a recovery copy, and so in no file at all.
    Recovered(Importance),
}

/// The file that a script link's text lives in.
#[derive(Clone)]
pub struct ScriptFile {
    pub path: PathBuf,
    /// As it was last read or written.
    pub text: String,
    /// Whether that text has an error, so that an older one is running.
    pub is_faulty: bool,
}

impl ScriptFile {
    pub fn new(path: PathBuf, text: String) -> Self {
        Self { path, text, is_faulty: false }
    }
}

/// Where a save has put a scene.
pub struct SavedFile {
    pub path: PathBuf,
    pub full_path: PathBuf,
    pub script_files: BTreeMap<LinkId, ScriptFile>,
    /// Those of the scene that was written over, if they were kept.
    pub inherited_claims: Option<Vec<Claim>>,
    pub watch: FileWatch,
}

#[derive(Clone)]
pub struct OpenDocument {
    /// As the user named it.
    origin: Origin,
    /// The same with its full path, to know it by when it is named another way.
    identity: Origin,
    kind: DocumentKind,
    /// What its recovery copy is called.
    name: String,
    saved: Arc<Scene>,
    /// What `saved` comes to at the end of its own timeline. It is the same scene, except where a
    /// recording's edits or a page's comparison change it. Those changes are not the user's work.
    saved_at_end: Arc<Scene>,
    latest: Arc<Scene>,
    shown: Arc<Scene>,
    /// Typing that has not been applied, or was applied and failed.
    drafts: BTreeMap<ScriptId, String>,
    /// For each draft, the text that the editor showed when the typing began.
    draft_bases: BTreeMap<ScriptId, String>,
    script_files: BTreeMap<LinkId, ScriptFile>,
    watch: FileWatch,
    /// What to save in place of the scene's own claims. A bundled scene's were about its own numbers,
    /// and are not the user's to answer for.
    claims_to_save: Option<Vec<Claim>>,
    /// Grows whenever the unsaved work may have changed.
    revision: u64,
}

impl OpenDocument {
    pub fn new(origin: Origin, kind: DocumentKind, scene: Arc<Scene>, watch: FileWatch) -> Self {
        let file_name = origin.name();
        let stem = Path::new(&file_name).file_stem().unwrap_or_default().to_string_lossy();
        let name = match kind {
            DocumentKind::Page(index) => format!("{stem} page {}", index + 1),
            _ => stem.into_owned(),
        };
        Self {
            claims_to_save: matches!(origin, Origin::Bundled(_)).then(Vec::new),
            identity: origin.clone(),
            origin,
            kind,
            name,
            saved: scene.clone(),
            saved_at_end: scene.clone(),
            latest: scene.clone(),
            shown: scene,
            drafts: BTreeMap::new(),
            draft_bases: BTreeMap::new(),
            script_files: BTreeMap::new(),
            watch,
            revision: 0,
        }
    }

    pub fn recovered(origin: Origin, name: String, work: Work) -> Self {
        let kind = DocumentKind::Recovered(work.importance);
        Self { name, drafts: work.drafts, ..Self::new(origin, kind, work.scene, FileWatch::default()) }
    }

    pub fn known_as(self, identity: Origin) -> Self {
        Self { identity, ..self }
    }

    /// For a run that comes to another scene by itself.
    pub fn ending_in(self, scene: Arc<Scene>) -> Self {
        Self { saved_at_end: scene.clone(), latest: scene, ..self }
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn kind(&self) -> &DocumentKind {
        &self.kind
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn saved(&self) -> &Arc<Scene> {
        &self.saved
    }

    pub fn latest(&self) -> &Arc<Scene> {
        &self.latest
    }

    pub fn shown(&self) -> &Arc<Scene> {
        &self.shown
    }

    pub fn watch(&self) -> &FileWatch {
        &self.watch
    }

    pub fn set_watch(&mut self, watch: FileWatch) {
        self.watch = watch;
    }

    /// The saved scene is no longer the one in the file.
    pub fn note_file_replaced(&mut self) {
        self.watch = FileWatch::default();
    }

    pub(super) fn saved_at_end(&self) -> &Arc<Scene> {
        &self.saved_at_end
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The file that Save writes to without asking.
    pub fn own_file(&self) -> Option<&Path> {
        match (&self.kind, &self.origin) {
            (DocumentKind::SceneFile, Origin::File(path)) => Some(path),
            _ => None,
        }
    }

    /// Which page it is, if it is one of that lesson.
    pub(super) fn page_of(&self, lesson: &Origin) -> Option<usize> {
        match self.kind {
            DocumentKind::Page(index) if self.identity == *lesson => Some(index),
            _ => None,
        }
    }

    pub(super) fn move_to_page(&mut self, index: usize) {
        self.kind = DocumentKind::Page(index);
    }

    pub(super) fn leave_lesson(&mut self) {
        self.kind = DocumentKind::FormerPage;
    }

    pub fn is_same_document(&self, other: &Self) -> bool {
        let page = |document: &Self| match document.kind {
            DocumentKind::Page(index) => Some(index),
            _ => None,
        };
        self.identity == other.identity && page(self) == page(other)
    }

    /// The latest scene, as it is to be written.
    pub fn scene_to_save(&self) -> Arc<Scene> {
        let mut scene = self.latest.clone();
        if let Some(claims) = &self.claims_to_save {
            let to_save = Arc::make_mut(&mut scene);
            // A task is its claims.
            if to_save.task.is_none() {
                to_save.claims.clear();
            }
            to_save.claims.extend(claims.iter().cloned());
        }
        scene
    }

    pub fn has_own_claims(&self) -> bool {
        self.claims_to_save.is_none()
    }

    /// The latest scene is safe in a lesson's draft.
    pub(super) fn note_kept_elsewhere(&mut self) {
        self.saved = self.latest.clone();
        self.saved_at_end = self.latest.clone();
        self.revision += 1;
    }

    /// What would be lost if the program ended now, and there were no recovery copy.
    pub fn unsaved_work(&self) -> Option<Work> {
        let drafts = self.unapplied_drafts();
        let importance = if drafts.is_empty() { self.importance_of_changes()? } else { Importance::Work };
        Some(Work { scene: self.scene_to_save(), drafts, importance })
    }

    pub fn is_changed(&self) -> bool {
        self.latest != self.saved && self.latest != self.saved_at_end
    }

    fn importance_of_changes(&self) -> Option<Importance> {
        let is_unchanged = !self.is_changed();
        match self.kind {
            DocumentKind::Recovered(Importance::Work) => Some(Importance::Work),
            DocumentKind::Recovered(Importance::Tuning) if is_unchanged => Some(Importance::Tuning),
            _ if is_unchanged => None,
            DocumentKind::SceneFile => Some(Importance::Work),
            _ if self.is_built_on() || self.latest.task.is_some() => Some(Importance::Work),
            _ => Some(Importance::Tuning),
        }
    }

    /// Whether more has been changed than sliders can change.
    pub fn is_built_on(&self) -> bool {
        !is_only_tuned(&self.saved, &self.latest) && !is_only_tuned(&self.saved_at_end, &self.latest)
    }

    /// Whether unsaved building would go if this took the place of the latest scene. Moved sliders
    /// are meant to go.
    pub fn would_lose_building_to(&self, replacement: &Arc<Scene>) -> bool {
        !Arc::ptr_eq(&self.latest, replacement)
            && self.is_built_on()
            && !is_only_tuned(replacement, &self.latest)
    }

    /// Whether something of the user's was built after the step on show. In their own file it counts
    /// even if it is saved, since the next save would write over it.
    pub fn has_building_ahead(&self) -> bool {
        !Arc::ptr_eq(&self.latest, &self.shown)
            && (self.is_built_on() || self.own_file().is_some())
            && !is_only_tuned(&self.shown, &self.latest)
    }

    /// The same scene and typing, as work that is in no file.
    pub(super) fn as_unsaved(&self, importance: Importance) -> Self {
        Self { kind: DocumentKind::Recovered(importance), ..self.clone() }
    }

    /// Whether some typing would be left without its link or field.
    pub fn would_lose_a_draft_to(&self, replacement: &Scene) -> bool {
        self.unapplied_drafts().keys().any(|&script| replacement.script_text(script).is_none())
    }

    /// Only [`super::documents::Documents`] may do this, since it first keeps what would be lost.
    pub(super) fn set_scenes(&mut self, shown: Arc<Scene>, latest: Arc<Scene>) {
        if !Arc::ptr_eq(&self.latest, &latest) {
            self.revision += 1;
        }
        self.shown = shown;
        self.latest = latest;
    }

    /// A draft is done with once it is the text that runs.
    pub(super) fn forget_applied_drafts(&mut self) {
        let is_in = |scene: &Scene, script, draft: &str| scene.script_text(script) == Some(draft);
        self.drafts.retain(|&script, draft| {
            !is_in(&self.latest, script, draft) || !is_in(&self.shown, script, draft)
        });
    }

    /// A draft whose link or field has been removed is not among them, but comes back with an undo.
    pub fn unapplied_drafts(&self) -> BTreeMap<ScriptId, String> {
        let mut drafts = self.drafts.clone();
        drafts.retain(|&script, draft| self.latest.script_text(script).is_some_and(|source| source != draft));
        drafts
    }

    pub fn has_draft(&self, script: ScriptId) -> bool {
        self.drafts.contains_key(&script)
    }

    /// What the editor holds after some typing.
    pub fn type_draft(&mut self, script: ScriptId, text: String) {
        if !self.has_draft(script)
            && let Some(running) = self.shown.script_text(script)
        {
            self.draft_bases.insert(script, running.to_owned());
        }
        self.drafts.insert(script, text);
        self.revision += 1;
    }

    /// Whether the draft grew from this text, so that the user has seen what applying it replaces.
    pub fn is_draft_based_on(&self, script: ScriptId, text: &str) -> bool {
        self.has_draft(script) && self.draft_bases.get(&script).is_some_and(|base| base == text)
    }

    /// Puts a text in the editor, for typing to go on from.
    pub fn set_draft(&mut self, script: ScriptId, text: String) {
        self.draft_bases.insert(script, text.clone());
        self.drafts.insert(script, text);
        self.revision += 1;
    }

    /// What the script editor shows: the typing, or else the text that runs.
    pub fn script_text(&self, script: ScriptId) -> Option<&str> {
        let running = self.shown.script_text(script)?;
        Some(self.drafts.get(&script).map_or(running, String::as_str))
    }

    pub fn script_files(&self) -> &BTreeMap<LinkId, ScriptFile> {
        &self.script_files
    }

    pub fn has_file_for(&self, script: ScriptId) -> bool {
        matches!(script, ScriptId::Link(link) if self.script_files.contains_key(&link))
    }

    pub fn set_script_file(&mut self, link: LinkId, file: ScriptFile) {
        if !file.is_faulty {
            // The saved scene is what loading the file would give, scripts included.
            self.saved = with_source(&self.saved, link, &file.text);
            self.saved_at_end = with_source(&self.saved_at_end, link, &file.text);
            self.revision += 1;
        }
        self.script_files.insert(link, file);
    }

    /// The latest scene has been written to a file, which is this document's from now on.
    pub(super) fn become_file(&mut self, file: SavedFile) {
        let SavedFile { path, full_path, script_files, inherited_claims, watch } = file;
        *self = Self {
            identity: Origin::File(full_path),
            shown: self.shown.clone(),
            drafts: self.drafts.clone(),
            draft_bases: self.draft_bases.clone(),
            script_files,
            claims_to_save: inherited_claims.or_else(|| self.claims_to_save.clone()),
            revision: self.revision + 1,
            ..Self::new(Origin::File(path), DocumentKind::SceneFile, self.latest.clone(), watch)
        };
    }

    /// Whether this document's work still belongs on `fresh`, which is the same one loaded again.
    pub(super) fn still_fits(&self, fresh: &Self) -> bool {
        let is_same_file = self.own_file().is_some() && self.watch == fresh.watch;
        let is_same_scene = self.saved == fresh.saved;
        fresh.can_be_resumed() && (is_same_file || is_same_scene)
    }

    /// A recording is opened to be played from its start, and recovered work has no file to come back by.
    pub(super) fn can_be_resumed(&self) -> bool {
        matches!(self.kind, DocumentKind::Bundled | DocumentKind::SceneFile | DocumentKind::Page(_))
    }

    /// Takes over the typing of the version that it replaces. Links of the same address get the same
    /// id, so that the typing also fits if the replacement is undone.
    pub(super) fn inherit_drafts(&mut self, old: &Self) {
        if !self.can_be_resumed() {
            return;
        }
        let new_ids = matching_ids(&old.latest, &self.saved);
        for scene in [&mut self.saved, &mut self.saved_at_end, &mut self.latest, &mut self.shown] {
            for link in Arc::make_mut(scene).groups.iter_mut().flat_map(|group| &mut group.chain) {
                link.id = new_ids[&link.id];
            }
        }
        let files = std::mem::take(&mut self.script_files);
        self.script_files = files.into_iter().map(|(id, file)| (new_ids[&id], file)).collect();
        self.drafts = old.unapplied_drafts();
        self.draft_bases = old.draft_bases.clone();
        // A draft that only mirrored a faulty file has been overtaken by whatever mended that.
        for (link, file) in &old.script_files {
            let script = ScriptId::Link(*link);
            if self.drafts.get(&script) == Some(&file.text) {
                self.drafts.remove(&script);
            }
        }
    }
}
