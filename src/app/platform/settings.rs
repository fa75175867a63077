//! What the window remembers between starts, and its text in `settings.toml`.

use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::files::format::FORMAT;
use crate::files::readers::toml_table::{Source, Table};
use crate::params::{Params, params};
use crate::picture::primitives::theme::Theme;

const MAX_RECENT: usize = 8;

params! {
    /// The window's own settings.
    pub struct Settings {
        /// Light, dark, or safe for colour-blind viewers.
        theme: Theme = Theme::Light;
        /// How large everything is drawn.
        text_size: f32 = 1.0, valid 0.7..=2.0;
        /// Whether the pointer is drawn large.
        large_pointer: bool = false;
        /// Whether the key just pressed is shown.
        show_keys: bool = false;
        /// The files last opened, the latest first.
        recent: Vec<String> = Vec::new();
    }
}

impl Settings {
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Error> {
        let source = Source::new(file_name, text)?;
        let entries = source.parse()?;
        Table::top(&source, entries.get_ref())?.filled(&["format"])
    }

    pub fn to_toml(&self) -> Result<String, Error> {
        let mut text = format!("format = {FORMAT}\n");
        for spec in self.specs() {
            let value = toml::Value::try_from(self.get(&spec.key))
                .map_err(|error| Error::new(ErrorKind::Unwritable, error))?;
            text += &format!("{} = {value}\n", spec.key);
        }
        Ok(text)
    }

    pub fn note_recent(&mut self, full_path: &Path) {
        let path = full_path.to_string_lossy().into_owned();
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }

    /// Goes by tenths, within the setting's range.
    pub fn change_text_size(&mut self, tenths: f32) {
        let size_in_tenths = (self.text_size * 10.0).round() + tenths;
        self.text_size = size_in_tenths.clamp(7.0, 20.0) / 10.0;
    }
}
