//! `steerlab check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::mark::Marking;
use super::options::{Output, RunOptions, parse_seconds};
use super::terminal::warn;
use crate::error::{Error, ErrorKind};
use crate::export::illustration;
use crate::export::marks::{figure_text, holds_or_fails};
use crate::files::document::Content;
use crate::files::hand_ins::litter::is_litter;
use crate::files::readers::recording;
use crate::history::run::{Recording, Run};
use crate::scene::data::Scene;
use crate::teaching::judge::{Compared, Verdict};
use crate::teaching::lesson::Lesson;
use crate::text::printable;

/// A folder stands for the files in it, and in the folders this many levels below it.
const FOLDER_DEPTH: usize = 1;

#[derive(clap::Args)]
pub struct CheckCommand {
    /// Bundled names, files, or folders of files; with --task, zips too
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Mark each scene against this one's claims, in place of its own, and print a CSV table
    #[arg(long, value_name = "SCENE")]
    task: Option<PathBuf>,
    /// The seconds that marking one file may take [default: 20 times the task's own, and at least 5]
    #[arg(long, value_name = "S", requires = "task", value_parser = parse_seconds)]
    budget: Option<f64>,
    #[command(flatten)]
    options: RunOptions,
    #[command(flatten)]
    output: Output,
}

/// Something that a file says, and whether it is so.
struct Finding {
    words: String,
    verdict: Verdict,
}

impl CheckCommand {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        self.options.start_threads();
        if let Some(task) = &self.task {
            let Self { scenes, budget, options, output, .. } = self;
            return Marking { task, names: scenes, budget: *budget, options, output }.run(out);
        }
        let mut names = Vec::new();
        for name in &self.scenes {
            names.extend(expand_folder(name)?);
        }
        let mut failures = 0;
        self.output.write(&names, out, |out| {
            failures = self.check_all(&names, out)?;
            Ok(())
        })?;
        if failures > 0 {
            return Err(Error::invalid(format!("{failures} of {} did not pass", names.len())).into());
        }
        Ok(())
    }

    /// Gives the number of files that are not valid, or make a claim that fails.
    fn check_all(&self, names: &[PathBuf], out: &mut dyn Write) -> io::Result<usize> {
        let mut failures = 0;
        for name in names {
            let findings = match self.examine(name) {
                Ok(findings) => findings,
                Err(error) => {
                    warn(format_args!("error: {error}"));
                    failures += 1;
                    continue;
                }
            };
            writeln!(out, "{}: valid", printable(&name.display().to_string()))?;
            for finding in &findings {
                writeln!(out, "  {}", verdict_line(&finding.words, &finding.verdict))?;
            }
            if findings.iter().any(|finding| !finding.verdict.holds) {
                failures += 1;
            }
        }
        Ok(failures)
    }

    fn examine(&self, name: &Path) -> Result<Vec<Finding>, Error> {
        let document = self.options.open(name)?;
        if let Content::Recording(recording) = &document.content
            && let Some((step, error)) = recording.skipped_edit()
        {
            let name = document.origin.name();
            warn(format_args!("warning: {name}: the replay skips an edit at step {step}: {error}"));
        }
        let findings = match &document.content {
            Content::Scene(scene) => examine_scene(scene),
            Content::Lesson(lesson) => examine_lesson(lesson),
            Content::Recording(recording) => examine_recording(recording),
        };
        findings.map_err(|error| error.about(document.origin.name()))
    }
}

fn verdict_line(claim: &str, verdict: &Verdict) -> String {
    let line =
        format!("{}  {:>10}  {}", holds_or_fails(verdict), figure_text(verdict.figure), printable(claim));
    match verdict.compared {
        Some(Compared { own, control }) => {
            format!("{line}: {}, against {} in the control", figure_text(own), figure_text(control))
        }
        None => line,
    }
}

fn examine_scene(scene: &Arc<Scene>) -> Result<Vec<Finding>, Error> {
    // Some of a script's errors show only when it runs.
    if scene.is_scripted() {
        Run::new(scene.clone()).play_to(1)?;
    }
    let claims = scene.claims.par_iter();
    claims.map(|claim| Ok(Finding { words: claim.describe(), verdict: claim.judge(scene)? })).collect()
}

fn examine_lesson(lesson: &Lesson) -> Result<Vec<Finding>, Error> {
    illustration::check_whole(lesson)?;
    let mut claims = Vec::new();
    for (page, number) in lesson.pages.iter().zip(1..) {
        for claim in &page.claims {
            claims.push((format!("page {number}: {}", claim.describe()), claim, &page.prepared));
        }
    }
    let claims = claims.into_par_iter();
    claims.map(|(words, claim, scene)| Ok(Finding { words, verdict: claim.judge(scene)? })).collect()
}

/// A recording's one claim is that it replays as it was made.
fn examine_recording(recording: &Recording) -> Result<Vec<Finding>, Error> {
    let Some(&(last_hashed_step, _)) = recording.hashes.last() else { return Ok(Vec::new()) };
    let mut run = Run::new(recording.clone());
    run.play_to(recording.end.min(last_hashed_step))?;
    let words = match run.diverged {
        Some(step) => format!("the replay diverges at step {step}"),
        None => "the replay matches the recording".to_owned(),
    };
    let step_reached = run.diverged.unwrap_or(recording.end);
    let verdict =
        Verdict { holds: run.diverged.is_none(), figure: Some(step_reached as f32), compared: None };
    Ok(vec![Finding { words, verdict }])
}

/// The scenes and recordings that a name stands for: itself, unless it is a folder.
fn expand_folder(name: &Path) -> Result<Vec<PathBuf>, Error> {
    if !name.is_dir() {
        return Ok(vec![name.to_owned()]);
    }
    let mut files = Vec::new();
    find_documents(name, FOLDER_DEPTH, &mut files);
    if files.is_empty() {
        return Err(Error::new(ErrorKind::Unreadable, format!("{} holds no .toml files", name.display())));
    }
    files.sort();
    Ok(files)
}

fn find_documents(folder: &Path, levels_below: usize, found: &mut Vec<PathBuf>) {
    let paths = match paths_in(folder) {
        Ok(paths) => paths,
        Err(error) => {
            // One unreadable folder must not keep the others from being checked.
            warn(format_args!("warning: {} cannot be read: {error}", folder.display()));
            return;
        }
    };
    for path in paths {
        if is_litter(&path.file_name().unwrap_or_default().to_string_lossy()) {
            continue;
        }
        if path.is_file() && has_document_extension(&path) {
            found.push(path);
        } else if path.is_dir() && levels_below > 0 {
            find_documents(&path, levels_below - 1, found);
        }
    }
}

fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

fn has_document_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    extension.eq_ignore_ascii_case("toml") || extension.eq_ignore_ascii_case(recording::EXTENSION)
}
