//! `steerlab notes`

use std::io;
use std::path::PathBuf;

use super::options::{RunOptions, is_same_file};
use super::terminal::progress_bar;
use crate::error::Error;
use crate::export::run_sheet;
use crate::files::document::Content;
use crate::files::writers::atomic;

#[derive(clap::Args)]
pub struct NotesCommand {
    /// A bundled lesson's name, or a lesson file
    lesson: PathBuf,
    /// A file ending in .html
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

impl NotesCommand {
    pub fn run(&self) -> io::Result<()> {
        self.check_output().map_err(|error| error.about(self.output.display()))?;
        self.options.start_threads();
        let document = self.options.open(&self.lesson)?;
        let name = document.origin.name();
        let Content::Lesson(lesson) = &document.content else {
            let message = "is not a lesson, and has no pages: `steerlab figure` draws a scene";
            return Err(Error::invalid(message).about(name).into());
        };
        let bar = progress_bar(lesson.pages.len() as u64);
        let html = run_sheet::html(lesson, &name, || bar.inc(1)).map_err(|error| error.about(&name))?;
        Ok(atomic::write(&self.output, html.as_bytes())?)
    }

    fn check_output(&self) -> Result<(), Error> {
        if is_same_file(&self.output, &self.lesson) {
            return Err(Error::invalid("is the lesson itself: choose another name for the run sheet"));
        }
        let is_html = |extension: &std::ffi::OsStr| {
            extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm")
        };
        if !self.output.extension().is_some_and(is_html) {
            return Err(Error::invalid("a run sheet's name must end in .html"));
        }
        Ok(())
    }
}
