//! Marking a class against the task on the stage, and opening the run of any row.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::open::open_loaded;
use super::run::catch_up;
use super::services::Services;
use crate::app::engine::marking::MarkingJob;
use crate::app::state::State;
use crate::app::state::marks::Marks;
use crate::app::state::panels::Switch;
use crate::error::Error;
use crate::export::csv::BYTE_ORDER_MARK;
use crate::export::marks::MarkTable;
use crate::files::document::{Content, Document};
use crate::files::hand_ins::finding::{self, Found};
use crate::files::origin::Origin;
use crate::files::packet::{Files, PackedFile};
use crate::files::writers::scene_writer;
use crate::scene::data::Scene;
use crate::teaching::marking::Marker;

pub fn show_or_report(state: &mut State, services: &mut Services) {
    let outcome = show(state, services);
    state.notices.report(outcome);
}

/// Shows the table, which is begun afresh if another task is on the stage.
fn show(state: &mut State, services: &mut Services) -> Result<(), Error> {
    catch_up(state, services);
    let document = state.documents.open();
    let saved = document.saved();
    let latest = document.latest();
    // A teacher who has tried the sliders still means the task as it was handed out.
    let is_as_handed_out = saved.task == latest.task && saved.claims == latest.claims;
    let task = if is_as_handed_out && !state.panels.is_on(Switch::TaskEditor) { saved } else { latest };
    let is_task = !task.claims.is_empty() && (task.task.is_some() || document.has_own_claims());
    let goes_on = state.marks.as_ref().is_some_and(|marks| !is_task || marks.task == *task);
    if !goes_on && state.marked_row().is_none() {
        if task.claims.is_empty() {
            return Err(Error::invalid("Open the task first: hand-ins are marked against its claims."));
        }
        state.marks = Some(Marks {
            task: task.clone(),
            task_name: document.name().to_owned(),
            task_file: document.own_file().map(Path::to_owned),
            passes_already: state
                .verdicts
                .as_ref()
                .is_some_and(|verdicts| verdicts.are_of(task) && verdicts.all_hold()),
            job: None,
            opened: None,
        });
    }
    state.panels.set(Switch::Marks, true);
    Ok(())
}

/// A folder, a zip or one file.
pub fn mark_on_disk(state: &mut State, services: &mut Services, path: PathBuf) -> Result<(), Error> {
    let teachers_own: Vec<PathBuf> = state.marks.iter().filter_map(|marks| marks.task_file.clone()).collect();
    start(state, services, move || finding::on_disk(&[path], &teachers_own))
}

pub fn mark_upload(state: &mut State, services: &mut Services, files: Files) -> Result<(), Error> {
    start(state, services, move || finding::among(files))
}

fn start(
    state: &mut State,
    services: &mut Services,
    find: impl FnOnce() -> Result<Found, Error> + Send + 'static,
) -> Result<(), Error> {
    let shows_a_row = state.marked_row().is_some();
    let Some(marks) = &mut state.marks else { return Ok(()) };
    marks.job = Some(MarkingJob::start(Marker::new(marks.task.clone(), Vec::new())?, find, &services.engine));
    marks.opened = None;
    // The run on the stage is no row of the new table, so the task takes its place.
    if shows_a_row {
        let task = as_document(&marks.task_name, marks.task.clone());
        open_loaded(state, services, task.into());
        state.panels.set(Switch::Marks, true);
    }
    Ok(())
}

pub fn carry_on(state: &mut State) {
    if let Some(Marks { job: Some(job), .. }) = &mut state.marks {
        job.carry_on();
    }
}

/// The scene as it was marked. It is no file's, so nothing that is done to it can change a student's work.
pub fn open_row(state: &mut State, services: &mut Services, row: usize) {
    let Some(marks) = &mut state.marks else { return };
    let Some(class) = marks.job.as_ref().and_then(MarkingJob::class) else { return };
    let Some((name, Some(mark))) = class.rows().nth(row) else { return };
    let Some(entry) = &mark.entry else { return };
    let mut scene = entry.scene.clone();
    // So that its verdicts are on show.
    Arc::make_mut(&mut scene).task.get_or_insert_default();
    Arc::make_mut(&mut scene).number_links();

    let run = as_document(name, scene);
    marks.opened = Some((row, run.origin.clone()));
    state.panels.set(Switch::Marks, false);
    open_loaded(state, services, run.into());
}

pub fn as_document(name: &str, scene: Arc<Scene>) -> Document {
    let file_name = Path::new(name).with_extension("toml");
    let file_name = file_name.file_name().unwrap_or_default().to_string_lossy();
    let origin = Origin::Packed(PackedFile::alone(&file_name, scene_writer::to_toml(&scene).as_bytes()));
    Document { origin, content: Content::Scene(scene), warnings: Vec::new(), import_summary: None }
}

pub fn save_table(state: &mut State, services: &Services, path: &Path) -> Result<(), Error> {
    let Some(class) = state.marks.as_ref().and_then(|marks| marks.job.as_ref()?.class()) else {
        return Ok(());
    };
    let fill = |out: &mut dyn Write| {
        out.write_all(BYTE_ORDER_MARK)?;
        let mut table = MarkTable::begin(class.marker(), out)?;
        for (name, mark) in class.rows() {
            table.add(name, mark.ok_or_else(|| Error::invalid("The marking is not done yet."))?)?;
        }
        Ok(())
    };
    services.storage.write(path, Box::new(fill))?;
    state.notices.notify(format!("Saved {}", path.display()));
    Ok(())
}
