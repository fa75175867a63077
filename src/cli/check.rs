//! `steerlab check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::options::Changes;
use super::{refuse, warn};
use crate::error::Error;
use crate::export::csv::{Csv, text_cell};
use crate::files::document::{Content, Document};
use crate::history::run::Run;
use crate::scene::claim::Claim;
use crate::scene::data::Scene;
use crate::teaching::judge::Verdict;
use crate::text::printable;

#[derive(clap::Args)]
pub struct Check {
    /// Bundled names, files, or folders of files
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Mark each scene against this one's claims, in place of its own, and print a CSV table
    #[arg(long, value_name = "SCENE")]
    task: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

impl Check {
    pub fn run(&self, out: &mut dyn Write) -> io::Result<()> {
        self.changes.use_threads();
        let mut names = Vec::new();
        for name in &self.scenes {
            names.extend(expand(name)?);
        }
        let failed = match &self.task {
            Some(task) => self.mark(task, &names, out)?,
            None => names
                .iter()
                .map(|name| self.check(name, out))
                .collect::<io::Result<Vec<_>>>()?
                .iter()
                .filter(|good| !**good)
                .count(),
        };
        if failed > 0 { refuse(format!("{failed} of {} did not pass", names.len())) } else { Ok(()) }
    }

    fn check(&self, name: &Path, out: &mut dyn Write) -> io::Result<bool> {
        let lines = self.changes.open(name).and_then(|document| verdicts(&document));
        let name = printable(&name.display().to_string());
        match lines {
            Err(error) => {
                warn(format_args!("error: {error}"));
                Ok(false)
            }
            Ok(lines) => {
                writeln!(out, "{name}: valid")?;
                for (claim, verdict) in &lines {
                    writeln!(out, "  {}  {:>10}  {}", word(verdict), figure(verdict), printable(claim))?;
                }
                Ok(lines.iter().all(|(_, verdict)| verdict.holds))
            }
        }
    }

    /// Gives the number of files that did not meet every claim.
    fn mark(&self, task: &Path, names: &[PathBuf], out: &mut dyn Write) -> io::Result<usize> {
        let task = Document::open(task)?.playable(1)?.scene;
        if task.claims.is_empty() {
            return refuse("the task makes no [[claim]] to mark against");
        }
        let mut csv = Csv::new(out);
        let claims = task
            .claims
            .iter()
            .enumerate()
            .flat_map(|(index, claim)| [text_cell(&claim.describe()), format!("figure {}", index + 1)]);
        csv.row(
            ["file".into(), "held".into()]
                .into_iter()
                .chain(claims)
                .chain(["changes".into(), "error".into()]),
        )?;
        let mut failed = 0;
        for name in names {
            let scene = self.changes.open(name).and_then(|document| Ok(document.playable(1)?.last_scene()));
            let changes = scene.as_ref().map(|scene| task.differences(scene).join("; ")).unwrap_or_default();
            let judged: Result<Vec<Verdict>, Error> =
                scene.and_then(|it| task.claims.par_iter().map(|claim| Ok(claim.judge(&it)?)).collect());
            let held = judged.iter().flatten().filter(|verdict| verdict.holds).count();
            let mut cells: Vec<String> =
                judged.iter().flatten().flat_map(|verdict| [word(verdict).into(), figure(verdict)]).collect();
            cells.resize(2 * task.claims.len(), String::new());
            let error = judged.err().map(|error| error.to_string()).unwrap_or_default();
            csv.row(
                [text_cell(&name.display().to_string()), held.to_string()]
                    .into_iter()
                    .chain(cells)
                    .chain([text_cell(&changes), text_cell(&error)]),
            )?;
            csv.flush()?;
            failed += usize::from(held < task.claims.len());
        }
        Ok(failed)
    }
}

/// A folder stands for the scenes and recordings in it, and in the folders one below it.
fn expand(name: &Path) -> io::Result<Vec<PathBuf>> {
    if !name.is_dir() {
        return Ok(vec![name.into()]);
    }
    let inside = |folder: &Path| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let wanted = |path: &PathBuf| {
        path.extension().is_some_and(|it| {
            ["toml", crate::files::recording::EXTENSION].iter().any(|known| it.eq_ignore_ascii_case(known))
        })
    };
    let mut files: Vec<PathBuf> = inside(name)
        .flat_map(|path| inside(&path).chain([path.clone()]).collect::<Vec<_>>())
        .filter(wanted)
        .filter(|it| it.is_file())
        .collect();
    files.sort();
    if files.is_empty() { refuse(format!("{} holds no .toml files", name.display())) } else { Ok(files) }
}

fn verdicts(document: &Document) -> Result<Vec<(String, Verdict)>, Error> {
    let named = |fault| Error::at(document.origin.name(), None, fault);
    if let Content::Recording(recording) = &document.content
        && let Some((step, error)) = recording.skipped_edit()
    {
        let name = document.origin.name();
        warn(format_args!("warning: {name}: the replay skips an edit at step {step}: {error}"));
    }
    let mut claims: Vec<(String, &Claim, &Scene)> = Vec::new();
    match &document.content {
        Content::Scene(scene) => {
            // Some of a script's mistakes show only when it runs.
            Run::new(scene.clone()).play_to(scene.is_scripted().into()).map_err(named)?;
            claims.extend(scene.claims.iter().map(|claim| (claim.describe(), claim, &**scene)));
        }
        Content::Lesson(lesson) => {
            for (index, page) in lesson.pages.iter().enumerate() {
                claims.extend(page.claims.iter().map(|claim| {
                    (format!("page {}: {}", index + 1, claim.describe()), claim, &*page.prepared)
                }));
            }
        }
        Content::Recording(recording) if recording.hashes.is_empty() => {}
        Content::Recording(recording) => {
            let mut run = Run::new((**recording).clone());
            run.play_to(recording.hashes.last().map_or(0, |(step, _)| recording.end.min(*step)))
                .map_err(named)?;
            let words = run.diverged.map_or("the replay matches the recording".into(), |step| {
                format!("the replay diverges at step {step}")
            });
            return Ok(vec![(
                words,
                Verdict {
                    holds: run.diverged.is_none(),
                    figure: Some(run.diverged.unwrap_or(recording.end) as f32),
                },
            )]);
        }
    }
    claims
        .into_par_iter()
        .map(|(words, claim, scene)| Ok((words, claim.judge(scene).map_err(named)?)))
        .collect()
}

fn word(verdict: &Verdict) -> &'static str {
    if verdict.holds { "holds" } else { "fails" }
}

fn figure(verdict: &Verdict) -> String {
    verdict.figure.map_or("none".into(), |figure| format!("{figure:.3}"))
}
