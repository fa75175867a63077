//! A recovery copy: work that is in no file of the user's yet.
//!
//! It is an ordinary scene or lesson file. Typing that is not running, and may not even compile, follows the
//! scene as comments, so that one atomic write keeps both.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::error::{Error, ErrorKind};
use crate::files::document::{Content, Document};
use crate::files::origin::Origin;
use crate::files::packet::PackedFile;
use crate::files::writers::lesson_draft::LessonDraft;
use crate::files::writers::scene_writer;
use crate::scene::data::Scene;
use crate::scene::scripts::ScriptId;

/// Of the copies that are only tuning. Work is never deleted unasked.
pub const MAX_TUNED_COPIES: usize = 20;
/// Begins a line that goes on with the JSON `[number, text]`. The number counts the scene's links from 0.
const DRAFT_LINE: &str = "#draft ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    /// Only the sliders of a bundled scene or a lesson were moved. It is kept, and never offered unasked.
    Tuning,
    /// Something was built or typed, or the user's own file was changed. The next start offers it.
    Work,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub scene: Arc<Scene>,
    /// The typing in each script that differs from the text that runs.
    pub drafts: BTreeMap<ScriptId, String>,
    pub importance: Importance,
}

/// One that is in the store.
#[derive(Clone, Debug, PartialEq)]
pub struct RecoveryCopy {
    pub path: PathBuf,
    /// Of the scene that the work began from.
    pub name: String,
    pub importance: Importance,
    pub age_in_seconds: u64,
}

impl RecoveryCopy {
    pub fn age_in_words(&self) -> String {
        let minutes = self.age_in_seconds / 60;
        let hours = minutes / 60;
        if minutes == 0 {
            format!("{} s ago", self.age_in_seconds)
        } else if hours == 0 {
            format!("{minutes} min ago")
        } else if hours < 48 {
            format!("{hours} h ago")
        } else {
            format!("{} days ago", hours / 24)
        }
    }
}

/// What a copy holds.
pub enum Recovered {
    Scene(Box<Work>),
    Lesson(Box<LessonDraft>),
}

impl Recovered {
    pub fn parse(copy: &RecoveryCopy, text: &str) -> Result<Self, Error> {
        let origin = Origin::Packed(PackedFile::alone(&copy.path.to_string_lossy(), &[]));
        let document = Document::parse(&origin, text)?;
        match &document.content {
            Content::Lesson(lesson) => Ok(Self::Lesson(Box::new(LessonDraft::of(lesson)?))),
            Content::Scene(_) | Content::Recording(_) => {
                Ok(Self::Scene(Box::new(Work::with_drafts_in(text, document.playable(1)?.scene, copy)?)))
            }
        }
    }
}

impl Work {
    pub fn to_text(&self) -> String {
        let mut text = scene_writer::to_toml(&self.scene);
        for (number, script) in self.scene.script_ids().enumerate() {
            if let Some(draft) = self.drafts.get(&script) {
                // JSON escapes every control code that a TOML comment cannot hold, except this one.
                let json = serde_json::json!([number, draft]).to_string().replace('\u{7f}', "\\u007f");
                text += &format!("\n{DRAFT_LINE}{json}");
            }
        }
        text
    }

    /// `scene` has been read from the same text.
    fn with_drafts_in(text: &str, scene: Arc<Scene>, copy: &RecoveryCopy) -> Result<Self, Error> {
        let file_name = &copy.name;
        let mut drafts = BTreeMap::new();
        // From the end, since a line inside a script's text could look like a draft.
        for json in text.lines().rev().map_while(|line| line.strip_prefix(DRAFT_LINE)) {
            let (number, draft): (usize, String) = serde_json::from_str(json)
                .map_err(|error| Error::new(ErrorKind::Syntax, error).about(file_name))?;
            let Some(script) = scene.script_ids().nth(number) else {
                return Err(Error::invalid("a draft belongs to no behaviour or field").about(file_name));
            };
            drafts.insert(script, draft);
        }
        Ok(Self { scene, drafts, importance: copy.importance })
    }
}
