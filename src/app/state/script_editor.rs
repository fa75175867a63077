//! The script editor's panel. Its typing belongs to the document, and outlives the panel.

use std::collections::HashSet;

use crate::scene::link::LinkId;
use crate::scene::scripts::ScriptId;

const MAX_CONSOLE_LINES: usize = 100;

/// Why a text is not running.
pub struct Fault {
    pub message: String,
    /// The text that failed.
    pub source: String,
    /// Counted from 1.
    pub line: Option<usize>,
}

#[derive(Default)]
pub struct ScriptEditor {
    /// What it is open on.
    subject: Option<ScriptId>,
    fault: Option<Fault>,
    lists_functions: bool,
    /// Scripts that failed with no earlier text to go back to. A new text switches them on again.
    muted_by_failure: HashSet<LinkId>,
    /// What scripts have printed.
    console: Vec<String>,
}

impl ScriptEditor {
    pub fn subject(&self) -> Option<ScriptId> {
        self.subject
    }

    pub fn open(&mut self, subject: ScriptId) {
        self.subject = Some(subject);
    }

    pub fn close(&mut self) {
        self.subject = None;
    }

    pub fn lists_functions(&self) -> bool {
        self.lists_functions
    }

    pub fn list_functions(&mut self, is_on: bool) {
        self.lists_functions = is_on;
    }

    pub fn error(&self) -> Option<&str> {
        self.fault.as_ref().map(|fault| fault.message.as_str())
    }

    pub fn set_fault(&mut self, fault: Option<Fault>) {
        self.fault = fault;
    }

    /// The line to mark in a text, for as long as it reads as it did when it failed.
    pub fn faulty_line_of(&self, text: &str) -> Option<usize> {
        let fault = self.fault.as_ref()?;
        let index = fault.line?.checked_sub(1)?;
        fault.line.filter(|_| text.lines().nth(index) == fault.source.lines().nth(index))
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
        self.subject = None;
        self.fault = None;
        self.muted_by_failure.clear();
    }
}
