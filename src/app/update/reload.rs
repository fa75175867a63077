//! Following the open files as they change on the disk.

use super::loading::load_for;
use super::open::{WHERE_A_LESSONS_WORK_IS, put_on_stage};
use super::scripts::follow_script_files;
use super::services::Services;
use super::switch::Entry;
use crate::app::state::State;
use crate::app::state::documents::EarlierWork;
use crate::app::state::lesson::LessonPlayer;
use crate::error::ErrorKind;

#[derive(Clone, Copy, PartialEq)]
pub enum FileNews {
    Unchanged,
    /// The scene's own file, or one of its scripts, was changed from outside.
    Changed,
}

pub fn follow_files(state: &mut State, services: &mut Services) -> FileNews {
    let watch = state.documents.open().watch();
    let watch_now = watch.look_again(|path| services.storage.stamp(path));
    // A scene that a script broke is mended by a change to the script, which is not being watched.
    let waits_for_script = state.upkeep.load_error().is_some_and(|error| error.kind() == ErrorKind::Script);
    if watch_now != *watch || waits_for_script {
        state.documents.open_mut().set_watch(watch_now);
        reload(state, services);
        return FileNews::Changed;
    }
    let changed_scripts = follow_script_files(state, services);
    if changed_scripts.is_empty() { FileNews::Unchanged } else { FileNews::Changed }
}

fn reload(state: &mut State, services: &mut Services) {
    let loaded = match load_for(state, services, state.documents.open().origin()) {
        Ok(loaded) => loaded,
        Err(error) => {
            state.upkeep.set_load_error(Some(error));
            return;
        }
    };
    let camera = state.camera;
    let was_paused = state.playback.is_paused();
    let page = state.presenting().map_or(0, LessonPlayer::index);
    let is_lesson = loaded.is_lesson();
    let warnings = loaded.warnings().to_vec();

    // If the file has changed it wins, and what was changed here is set aside.
    state.documents.open_mut().note_file_replaced();
    let earlier_work = put_on_stage(state, services, loaded, page, Entry::Reload);
    if !is_lesson {
        state.camera = camera;
        state.playback.set_paused(was_paused);
    }
    if earlier_work == EarlierWork::SetAside && is_lesson {
        state.notices.notify_error(format!("Reloaded. {WHERE_A_LESSONS_WORK_IS}"));
    } else if earlier_work == EarlierWork::SetAside {
        state
            .notices
            .notify_error("Reloaded, since the file changed. Undo brings back the changes made here.");
    } else {
        state.notices.notify("Reloaded, since the file changed");
    }
    state.notices.add_warnings(&warnings);
}
