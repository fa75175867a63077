//! The one place where actions take effect. Only this file and its folder ever change the [`State`].
//!
//! Each arm is a line or two. Anything longer has a file of its own in `update/`.

mod area_tools;
mod arrival;
mod authoring;
mod autosave;
mod browse;
mod drafts;
mod edit;
mod file_dialog;
mod inspect;
mod lesson;
mod loading;
mod marks;
mod open;
mod page;
mod page_view;
mod pointer;
mod recovery;
mod reload;
mod rest;
mod run;
mod save;
mod scripts;
mod services;
mod share;
mod shortcuts;
mod slide_keys;
mod sliders;
mod sweep;
mod sweep_setup;
mod switch;
mod task;
mod terrain_tools;
mod tools;

pub use loading::{Loaded, load};
pub use run::run_engine;
pub use services::Services;
#[cfg(target_arch = "wasm32")]
pub use share::as_opened;

use super::action::{Action, BrowserAction, MarksAction, ScriptAction, UiNote};
use super::engine::protocol::Command;
use super::state::panels::Switch;
use super::state::{Closing, State};
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;
use crate::params::Params;

pub fn apply(state: &mut State, services: &mut Services, action: Action) {
    match action {
        Action::Shortcut(shortcut) => shortcuts::perform(state, services, shortcut),

        Action::Set(parameter, value) => edit::set(state, services, parameter.part, &parameter.key, value),
        Action::Change(change) => edit::change(state, services, change),
        Action::AddLink { group, addition } => edit::add_link(state, services, group, addition),
        Action::AddGroup => edit::add_group(state, services),

        Action::Seek(step) => run::seek(state, services, step),
        Action::SetSpeed(index) => state.playback.set_speed_index(index),
        Action::EndComparison => services.engine.send(Command::EndComparison),

        Action::Toggle(switch) => state.panels.toggle(switch),
        Action::Peek(on) => state.panels.peek(on),
        Action::SetView(key, value) => state.notices.report(state.view.set(key, &value)),
        Action::SetSetting(key, value) => state.notices.report(state.settings.set(key, &value)),
        Action::ToggleFollowing => state.camera.follows = !state.camera.follows,
        Action::ShowTab(tab) => state.panels.show_tab(tab),
        Action::ShowGroup(group) => edit::show_group(state, group),
        Action::FlipFold(link) => state.panels.flip_fold(link),
        Action::Highlight(force) => state.panels.set_highlight(Some(force)),
        Action::UnfoldWorking(force) => inspect::unfold_working(state, force),
        Action::InspectSide(side) => state.panels.inspect_side(side),
        Action::ShowSource(source) => state.panels.show_source(source),
        Action::ReadNotice => state.notices.begin_reading(),
        Action::DismissNotice => state.notices.dismiss(),

        Action::Pointer(stage_pointer) => pointer::use_pointer(state, services, &stage_pointer),
        Action::SetTargetMode(mode) => state.target.choose(mode, &state.frame.main.world.target),
        Action::ChooseTool(tool) => state.tools.choose(tool),

        Action::OpenBundled(name) => open::open_or_report(state, services, &Origin::Bundled(name)),
        Action::Vote(choice) => lesson::vote(state, choice),
        Action::TurnTo(index) => lesson::turn_to(state, services, index),
        Action::LeaveLesson => lesson::leave(state, services),
        Action::Lesson(action) => authoring::apply(state, services, action),
        Action::Task(action) => task::apply(state, services, action),
        Action::Marks(MarksAction::Show) => marks::show_or_report(state, services),
        Action::Marks(MarksAction::OpenRow(row)) => marks::open_row(state, services, row),
        Action::Sweep(action) => sweep::apply(state, services, action),
        Action::Script(ScriptAction::Open(script)) => state.script_editor.open(script),
        Action::Script(ScriptAction::ListFunctions(is_on)) => state.script_editor.list_functions(is_on),
        Action::Script(ScriptAction::Type(script, text)) => {
            state.documents.open_mut().type_draft(script, text)
        }
        Action::Script(ScriptAction::Apply) => save::apply_script(state, services),
        Action::Script(ScriptAction::Close) => state.script_editor.close(),
        Action::FileDialog(action) => file_dialog::apply(state, services, action),
        Action::Recovery(action) => recovery::apply(state, services, action),
        Action::CancelExport => save::cancel_export(state),
        Action::Close => autosave::close(state, services),
        Action::Browser(action) => apply_in_browser(state, services, action),

        Action::Entry(action) => sliders::apply(state, services, action),
        Action::Note(note) => take_note(state, note),
    }
}

fn apply_in_browser(state: &mut State, services: &mut Services, action: BrowserAction) {
    let mut outcome = Ok(());
    match action {
        BrowserAction::GoTo(fragment) => outcome = arrival::go_to(state, services, &fragment),
        BrowserAction::Upload(files) => outcome = arrival::upload(state, services, files),
        BrowserAction::Resume(copy) => outcome = arrival::resume(state, services, &copy),
        BrowserAction::Reopen(name) => outcome = arrival::open(state, services, &Origin::File(name.into())),
        BrowserAction::CopyLink => share::copy_link(state, services),
        BrowserAction::SaveWebPage => share::save_web_page(state, services),
        BrowserAction::KeepWork => autosave::keep_work(state, services),
        BrowserAction::NoteFullScreen(is_on) => state.panels.set(Switch::FullScreen, is_on),
        BrowserAction::Notify(Ok(news)) => state.notices.notify(news),
        BrowserAction::Notify(Err(trouble)) => state.notices.notify_error(trouble),
    }
    state.notices.report(outcome);
    // The page's news comes after the frame is drawn, and needs another.
    rest::disturb(state);
}

fn take_note(state: &mut State, note: UiNote) {
    match note {
        UiNote::NewGesture => state.gesture = state.gesture.next(),
        UiNote::Input => {
            state.last_input = Some(state.now);
            rest::disturb(state);
        }
        #[cfg(not(target_arch = "wasm32"))]
        UiNote::Disturbance => rest::disturb(state),
        UiNote::KeyPressed(name) => state.notices.note_key(name),
        UiNote::NewLayout => {
            state.panels.set_highlight(None);
            state.sliders.forget_layout();
            if let Some(dialog) = &mut state.file_dialog {
                dialog.note_shown();
            }
        }
        UiNote::SliderOnShow(parameter) => state.sliders.note_on_show(parameter),
        UiNote::StageSize(size) => {
            if size != state.stage_size {
                rest::disturb(state);
            }
            state.stage_size = size;
        }
        UiNote::TextFieldHasKeyboard(is_typing) => state.is_typing = is_typing,
    }
}

/// Before the first frame.
pub fn start(state: &mut State, services: &mut Services, first: Loaded, overrides: Overrides) {
    state.now = services.clock.now();
    state.notices.advance_to(state.now);
    state.is_in_browser = services.browser.is_some();
    state.overrides = Some((first.origin().clone(), overrides));
    recovery::offer_copies(state, services);
    autosave::load_settings(state, services);
    open::open_loaded(state, services, first);
}

/// What happens by itself as time passes, before the frame's actions.
pub fn begin_frame(state: &mut State, services: &mut Services) {
    let now = services.clock.now();
    state.playback.pass(now - state.now);
    catch_up_with_clock(state, services, now);
}

/// In place of a frame, in a window that is at rest or minimised. Files are followed and work is kept,
/// but the run stands still.
#[cfg(not(target_arch = "wasm32"))]
pub fn tend(state: &mut State, services: &mut Services) {
    let before = rest::Messages::of(state);
    catch_up_with_clock(state, services, services.clock.now());
    run_engine(state, services);
    end_frame(state, services);
    if rest::Messages::of(state) != before {
        rest::disturb(state);
    }
}

fn catch_up_with_clock(state: &mut State, services: &mut Services, now: f64) {
    state.now = now;
    state.notices.advance_to(now);
    save::finish_export(state);
    marks::carry_on(state);
    let on_stage = state.scene().clone();
    if let Some(sweep) = &mut state.sweep {
        sweep.carry_on(on_stage);
    }
    if state.upkeep.is_poll_due(now) && state.closing != Closing::Yes {
        state.upkeep.note_poll(now);
        reload::follow_files(state, services);
        autosave::look_for_missing_copies(state, services);
        autosave::save_settings(state, services);
    }
}

/// After the frame's actions, whatever they did.
pub fn end_frame(state: &mut State, services: &mut Services) {
    task::judge(state, services);
    rest::disturb_if_working(state, services);
    if state.upkeep.may_copy(state.now) || state.closing == Closing::Yes {
        autosave::write_copies(state, services);
    }
    // Later work needs a warning of its own.
    if state.closing == Closing::Warned && !state.has_work_without_a_copy() {
        state.closing = Closing::No;
    }
}
