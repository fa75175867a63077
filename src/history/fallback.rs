//! What to do about a script that fails: go back to its last text that has not failed, or mute it.

use std::collections::HashMap;

use crate::params::spelling;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::scene::link::LinkId;

/// A script's failure, and what was done about it.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptFailure {
    pub link: LinkId,
    /// The text that failed.
    pub source: String,
    pub message: String,
    pub line: Option<usize>,
    /// Whether it was muted, since it had no earlier text to go back to.
    pub muted: bool,
}

/// The texts that scripts have had, oldest first.
#[derive(Clone, Default)]
pub struct EarlierTexts(HashMap<LinkId, Vec<String>>);

impl EarlierTexts {
    /// Takes note of a change that was made to the scene `before`.
    pub fn note(&mut self, before: &Scene, change: &Change) {
        if let Change::Add { part: Part::Link(..), .. } = change {
            // The new link may have the id of one whose adding was undone.
            self.0.remove(&before.unused_link_id());
        }
        if let Change::Set { part: Part::Link(group, place), key, .. } = change
            && spelling::fold(key) == "source"
        {
            let link = &before.groups[*group].chain[*place];
            if let Some(script) = link.script() {
                self.0.entry(link.id).or_default().push(script.source.clone());
            }
        }
    }

    /// Forgets a text that has failed, and gives the latest of the rest.
    pub fn instead_of(&mut self, link: LinkId, failed: &str) -> Option<String> {
        let texts = self.0.get_mut(&link)?;
        texts.retain(|text| text != failed);
        texts.last().cloned()
    }
}
