//! The lessons that have been changed in this window. Like a scene, each is in its file or in a recovery copy,
//! and stays at hand until the window closes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Error;
use crate::files::origin::Origin;
use crate::files::packet::PackedFile;
use crate::files::writers::lesson_draft::LessonDraft;

/// Each holds only the pages that it does not share with the next.
const MAX_UNDOS: usize = 200;

/// A field of the editor. Typing on in the same one is one undo.
pub type Field = (usize, &'static str);

pub struct Draft {
    origin: Origin,
    lesson: LessonDraft,
    /// Of the file that it is a draft of, if there is one.
    text_in_file: Option<Arc<str>>,
    is_saved: bool,
    /// Each with the page that was on show.
    earlier: Vec<(LessonDraft, usize)>,
    last_field: Option<Field>,
    copy_number: u64,
    copy_path: Option<PathBuf>,
    needs_copying: bool,
}

impl Draft {
    pub fn of_file(origin: Origin, lesson: LessonDraft, text: Arc<str>, copy_number: u64) -> Self {
        Self { origin, text_in_file: Some(text), is_saved: true, ..Self::in_no_file("", lesson, copy_number) }
    }

    pub fn in_no_file(name: &str, lesson: LessonDraft, copy_number: u64) -> Self {
        Self {
            origin: origin_of_no_file(name),
            lesson,
            text_in_file: None,
            is_saved: false,
            earlier: Vec::new(),
            last_field: None,
            copy_number,
            copy_path: None,
            needs_copying: true,
        }
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// That of its file, without the ending.
    pub fn name(&self) -> String {
        Path::new(&self.origin.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn lesson(&self) -> &LessonDraft {
        &self.lesson
    }

    pub fn is_saved(&self) -> bool {
        self.is_saved
    }

    pub fn is_draft_of(&self, text: &str) -> bool {
        self.text_in_file.as_deref() == Some(text)
    }

    /// If it is refused, nothing has changed. `page` is the one on show, which an undo comes back to.
    pub fn change(
        &mut self,
        page: usize,
        field: Option<Field>,
        change: impl FnOnce(&mut LessonDraft) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut changed = self.lesson.clone();
        change(&mut changed)?;
        let before = std::mem::replace(&mut self.lesson, changed);
        if field.is_none() || field != self.last_field {
            self.earlier.push((before, page));
        }
        if self.earlier.len() > MAX_UNDOS {
            self.earlier.remove(0);
        }
        self.last_field = field;
        self.note_changed();
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Gives the page to show.
    pub fn undo(&mut self) -> Option<usize> {
        let (lesson, page) = self.earlier.pop()?;
        self.lesson = lesson;
        self.last_field = None;
        self.note_changed();
        Some(page)
    }

    fn note_changed(&mut self) {
        self.is_saved = false;
        self.needs_copying = true;
    }

    pub fn note_saved(&mut self, origin: Origin, text: Arc<str>) {
        self.origin = origin;
        self.text_in_file = Some(text);
        self.is_saved = true;
        self.needs_copying = true;
    }

    /// Its file now holds another lesson.
    pub fn part_from_file(&mut self) {
        self.origin = origin_of_no_file(&self.name());
        self.text_in_file = None;
    }

    pub fn copy_number(&self) -> u64 {
        self.copy_number
    }

    pub fn copy_path(&self) -> Option<&Path> {
        self.copy_path.as_deref()
    }

    pub fn needs_copying(&self) -> bool {
        self.needs_copying
    }

    /// With no path, there was nothing to keep.
    pub fn note_copied(&mut self, path: Option<PathBuf>) {
        self.copy_path = path;
        self.needs_copying = false;
    }

    pub fn note_copy_missing(&mut self) {
        self.needs_copying = true;
    }
}

/// It equals no other, even of the same name.
fn origin_of_no_file(name: &str) -> Origin {
    Origin::Packed(PackedFile::alone(&format!("{name}.toml"), &[]))
}
