//! The bottom bar: time, the timeline, and the ways into comparing and editing.

use egui::{RichText, Ui, vec2};

use super::controls::slider;
use super::{from_left, from_right};
use crate::app::App;
use crate::app::actions::Action;
use crate::app::clock::SPEEDS;
use crate::app::worker::Command;
use crate::picture::primitives::theme::ColourRole;

impl App {
    pub(super) fn transport(&mut self, ctx: &egui::Context) {
        egui::TopBottomPanel::bottom("transport").exact_height(54.0).frame(self.panel_frame(12, 0)).show(
            ctx,
            |ui| {
                ui.spacing_mut().button_padding = vec2(9.0, 7.0);
                ui.horizontal_centered(|ui| {
                    self.time_buttons(ui);
                    from_right(ui, |ui| {
                        self.small_plot(
                            ui,
                            if ctx.screen_rect().width() >= 1200.0 {
                                316.0
                            } else {
                                ctx.screen_rect().width() * 0.22
                            },
                        );
                        ui.add_space(8.0);
                        self.action_button(ui, "Edit", Action::Edit, self.panels.editing);
                        let comparing =
                            self.engine.frame.other.is_some() && !self.engine.frame.other_is_ghost;
                        self.action_button(ui, "Compare", Action::Compare, comparing);
                        from_left(ui, |ui| self.timeline(ui));
                    });
                });
            },
        );
    }

    fn time_buttons(&mut self, ui: &mut Ui) {
        let play = if self.clock.paused { "▶" } else { "❚❚" };
        for (sign, action) in
            [("↺", Action::Restart), ("◂", Action::StepBack), (play, Action::Pause), ("▸", Action::StepOn)]
        {
            let button = match action {
                Action::Pause => egui::Button::new(RichText::new(sign).color(self.colour(ColourRole::CARD)))
                    .fill(self.colour(ColourRole::ACCENT)),
                _ => egui::Button::new(RichText::new(sign).size(17.0)),
            };
            let button = ui.add_sized(vec2(if action == Action::Pause { 44.0 } else { 36.0 }, 34.0), button);
            self.spots.note(format_args!("{action:?}"), button.rect);
            self.bind(button, action);
        }
        self.menu(ui, &format!("{}×", SPEEDS[self.clock.speed]), |app, ui| {
            for (index, speed) in SPEEDS.iter().enumerate() {
                if app
                    .button(ui, format_args!("speed {speed}"), format!("{speed}×"), index == app.clock.speed)
                    .clicked()
                {
                    app.clock.speed = index;
                }
            }
        });
        ui.label(
            RichText::new(format!("{:>6.2} s", self.engine.frame.main.world.time)).monospace().size(14.5),
        );
    }

    fn timeline(&mut self, ui: &mut Ui) {
        let (step, end) = (self.engine.frame.main.world.step, self.engine.frame.end);
        let share = if end == 0 { 1.0 } else { step as f64 / end as f64 };
        let (rail, wanted) =
            slider(self, ui, "timeline", ui.available_width() - 6.0, share, ColourRole::ACCENT);
        let marks = &self.engine.frame.marks;
        for at in marks.changes.iter().map(|share| rail.left_top() + vec2(share * rail.width(), -7.0)) {
            let wedge = vec![at, at + vec2(-4.0, -8.0), at + vec2(4.0, -8.0)];
            ui.painter().add(egui::Shape::convex_polygon(
                wedge,
                self.colour(ColourRole::MUTED),
                egui::Stroke::NONE,
            ));
        }
        for at in marks.pointer.iter().map(|share| rail.left_bottom() + vec2(share * rail.width(), 9.0)) {
            ui.painter().circle_filled(at, 1.3, self.colour(ColourRole::MUTED.faded(0.6)));
        }
        if let Some(wanted) = wanted.map(|share| (share * end as f64).round() as u64) {
            self.set_paused(true);
            self.seek(wanted);
        }
    }

    /// A drag that rests on one step asks once, or it would cancel its own seek again and again.
    pub(super) fn seek(&mut self, step: u64) {
        if self.panels.sought.replace((self.gesture, step)) != Some((self.gesture, step)) {
            self.engine.send(Command::Seek(step));
        }
    }
}
