//! What floats over the stage: badges, notices, the list of keys, a source file, the large pointer.

use egui::{Align2, Color32, RichText, Ui, vec2};

use crate::app::App;
use crate::app::actions::Action;
use crate::app::keys::BINDINGS;
use crate::app::style::bold;
use crate::history::series::MAX_SEARCHED;
use crate::picture::primitives::theme::ColourRole;
use crate::text::printable;

impl App {
    pub(in crate::app) fn show_overlays(&mut self, ctx: &egui::Context) {
        let stage = self.panels.stage.unwrap_or(ctx.screen_rect());
        let float = |name: &str, pivot, at| {
            egui::Area::new(egui::Id::new(name)).pivot(pivot).fixed_pos(at).constrain_to(stage)
        };
        float("badges", Align2::RIGHT_TOP, stage.right_top() + vec2(-12.0, 12.0))
            .show(ctx, |ui| ui.horizontal(|ui| self.badges(ui)));

        self.panels
            .notice
            .take_if(|notice| self.now - notice.since > if notice.is_error { 12.0 } else { 3.0 });
        if let Some(notice) = &self.panels.notice {
            let text = RichText::new(printable(&notice.text)).color(self.colour(if notice.is_error {
                ColourRole::WARNING
            } else {
                ColourRole::TEXT
            }));
            float("notice", Align2::CENTER_BOTTOM, stage.center_bottom() - vec2(0.0, 70.0))
                .interactable(false)
                .show(ctx, |ui| {
                    let text = egui::WidgetText::from(text).into_galley(
                        ui,
                        Some(egui::TextWrapMode::Wrap),
                        stage.width() * 0.8,
                        egui::TextStyle::Body,
                    );
                    egui::Frame::popup(ui.style()).show(ui, |ui| ui.label(text));
                });
        }
        if let Some((key, _)) =
            self.panels.last_key.as_ref().filter(|(_, when)| self.settings.show_keys && self.now - when < 1.2)
        {
            float("key", Align2::RIGHT_BOTTOM, stage.right_bottom() - vec2(20.0, 70.0))
                .interactable(false)
                .show(ctx, |ui| {
                    egui::Frame::popup(ui.style())
                        .inner_margin(12)
                        .show(ui, |ui| ui.add(egui::Label::new(bold(key, 30.0)).extend()));
                });
        }
        self.key_list(ctx);
        self.source_window(ctx);
        self.file_chooser(ctx);
        self.large_pointer(ctx);
    }

    fn badge(&self, ui: &mut Ui, text: String, ink: ColourRole) -> egui::Response {
        ui.add(
            egui::Button::new(RichText::new(text).color(self.colour(ColourRole::CARD)))
                .fill(self.colour(ink))
                .wrap_mode(egui::TextWrapMode::Extend),
        )
    }

    fn badges(&mut self, ui: &mut Ui) {
        let frame = &self.engine.frame;
        let replaying = frame.main.world.step < frame.end;
        if self.panels.readout || frame.main.world.scene.vehicle_count() > MAX_SEARCHED {
            let (step, whole) = (frame.step_time.as_secs_f64() * 1e3, self.clock.frame_time * 1e3);
            let text = format!(
                "step {step:4.1} ms  frame {whole:3.0} ms  history {} MB",
                frame.history_bytes / 1_000_000
            );
            ui.add(
                egui::Label::new(
                    self.muted(text).monospace().background_color(self.colour(ColourRole::PAPER)),
                )
                .extend(),
            );
        }
        if let Some(step) = frame.diverged {
            self.badge(ui, format!("Differs from the recording at step {step}"), ColourRole::WARNING);
        }
        if self.engine.busy_for().as_secs_f32() > 1.0 {
            self.badge(ui, format!("Working, {} s", self.engine.busy_for().as_secs()), ColourRole::MUTED);
        } else if let Some(speed) = self.clock.slowed_to() {
            self.badge(ui, format!("Running slow: {speed:.1}×"), ColourRole::MUTED);
        }
        if replaying {
            let badge = self.badge(ui, "Replaying".into(), ColourRole::ACCENT);
            self.spots.note("GoLive", badge.rect);
            self.bind(badge, Action::GoLive);
        }
        if self.panels.hidden && ui.input(|input| input.pointer.time_since_last_movement()) < 2.0 {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            self.action_button(ui, "Show the panels", Action::HidePanels, false);
        }
    }

    /// Every line is also a button.
    fn key_list(&mut self, ctx: &egui::Context) {
        let mut open = self.panels.keys;
        let window = egui::Window::new("Keys")
            .open(&mut open)
            .collapsible(false)
            .resizable(false)
            .anchor(Align2::CENTER_CENTER, [0.0; 2]);
        let mut clicked = None;
        window.show(ctx, |ui| {
            egui::ScrollArea::vertical()
                .max_height(ctx.screen_rect().height() - 90.0)
                .min_scrolled_height(560.0_f32.min(ctx.screen_rect().height() - 90.0))
                .show(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    ui.label("1 to 9 open the nine modes. Any line here can also be clicked.");
                    egui::Grid::new("keys").spacing([14.0, 4.0]).show(ui, |ui| {
                        let (left, right) = BINDINGS.split_at(BINDINGS.len().div_ceil(2));
                        for (row, first) in left.iter().enumerate() {
                            for binding in [first].into_iter().chain(right.get(row)) {
                                ui.label(bold(
                                    binding
                                        .presses
                                        .iter()
                                        .map(|press| press.name())
                                        .collect::<Vec<_>>()
                                        .join("  "),
                                    14.0,
                                ));
                                clicked = ui
                                    .add(egui::Button::new(binding.does).frame(false))
                                    .clicked()
                                    .then_some(binding.action)
                                    .or(clicked);
                            }
                            ui.end_row();
                        }
                    });
                });
        });
        self.panels.keys = open;
        clicked.into_iter().for_each(|action| self.perform(action, ctx));
    }

    fn source_window(&mut self, ctx: &egui::Context) {
        let Some((kind, source)) = self.panels.source else { return };
        let (mut open, room) = (true, ctx.screen_rect().size() - vec2(60.0, 140.0));
        let window =
            egui::Window::new(format!("src/behaviours/{kind}.rs")).open(&mut open).collapsible(false);
        window
            .anchor(Align2::LEFT_TOP, [16.0, 56.0])
            .fixed_size(room.min(vec2(880.0, 900.0)).max(vec2(1.0, 1.0)))
            .scroll(true)
            .show(ctx, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for line in source.lines() {
                    let ink = if line.trim_start().starts_with("//") {
                        ColourRole::named("cohesion").legible()
                    } else {
                        ColourRole::TEXT
                    };
                    ui.add(
                        egui::Label::new(RichText::new(line).monospace().color(self.colour(ink))).extend(),
                    );
                }
            });
        self.panels.source = self.panels.source.filter(|_| open);
    }

    fn large_pointer(&self, ctx: &egui::Context) {
        let Some(tip) = ctx.pointer_latest_pos().filter(|_| self.settings.large_pointer) else { return };
        let painter = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("pointer")));
        painter.circle_filled(tip, 30.0, self.colour(ColourRole::named("avoid_obstacles").faded(0.3)));
        let outline =
            [vec2(0.0, 0.0), vec2(34.0, 34.0), vec2(14.0, 34.0), vec2(0.0, 48.0)].map(|corner| tip + corner);
        painter.add(egui::Shape::convex_polygon(
            outline.into(),
            Color32::WHITE,
            egui::Stroke::new(2.5, Color32::BLACK),
        ));
    }
}
