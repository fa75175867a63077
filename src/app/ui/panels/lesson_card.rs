//! A lesson's page, above the stage.

use egui::{Context, FontId, RichText, Ui};

use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::lesson::{LessonPlayer, Phase};
use crate::app::state::panels::Switch;
use crate::app::ui::style::{bold, colour, muted, panel_frame};
use crate::app::ui::widgets::buttons::{lit_button, shortcut_button};
use crate::app::ui::widgets::labels::{from_right, label_from_left};
use crate::picture::primitives::theme::ColourRole;
use crate::teaching::lesson::Ask;
use crate::text::printable;

/// Longer text would push the stage off the screen.
const MAX_LETTERS: usize = 600;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let Some(lesson) = &state.lesson else { return actions };
    let is_presenting = state.panels.is_on(Switch::HidePanels);
    if lesson.is_on_detour() && is_presenting {
        return actions;
    }
    let text_size = if is_presenting { 21.0 } else { 15.5 };
    let page = lesson.page();

    egui::TopBottomPanel::top("lesson").frame(panel_frame(ctx, 18, 8)).show(ctx, |ui| {
        if lesson.is_on_detour() {
            ui.horizontal(|ui| from_right(ui, |ui| way_back(ui, lesson, &mut actions)));
            return;
        }
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                if !is_presenting {
                    page_buttons(ui, lesson, &mut actions);
                }
                ui.label(
                    muted(ui, format!("{} / {}", lesson.index() + 1, lesson.page_count()))
                        .size(text_size * 0.85),
                );
                label_from_left(ui, bold(fitted(&page.title), text_size * 1.35));
            });
        });
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.label(RichText::new(fitted(&page.text)).size(text_size));
        question_or_answer(ui, lesson, text_size);
        if page.ask == Ask::Choice {
            ui.horizontal_wrapped(|ui| choices(ui, lesson, text_size, &mut actions));
        }
        if state.panels.is_on(Switch::Notes) {
            let notes = if page.notes.is_empty() { "none" } else { &page.notes };
            ui.label(muted(ui, format!("Notes: {}", fitted(notes))));
        }
    });
    actions
}

fn fitted(text: &str) -> String {
    printable(text).chars().take(MAX_LETTERS).collect()
}

fn way_back(ui: &mut Ui, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    if lit_button(ui, "Leave", "Leave the lesson", false).clicked() {
        actions.push(Action::LeaveLesson);
    }
    shortcut_button(ui, format!("Back to page {}", lesson.index() + 1), Shortcut::PageOn, false, actions);
}

fn page_buttons(ui: &mut Ui, lesson: &LessonPlayer, actions: &mut Vec<Action>) {
    let text = if lesson.is_asking() { "Show ▸" } else { "Next ▸" };
    shortcut_button(ui, text, Shortcut::PageOn, lesson.is_asking(), actions);
    shortcut_button(ui, "◂", Shortcut::PageBack, false, actions);
}

fn question_or_answer(ui: &mut Ui, lesson: &LessonPlayer, text_size: f32) {
    let page = lesson.page();
    if page.question.is_empty() && page.answer.is_empty() {
        return;
    }
    let lay_out = |text: &str, role| {
        ui.painter().layout(
            fitted(text),
            FontId::proportional(text_size),
            colour(ui, role),
            ui.available_width(),
        )
    };
    let question = lay_out(&page.question, ColourRole::ACCENT);
    let answer = lay_out(&page.answer, ColourRole::named("cohesion").legible());
    // Room for the longer of the two, so that the stage does not move when the answer comes.
    let (rect, _) = ui.allocate_exact_size(question.size().max(answer.size()), egui::Sense::hover());
    let shows_answer = lesson.phase() == Phase::Answered && !page.answer.is_empty();
    ui.painter().galley(rect.min, if shows_answer { answer } else { question }, colour(ui, ColourRole::TEXT));
}

fn choices(ui: &mut Ui, lesson: &LessonPlayer, text_size: f32, actions: &mut Vec<Action>) {
    let page = lesson.page();
    for (index, (choice, letter)) in page.choices.iter().zip('a'..).enumerate() {
        let is_shown_right = lesson.phase() == Phase::Answered && index + 1 == page.correct;
        let mark = if is_shown_right { "✓".to_owned() } else { format!("{letter})") };
        let mut text = format!("{mark} {}", fitted(choice));
        let votes = lesson.votes()[index];
        if votes > 0 {
            text += &format!("  ×{votes}");
        }
        let button = lit_button(
            ui,
            format_args!("choice {}", index + 1),
            RichText::new(text).size(text_size),
            is_shown_right,
        );
        if button.on_hover_text("Click once for each vote").clicked() {
            actions.push(Action::Vote(index));
        }
    }
}
