//! Strips over the stage that appear when there is a reason: tools, a comparison, trouble with a file.

use egui::{RichText, Ui};

use super::{from_left, from_right};
use crate::app::App;
use crate::app::actions::Action;
use crate::app::tools::Tool;
use crate::app::worker::Command;
use crate::files::origin::Origin;
use crate::params::Choice;
use crate::picture::primitives::theme::ColourRole;
use crate::text::printable;

type Bar = fn(&mut App, &mut Ui);

impl App {
    pub(super) fn bars(&mut self, ctx: &egui::Context) {
        let offered = !self.desk.offered.is_empty() && !self.panels.hidden;
        let bars: [(bool, Bar); 5] = [
            (offered, Self::offer_bar),
            (self.desk.broken.is_some(), Self::broken_bar),
            (self.export.is_some(), Self::export_bar),
            (self.panels.editing, Self::tool_bar),
            (self.engine.frame.other.is_some(), Self::compare_bar),
        ];
        for (index, (_, bar)) in bars.into_iter().enumerate().filter(|(_, (shown, _))| *shown) {
            egui::TopBottomPanel::top(egui::Id::new(("bar", index)))
                .frame(self.panel_frame(12, 6))
                .show(ctx, |ui| bar(self, ui));
        }
    }

    fn offer_bar(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.label("Unsaved work from last time:");
            for path in self.desk.offered.clone().into_iter().take(3) {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let name = printable(name.split('.').next().unwrap_or_default());
                if self.button(ui, format_args!("recover {name}"), format!("Open {name}"), false).clicked() {
                    self.desk.offered.retain(|other| *other != path);
                    self.open_origin(Origin::File(path.clone()));
                }
            }
            let count = self.desk.offered.len();
            if self
                .button(
                    ui,
                    "Discard",
                    if count > 1 { format!("Discard all {count}") } else { "Discard".into() },
                    false,
                )
                .clicked()
            {
                self.desk.offered.drain(..).for_each(|path| drop(std::fs::remove_file(path)));
            }
            if self.button(ui, "Later", "Later", false).clicked() {
                self.desk.offered.clear();
            }
        });
    }

    fn broken_bar(&mut self, ui: &mut Ui) {
        let error = self.desk.broken.as_ref().map(ToString::to_string).unwrap_or_default();
        ui.label(RichText::new(error).color(self.colour(ColourRole::WARNING)));
        ui.label(self.muted("The last good version runs on until the file is mended."));
    }

    fn export_bar(&mut self, ui: &mut Ui) {
        let Some((progress, name)) = self.export.as_ref().map(|job| {
            (job.progress.clone(), job.path.file_name().unwrap_or_default().display().to_string())
        }) else {
            return;
        };
        ui.horizontal(|ui| {
            if self.button(ui, "Cancel export", "Cancel", false).clicked() {
                progress.cancel.store(true, std::sync::atomic::Ordering::Relaxed);
            }
            ui.add(egui::ProgressBar::new(progress.share()).text(format!("Writing {}", printable(&name))));
        });
    }

    fn tool_bar(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for &tool in Tool::ALL {
                let held = self.hand.tool == Some(tool);
                if self.button(ui, tool.word(), tool.word(), held).clicked() {
                    self.hand.tool = (!held).then_some(tool);
                }
            }
            ui.add_space(10.0);
            for (text, action, possible) in [
                ("Undo", Action::Undo, self.engine.frame.can_undo),
                ("Redo", Action::Redo, self.engine.frame.can_redo),
            ] {
                ui.add_enabled_ui(possible, |ui| self.action_button(ui, text, action, false));
            }
        });
        let hint =
            self.hand.tool.map_or("Pick a tool. Behaviours and groups are added on the right.", Tool::hint);
        ui.add(egui::Label::new(self.muted(hint)).truncate());
    }

    fn compare_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                let ghost = self.engine.frame.other_is_ghost;
                if !self.panels.hidden {
                    if self
                        .button(ui, "End comparison", "End", false)
                        .on_hover_text("Go on with B alone")
                        .clicked()
                    {
                        self.engine.send(Command::EndComparison);
                    }
                    for (text, overlay) in [("Ghost", true), ("Side by side", false)] {
                        if !ghost && self.button(ui, text, text, self.panels.overlay == overlay).clicked() {
                            self.panels.overlay = overlay;
                        }
                    }
                }
                let differences =
                    &self.engine.frame.differences[..self.engine.frame.differences.len().min(20)];
                let text = match differences {
                    [] if ghost => "A is the last run.".into(),
                    [] => "Move a slider: it changes B alone.".into(),
                    _ => format!("A → B    {}", printable(&differences.join(";   "))),
                };
                let text = RichText::new(text).size(if self.panels.hidden { 18.0 } else { 14.5 });
                from_left(ui, |ui| drop(ui.add(egui::Label::new(text).truncate())));
            });
        });
    }
}
