//! What the top bar's menus hold.

use egui::Ui;

use super::slide::editing_bar::ADD_VIEW;
use crate::app::action::{
    Action, BrowserAction, FileDialogAction, LessonAction, MarksAction, RecoveryAction, Shortcut,
    SweepAction, TaskAction,
};
use crate::app::state::State;
use crate::app::state::file_dialog::Purpose;
use crate::app::state::panels::Switch;
use crate::app::ui::widgets::buttons::{button, lit_button};
use crate::app::ui::widgets::labels::section;
use crate::app::ui::widgets::menu::{ENTRY_WIDTH, columns, entry, shortcut_entry};
use crate::files::bundled::{self, Topic};
use crate::params::{ParamType, Value};
use crate::picture::primitives::theme::Theme;
use crate::scene::view::Paint;
use crate::text::{printable, shorten};

/// In points. With less, two headings would read as one.
const COLUMN_GAP: f32 = 16.0;

pub fn topic(ui: &mut Ui, state: &State, topic: &Topic, actions: &mut Vec<Action>) {
    for (name, text) in topic.files {
        if lit_button(ui, name, bundled::title(text), state.is_open(name)).clicked() {
            actions.push(Action::OpenBundled(name));
        }
    }
}

fn own_files(ui: &mut Ui, state: &State, names: &[String], actions: &mut Vec<Action>) {
    for name in names {
        let is_open = state.documents.open().origin().name() == *name;
        if lit_button(ui, name, shorten(&printable(name)), is_open).clicked() {
            actions.push(Action::Browser(BrowserAction::Reopen(name.clone())));
        }
    }
}

pub fn lessons(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    section(ui, bundled::LESSONS.title);
    for draft in state.drafts.iter().filter(|draft| !draft.is_saved()) {
        let name = shorten(&printable(&draft.name()));
        let is_open = state.documents.open().origin() == draft.origin();
        if lit_button(ui, format_args!("draft {name}"), format!("{name} (not saved)"), is_open).clicked() {
            actions.push(Action::Lesson(LessonAction::Resume(draft.origin().clone())));
        }
    }
    own_files(ui, state, &state.own_lessons, actions);
    topic(ui, state, &bundled::LESSONS, actions);
    ui.add_space(6.0);
    section(ui, bundled::TASKS.title);
    topic(ui, state, &bundled::TASKS, actions);
    ui.add_space(6.0);
    section(ui, "Your own");
    preparing(ui, state, actions);
}

fn preparing(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let mut entries = Vec::new();
    if state.has_stage() {
        entries.push((ADD_VIEW, Action::Lesson(LessonAction::AddView)));
    }
    if let Some(lesson) = &state.lesson {
        if !lesson.is_editing() {
            entries.push(("Edit this lesson", Action::Lesson(LessonAction::SetEditing(true))));
        }
        entries
            .push(("Save the lesson as…", Action::FileDialog(FileDialogAction::Begin(Purpose::SaveLesson))));
    }
    if state.presenting().is_none() {
        let text = if state.scene().task.is_some() { "Edit this task" } else { "Make this a task" };
        entries.push((text, Action::Task(TaskAction::Edit)));
    }
    entries.push(("Mark hand-ins…", Action::Marks(MarksAction::Show)));
    for (text, action) in entries {
        if button(ui, text).clicked() {
            actions.push(action);
        }
    }
}

pub fn more(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    own_files(ui, state, &state.own_scenes, actions);
    columns(ui, |ui| {
        ui.spacing_mut().item_spacing.x = COLUMN_GAP;
        // Two topics to a column, and any odd one at the foot of the last.
        let (pairs, last) = bundled::TOPICS.split_at(bundled::TOPICS.len() / 2 * 2 - 2);
        for column in pairs.chunks(2).chain([last]) {
            ui.vertical(|ui| {
                for scenes in column {
                    ui.add_space(4.0);
                    section(ui, scenes.title);
                    topic(ui, state, scenes, actions);
                    ui.add_space(6.0);
                }
            });
        }
    });
}

pub fn file(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.set_width(ENTRY_WIDTH + 10.0);
    shortcut_entry(ui, Shortcut::Open, false, actions);
    shortcut_entry(ui, Shortcut::Save, false, actions);
    for purpose in [Purpose::SaveScene, Purpose::SaveRecording, Purpose::ExportFigure, Purpose::ExportTable] {
        if entry(ui, &format!("{}…", purpose.title()), false).clicked() {
            actions.push(Action::FileDialog(FileDialogAction::Begin(purpose)));
        }
    }
    if state.is_in_browser {
        if entry(ui, "Copy a link", false).clicked() {
            actions.push(Action::Browser(BrowserAction::CopyLink));
        }
        if entry(ui, "Save as a web page", false).clicked() {
            actions.push(Action::Browser(BrowserAction::SaveWebPage));
        }
    }
    ui.separator();
    for shortcut in [Shortcut::Undo, Shortcut::Redo, Shortcut::Restore] {
        shortcut_entry(ui, shortcut, false, actions);
    }
    if entry(ui, "Unsaved work…", false).clicked() {
        actions.push(Action::Recovery(RecoveryAction::ShowList));
    }
    if entry(ui, "Licences…", false).clicked() {
        actions.push(Action::Toggle(Switch::Licences));
    }
}

pub fn view(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let size = egui::vec2(ENTRY_WIDTH + 2.0, 0.0);
    let layout = egui::Layout::top_down_justified(egui::Align::LEFT);
    columns(ui, |ui| {
        ui.allocate_ui_with_layout(size, layout, |ui| stage_column(ui, state, actions));
        ui.allocate_ui_with_layout(size, layout, |ui| window_column(ui, state, actions));
    });
}

/// What the stage shows.
fn stage_column(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let view = &state.view;
    shortcut_entry(ui, Shortcut::Arrows, view.arrows, actions);
    shortcut_entry(ui, Shortcut::Geometry, view.geometry, actions);
    shortcut_entry(ui, Shortcut::Trails, view.trails, actions);
    for (text, key, on) in [
        ("Velocity", "velocity", view.velocity),
        ("Squared paper", "grid", view.grid),
        ("Everyone's arrows and trails", "everyone", view.everyone),
        ("Strobe dots", "strobe", view.strobe),
        ("Running totals", "totals", view.totals),
        ("Results on paper", "paper", view.paper),
        ("The neighbour grid", "neighbour_grid", view.neighbour_grid),
    ] {
        if entry(ui, text, on).clicked() {
            actions.push(Action::SetView(key, Value::Switch(!on)));
        }
    }
    let is_by_state = view.paint == Paint::State;
    let has_states = state.scene().groups.iter().any(|group| !group.states.is_empty());
    if has_states && entry(ui, "Colour by state", is_by_state).clicked() {
        actions
            .push(Action::SetView("paint", if is_by_state { Paint::Group } else { Paint::State }.to_value()));
    }
    if entry(ui, "Sweep a slider", state.sweep.is_some()).clicked() {
        actions.push(Action::Sweep(if state.sweep.is_some() {
            SweepAction::Close
        } else {
            SweepAction::Begin(None)
        }));
    }
    switch_entry(ui, state, "Keep the last run as a ghost", Switch::KeepGhost, actions);
    switch_entry(ui, state, "Step and frame times", Switch::Timings, actions);
    ui.separator();
    for shortcut in [Shortcut::ZoomIn, Shortcut::ZoomOut, Shortcut::Fit] {
        shortcut_entry(ui, shortcut, false, actions);
    }
    if entry(ui, "Follow the selected vehicle", state.camera.follows).clicked() {
        actions.push(Action::ToggleFollowing);
    }
}

/// How the whole window looks.
fn window_column(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let settings = &state.settings;
    for (text, theme) in [("Light", Theme::Light), ("Dark", Theme::Dark), ("Colour-blind safe", Theme::Safe)]
    {
        if entry(ui, text, settings.theme == theme).clicked() {
            actions.push(Action::SetSetting("theme", theme.to_value()));
        }
    }
    shortcut_entry(ui, Shortcut::LargerText, false, actions);
    shortcut_entry(ui, Shortcut::SmallerText, false, actions);
    ui.separator();
    shortcut_entry(ui, Shortcut::HidePanels, state.panels.is_on(Switch::HidePanels), actions);
    shortcut_entry(ui, Shortcut::FullScreen, state.panels.is_on(Switch::FullScreen), actions);
    shortcut_entry(ui, Shortcut::Notes, state.panels.is_on(Switch::Notes), actions);
    for (text, key, on) in [
        ("Large pointer", "large_pointer", settings.large_pointer),
        ("Show each key pressed", "show_keys", settings.show_keys),
    ] {
        if entry(ui, text, on).clicked() {
            actions.push(Action::SetSetting(key, Value::Switch(!on)));
        }
    }
}

fn switch_entry(ui: &mut Ui, state: &State, text: &str, switch: Switch, actions: &mut Vec<Action>) {
    if entry(ui, text, state.panels.is_on(switch)).clicked() {
        actions.push(Action::Toggle(switch));
    }
}
