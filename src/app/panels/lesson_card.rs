//! A lesson's page, over the stage.

use egui::{FontId, RichText, Ui};

use super::{from_left, from_right};
use crate::app::App;
use crate::app::actions::Action;
use crate::app::presenter::Phase;
use crate::app::style::bold;
use crate::picture::primitives::theme::ColourRole;
use crate::teaching::lesson::{Ask, Page};
use crate::text::printable;

/// Longer text would push the stage off the screen.
fn fitted(text: &str) -> String {
    printable(text).chars().take(600).collect()
}

impl App {
    pub(super) fn lesson_card(&mut self, ctx: &egui::Context) {
        let Some(presenter) = &self.lesson else { return };
        let (lesson, index, phase, on_detour) =
            (presenter.lesson.clone(), presenter.index, presenter.phase, presenter.on_detour);
        let (page, size) = (&lesson.pages[index], if self.panels.hidden { 21.0 } else { 15.5 });
        if on_detour && self.panels.hidden {
            return;
        }
        egui::TopBottomPanel::top("lesson").frame(self.panel_frame(18, 8)).show(ctx, |ui| {
            ui.horizontal(|ui| {
                from_right(ui, |ui| {
                    if on_detour {
                        if self.button(ui, "Leave", "Leave the lesson", false).clicked() {
                            self.lesson = None;
                        }
                        return self.action_button(
                            ui,
                            format!("Back to page {}", index + 1),
                            Action::PageOn,
                            false,
                        );
                    }
                    if !self.panels.hidden {
                        self.action_button(
                            ui,
                            if self.is_asking() { "Show ▸" } else { "Next ▸" },
                            Action::PageOn,
                            self.is_asking(),
                        );
                        self.action_button(ui, "◂", Action::PageBack, false);
                    }
                    ui.label(self.muted(format!("{} / {}", index + 1, lesson.pages.len())).size(size * 0.85));
                    from_left(ui, |ui| {
                        drop(ui.add(egui::Label::new(bold(fitted(&page.title), size * 1.35)).truncate()))
                    });
                });
            });
            if !on_detour {
                ui.spacing_mut().item_spacing.y = 5.0;
                ui.label(RichText::new(fitted(&page.text)).size(size));
                self.question(ui, page, phase == Phase::Answered, size);
                if self.panels.notes {
                    ui.label(self.muted(format!(
                        "Notes: {}",
                        if page.notes.is_empty() { "none".into() } else { fitted(&page.notes) }
                    )));
                }
            }
        });
    }

    fn question(&mut self, ui: &mut Ui, page: &Page, answered: bool, size: f32) {
        let lines =
            [(&page.question, ColourRole::ACCENT), (&page.answer, ColourRole::named("cohesion").legible())]
                .map(|(text, ink)| {
                    ui.painter().layout(
                        fitted(text),
                        FontId::proportional(size),
                        self.colour(ink),
                        ui.available_width(),
                    )
                });
        if !page.question.is_empty() || !page.answer.is_empty() {
            // Room for the longer of the two, so that the stage does not move when the answer comes.
            let (rect, _) =
                ui.allocate_exact_size(lines[0].size().max(lines[1].size()), egui::Sense::hover());
            ui.painter().galley(
                rect.min,
                lines[usize::from(answered && !page.answer.is_empty())].clone(),
                self.colour(ColourRole::TEXT),
            );
        }
        if page.ask != Ask::Choice {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (index, choice) in page.choices.iter().enumerate() {
                let votes = self.lesson.as_ref().map_or(0, |lesson| lesson.votes[index]);
                let right = answered && index + 1 == page.correct;
                let tally = if votes > 0 { format!("  ×{votes}") } else { String::new() };
                let text = format!(
                    "{} {}{tally}",
                    if right { "✓".into() } else { format!("{})", char::from(b'a' + index as u8)) },
                    fitted(choice)
                );
                let button = self.button(
                    ui,
                    format_args!("choice {}", index + 1),
                    RichText::new(text).size(size),
                    right,
                );
                if let (true, Some(lesson)) = (
                    button.on_hover_text("Click once for each vote").clicked() && !answered,
                    &mut self.lesson,
                ) {
                    lesson.votes[index] += 1;
                }
            }
        });
    }
}
