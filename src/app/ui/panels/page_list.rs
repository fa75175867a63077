//! The lesson's pages, to jump by. Each goes by its heading, so no title gives an answer away.

use egui::{Align2, Button, Context, RichText, Ui};

use crate::app::action::{Action, LessonAction, Shortcut};
use crate::app::state::State;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::panels::Switch;
use crate::app::ui::screen::Form;
use crate::app::ui::widgets::buttons::{button, lit_button};
use crate::app::ui::widgets::dialog::Dialog;
use crate::app::ui::widgets::labels::{from_left, from_right};
use crate::app::ui::widgets::rects;
use crate::text::printable;

/// In points.
const SIZE: f32 = 18.0;
const WIDEST: f32 = 640.0;
const SIZE_ON_A_PHONE: f32 = 15.0;
/// More letters of a heading than this are not needed to know it by.
const MAX_LETTERS: usize = 120;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let Some(lesson) = &state.lesson else { return actions };
    if !state.panels.is_on(Switch::PageList) {
        return actions;
    }
    let is_closed = Dialog { title: "Pages", width: WIDEST, corner: Align2::RIGHT_BOTTOM }.show(ctx, |ui| {
        ui.horizontal_wrapped(|ui| lesson_buttons(ui, state, &mut actions));
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
            lines(ui, state, lesson, &mut actions);
        });
    });
    if is_closed {
        actions.push(Action::Toggle(Switch::PageList));
    }
    actions
}

fn lesson_buttons(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let close = Action::Toggle(Switch::PageList);
    if lit_button(ui, "Show the notes", "Notes, for all to see", state.panels.is_on(Switch::Notes)).clicked()
    {
        actions.push(Action::Shortcut(Shortcut::Notes));
        actions.push(close);
    } else if state.editing_page().is_none() && button(ui, "Edit the lesson").clicked() {
        actions.push(Action::Lesson(LessonAction::SetEditing(true)));
        actions.push(close);
    } else if button(ui, "Leave the lesson").clicked() {
        // A page is no scene to stay on.
        if state.presenting().is_some() {
            actions.push(Action::Shortcut(Shortcut::Mode(0)));
        }
        actions.push(Action::LeaveLesson);
        actions.push(close);
    }
}

fn lines(ui: &mut Ui, state: &State, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
    let size = if Form::of(ui.ctx()).is_phone() { SIZE_ON_A_PHONE } else { SIZE };
    for (index, page) in lesson.pages().iter().enumerate() {
        let mut letters = page.heading().chars();
        let mut heading: String = letters.by_ref().take(MAX_LETTERS).collect();
        if letters.next().is_some() {
            heading.push('…');
        }
        // The space is as wide as a digit.
        let text = RichText::new(format!("{:\u{2007}>2}   {}", index + 1, printable(&heading))).size(size);
        let is_chosen = index == lesson.chosen_in_list();
        let line = Button::new(text).selected(is_chosen);
        let response = if lesson.is_editing() {
            ui.horizontal(|ui| {
                from_right(ui, |ui| {
                    arranging_buttons(ui, lesson, index, actions);
                    from_left(ui, |ui| ui.add(line.truncate()))
                })
            })
            .inner
        } else {
            ui.add(line.wrap())
        };
        rects::name(ui, format_args!("page {}", index + 1), response.rect);
        if response.clicked() {
            actions.push(Action::TurnTo(index));
        }
        if is_chosen && (ui.is_sizing_pass() || state.notices.was_key_pressed_in_this_frame()) {
            response.scroll_to_me(Some(egui::Align::Center));
        }
    }
}

/// Each keeps its place in the row even where it cannot be used.
fn arranging_buttons(ui: &mut Ui, lesson: &LessonPlayer, index: usize, actions: &mut Vec<Action>) {
    let offers = [
        ("remove", lesson.page_count() > 1, LessonAction::Remove(index)),
        ("down", index + 1 < lesson.page_count(), LessonAction::Move { from: index, to: index + 1 }),
        ("up", index > 0, LessonAction::Move { from: index, to: index.saturating_sub(1) }),
    ];
    for (word, is_possible, action) in offers {
        let name = format!("{word} page {}", index + 1);
        if ui.add_enabled_ui(is_possible, |ui| lit_button(ui, name, word, false)).inner.clicked() {
            actions.push(Action::Lesson(action));
        }
    }
}
