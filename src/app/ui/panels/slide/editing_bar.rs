//! The bar over a slide that is being edited: turning, adding and saving pages.

use egui::{Context, Ui};

use crate::app::action::{Action, LessonAction, Shortcut};
use crate::app::state::State;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::app::ui::style::{muted, panel_frame};
use crate::app::ui::widgets::buttons::{button, lit_button, shortcut_button};
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::menu::{entry, menu};

pub const ADD_VIEW: &str = "Add this view as a page";

pub fn show(ctx: &Context, state: &State, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    egui::TopBottomPanel::top("lesson editing").frame(panel_frame(ctx, 12, 6)).show(ctx, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal_wrapped(|ui| {
            turning(ui, state, lesson, actions);
            menu(ui, "Add a page", |ui| adding(ui, lesson, actions));
            let is_open = state.panels.is_on(Switch::PageSettings);
            if lit_button(ui, "Page settings", "Page settings…", is_open).clicked() {
                actions.push(Action::Toggle(Switch::PageSettings));
            }
            keeping(ui, state, actions);
        });
        if lesson.page().has_scene() {
            ui.horizontal_wrapped(|ui| stage_row(ui, state, actions));
        }
    });
}

fn turning(ui: &mut Ui, state: &State, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    let index = lesson.index();
    if lit_button(ui, "Page before", "◂", false).clicked() {
        actions.push(Action::TurnTo(index.saturating_sub(1)));
    }
    let number = format!("Page {} of {} ▾", index + 1, lesson.page_count());
    shortcut_button(ui, number, Shortcut::PageList, state.panels.is_on(Switch::PageList), actions);
    if lit_button(ui, "Page after", "▸", false).clicked() {
        actions.push(Action::TurnTo(index + 1));
    }
}

fn adding(ui: &mut Ui, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    if lesson.page().has_scene() && entry(ui, ADD_VIEW, false).clicked() {
        actions.push(Action::Lesson(LessonAction::AddView));
    }
    if entry(ui, "Add a page of words", false).clicked() {
        actions.push(Action::Lesson(LessonAction::AddWords));
    }
    ui.label(muted(ui, "For another scene, open it from the top bar."));
}

fn keeping(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let Some(draft) = state.draft() else { return };
    let is_changed = state.has_stage_left_its_page();
    let undo = ui.add_enabled_ui(draft.can_undo() || is_changed, |ui| {
        lit_button(ui, "Undo in the lesson", "Undo", false)
    });
    if undo.inner.clicked() {
        actions.push(Action::Lesson(LessonAction::Undo));
    }
    let is_saved = draft.is_saved() && !is_changed;
    shortcut_button(ui, if is_saved { "Saved" } else { "Save" }, Shortcut::Save, false, actions);
    if lit_button(ui, "Done editing", "Done", true).help_on_hold("See the page as the class will").clicked() {
        actions.push(Action::Lesson(LessonAction::SetEditing(false)));
    }
}

/// It is always there, so that the stage does not move under a hand that has just changed it.
fn stage_row(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.set_min_height(ui.spacing().interact_size.y + 2.0 * ui.spacing().button_padding.y);
    if !state.has_stage_left_its_page() {
        ui.label(muted(ui, "What you change on the stage is kept in this page."));
        return;
    }
    ui.label(muted(ui, "The stage has changed."));
    if button(ui, "Keep in this page").clicked() {
        actions.push(Action::Lesson(LessonAction::KeepStage));
    }
    if button(ui, "Add as a new page").clicked() {
        actions.push(Action::Lesson(LessonAction::AddView));
    }
}
