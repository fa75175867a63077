//! The script editor's panel. The typing itself belongs to the document, and outlives the panel.

use std::collections::HashSet;

use crate::scene::group::LinkId;

const MAX_CONSOLE_LINES: usize = 100;

#[derive(Default)]
pub struct ScriptEditor {
    /// The link that it is open on.
    link: Option<LinkId>,
    error: Option<String>,
    /// Scripts that failed with no earlier text to go back to. A new text switches them on again.
    muted_by_failure: HashSet<LinkId>,
    /// What scripts have printed.
    console: Vec<String>,
}

impl ScriptEditor {
    pub fn link(&self) -> Option<LinkId> {
        self.link
    }

    pub fn open(&mut self, link: LinkId) {
        self.link = Some(link);
    }

    pub fn close(&mut self) {
        self.link = None;
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub fn set_error(&mut self, error: Option<String>) {
        self.error = error;
    }

    pub fn note_muted(&mut self, link: LinkId) {
        self.muted_by_failure.insert(link);
    }

    pub fn was_muted_by_failure(&self, link: LinkId) -> bool {
        self.muted_by_failure.contains(&link)
    }

    pub fn note_unmuted(&mut self, link: LinkId) {
        self.muted_by_failure.remove(&link);
    }

    pub fn console(&self) -> &[String] {
        &self.console
    }

    pub fn print(&mut self, lines: Vec<String>) {
        self.console.extend(lines);
        let excess = self.console.len().saturating_sub(MAX_CONSOLE_LINES);
        self.console.drain(..excess);
    }

    pub fn forget_scene(&mut self) {
        self.link = None;
        self.error = None;
        self.muted_by_failure.clear();
    }
}
