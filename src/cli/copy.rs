//! `steerlab copy`

use std::io::{self, Write};
use std::path::PathBuf;

use super::refuse;
use crate::files::document::{Document, script_files};
use crate::files::origin::Origin;
use crate::files::{atomic, bundled};

#[derive(clap::Args)]
pub struct CopyCommand {
    /// A bundled name
    name: PathBuf,
    /// Where to put it
    #[arg(default_value = ".")]
    folder: PathBuf,
}

impl CopyCommand {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        let document = Document::open(&self.name)?;
        let Origin::Bundled(name) = document.origin else {
            return refuse("only a bundled name can be copied: see `steerlab list`");
        };
        let scripts = script_files(&document.playable(1)?.scene)
            .into_iter()
            .map(|(_, _, file)| (bundled::script(&file), file));
        let files = [(bundled::text(name), format!("{name}.toml"))].into_iter().chain(scripts);
        let files: Vec<_> =
            files.map(|(text, file)| (text.unwrap_or_default(), self.folder.join(file))).collect();
        if let Some((_, path)) = files.iter().find(|(_, path)| path.exists()) {
            return refuse(format!("{} is there already; nothing was copied", path.display()));
        }
        for (text, path) in files {
            path.parent().map(std::fs::create_dir_all);
            atomic::write(&path, text.as_bytes())?;
            writeln!(out, "{}", path.display())?;
        }
        Ok(())
    }
}
