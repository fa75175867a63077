//! The dialog for opening, saving and exporting. The app draws its own, as native ones are not
//! dependable under miniquad.

use std::path::{Path, PathBuf};

use crate::app::platform::storage::EntryKind;
use crate::error::Error;
use crate::export::csv::Rows;
use crate::files::readers::recording;
use crate::picture::primitives::theme::Theme;

/// egui only measures a dialog in its first frame, so the name's field takes the keyboard in this one.
const FOCUS_FRAME: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    SaveScene,
    SaveRecording,
    SaveLesson,
    HandIn,
    /// A folder of hand-ins, or a zip.
    Mark,
    SaveMarks,
    ExportFigure,
    ExportTable,
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::SaveScene => "Save the scene as",
            Self::SaveRecording => "Save a recording",
            Self::SaveLesson => "Save the lesson as",
            Self::HandIn => "Save the file to hand in",
            Self::Mark => "Choose the folder or zip to mark",
            Self::SaveMarks => "Save the marks",
            Self::ExportFigure => "Export a figure",
            Self::ExportTable => "Export CSV",
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &["toml", recording::EXTENSION, "map", "csv"],
            Self::SaveScene | Self::SaveLesson | Self::HandIn => &["toml"],
            Self::Mark => &["zip"],
            Self::SaveRecording => &[recording::EXTENSION],
            Self::ExportFigure => &["png", "svg", "gif"],
            Self::ExportTable | Self::SaveMarks => &["csv"],
        }
    }

    /// Whether a file is to be read, and not written.
    pub fn reads(self) -> bool {
        matches!(self, Self::Open | Self::Mark)
    }

    pub fn usual_extension(self) -> &'static str {
        self.extensions()[0]
    }

    pub fn takes(self, path: &Path) -> bool {
        let Some(extension) = path.extension() else { return false };
        self.extensions().iter().any(|known| extension.eq_ignore_ascii_case(known))
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FolderEntry {
    pub kind: EntryKind,
    pub path: PathBuf,
}

#[derive(Clone, Copy)]
pub struct ExportOptions {
    pub pixels: [u32; 2],
    pub theme: Theme,
    pub gif_seconds: u64,
    pub rows: Rows,
    pub is_for_excel: bool,
}

pub struct FileDialog {
    purpose: Purpose,
    frames_shown: u32,
    folder: PathBuf,
    entries: Vec<FolderEntry>,
    name: String,
    options: ExportOptions,
    /// Whether the user has been told that the named file is there already.
    has_warned: bool,
    error: Option<Error>,
}

impl FileDialog {
    pub fn new(purpose: Purpose, name: String, theme: Theme) -> Self {
        Self {
            purpose,
            frames_shown: 0,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name,
            options: ExportOptions {
                pixels: [1080, 720],
                theme,
                gif_seconds: 5,
                rows: Rows::Vehicles,
                is_for_excel: false,
            },
            has_warned: false,
            error: None,
        }
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    pub fn note_shown(&mut self) {
        self.frames_shown = self.frames_shown.saturating_add(1);
    }

    pub fn takes_keyboard_now(&self) -> bool {
        self.frames_shown == FOCUS_FRAME
    }

    /// Until its field has had the keyboard for a frame, nothing else says that text is being typed.
    pub fn is_waiting_for_keyboard(&self) -> bool {
        self.frames_shown <= FOCUS_FRAME + 1
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn entries(&self) -> &[FolderEntry] {
        &self.entries
    }

    pub fn show_folder(&mut self, folder: PathBuf, mut entries: Vec<FolderEntry>) {
        entries.sort();
        self.folder = folder;
        self.entries = entries;
        self.has_warned = false;
        self.error = None;
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn set_name(&mut self, name: String) {
        self.name = name;
        self.has_warned = false;
    }

    pub fn typed_path(&self) -> PathBuf {
        let name = self.name.trim();
        // Windows' "Copy as path" puts it in quotes.
        match name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(unquoted) => self.folder.join(unquoted),
            None => self.folder.join(name),
        }
    }

    /// With the usual extension, if the name has none that suits.
    pub fn completed_path(&self) -> PathBuf {
        let path = self.typed_path();
        if self.purpose.takes(&path) {
            path
        } else {
            path.with_added_extension(self.purpose.usual_extension())
        }
    }

    pub fn options(&self) -> ExportOptions {
        self.options
    }

    pub fn set_options(&mut self, options: ExportOptions) {
        self.options = options;
    }

    pub fn has_warned(&self) -> bool {
        self.has_warned
    }

    pub fn warn_of_replacing(&mut self) {
        self.has_warned = true;
        self.error = None;
    }

    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub fn set_error(&mut self, error: Error) {
        self.error = Some(error);
    }
}
