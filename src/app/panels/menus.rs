//! The top bar: the nine modes, and the menus.

use egui::text::LayoutJob;
use egui::{Align2, FontId, TextFormat, Ui};

use super::chooser::Purpose;
use super::from_right;
use crate::app::App;
use crate::app::actions::Action;
use crate::app::keys::binding;
use crate::files::bundled;
use crate::files::bundled::Topic;
use crate::files::origin::Origin;
use crate::params::{Choice, Params, Value};
use crate::picture::primitives::theme::{ColourRole, Theme};

impl App {
    pub(super) fn top_bar(&mut self, ctx: &egui::Context) {
        egui::TopBottomPanel::top("top").exact_height(44.0).frame(self.panel_frame(10, 0)).show(ctx, |ui| {
            let width = ui.available_width();
            let (size, padding) = if width >= 1180.0 { (15.0, 10.0) } else { (13.5, 5.5) };
            ui.style_mut().text_styles.insert(egui::TextStyle::Button, FontId::proportional(size));
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.x) =
                (egui::vec2(padding, 7.0), 1.0);
            ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
            ui.horizontal_centered(|ui| {
                self.mode_tabs(ui, size, width >= 990.0);
                self.menu(ui, "More", Self::more_menu);
                from_right(ui, |ui| {
                    self.action_button(ui, "Keys ?", Action::Keys, self.panels.keys);
                    self.menu(ui, "View", Self::view_menu);
                    self.menu(ui, "File", Self::file_menu);
                    self.menu(ui, "Lessons", |app, ui| app.topic(ui, &bundled::LESSONS));
                });
            });
        });
    }

    fn mode_tabs(&mut self, ui: &mut Ui, size: f32, titles: bool) {
        for (index, (name, text)) in bundled::MODES.files.iter().enumerate() {
            let open = self.desk.origin == Origin::Bundled(name);
            let format = |size, ink| TextFormat {
                valign: egui::Align::Center,
                ..TextFormat::simple(
                    FontId::proportional(size),
                    self.colour(if open { ColourRole::CARD } else { ink }),
                )
            };
            let mut label =
                LayoutJob::single_section((index + 1).to_string(), format(13.0, ColourRole::MUTED));
            if titles || open {
                label.append(bundled::title(text), size / 3.0, format(size, ColourRole::TEXT));
            }
            let tab = egui::Button::new(label);
            let tab = ui.add(if open { tab.fill(self.colour(ColourRole::ACCENT)) } else { tab });
            self.spots.note(name, tab.rect);
            if tab.clicked() {
                self.perform(Action::Mode(index), ui.ctx());
            }
        }
    }

    /// egui's own menus do not tell Esc whether they are open, and its popups run off the screen.
    pub(super) fn menu(&mut self, ui: &mut Ui, title: &str, add: impl FnOnce(&mut Self, &mut Ui)) {
        let button = self.button(ui, title, format!("{title} ▾"), false);
        let id = button.id.with("menu");
        if button.clicked() {
            ui.memory_mut(|memory| memory.toggle_popup(id));
        }
        if !ui.memory(|memory| memory.is_popup_open(id)) {
            return;
        }
        let upward = button.rect.top() > ui.ctx().screen_rect().center().y && ui.max_rect().height() < 60.0;
        let (pivot, at) = if upward {
            (Align2::LEFT_BOTTOM, button.rect.left_top())
        } else {
            (Align2::LEFT_TOP, button.rect.left_bottom())
        };
        egui::Area::new(id).order(egui::Order::Foreground).pivot(pivot).fixed_pos(at).constrain(true).show(
            ui.ctx(),
            |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
                egui::Frame::popup(ui.style()).show(ui, |ui| add(self, ui));
            },
        );
        if !button.clicked() && ui.input(|input| input.pointer.any_click()) {
            ui.memory_mut(|memory| memory.close_popup());
        }
    }

    fn topic(&mut self, ui: &mut Ui, topic: &Topic) {
        for (name, text) in topic.files {
            if self
                .button(ui, name, bundled::title(text), self.desk.origin == Origin::Bundled(name))
                .clicked()
            {
                self.open_origin(Origin::Bundled(name));
            }
        }
    }

    fn more_menu(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            for topics in bundled::TOPICS.chunks(2) {
                ui.vertical(|ui| {
                    for topic in topics {
                        ui.add_space(4.0);
                        self.section(ui, topic.title);
                        self.topic(ui, topic);
                        ui.add_space(6.0);
                    }
                });
            }
        });
    }

    fn entry(&mut self, ui: &mut Ui, action: Action) {
        let (Some(binding), on) = (binding(action), self.switch(action).is_some_and(|on| *on)) else {
            return;
        };
        let entry =
            egui::Button::new(ticked(on, binding.does)).shortcut_text(self.muted(binding.presses[0].name()));
        let entry = ui.add(entry.min_size(egui::vec2(260.0, 0.0)));
        self.spots.note(format_args!("menu {action:?}"), entry.rect);
        if entry.clicked() {
            self.perform(action, ui.ctx());
        }
    }

    fn tick(&mut self, ui: &mut Ui, text: &str, on: bool) -> bool {
        self.button(ui, text, ticked(on, text), false).clicked()
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        ui.set_width(270.0);
        [Action::Open, Action::Save].into_iter().for_each(|action| self.entry(ui, action));
        for purpose in [Purpose::Scene, Purpose::Recording, Purpose::Figure, Purpose::Table] {
            if self.tick(ui, &format!("{}…", purpose.title()), false) {
                self.choose_file(purpose);
            }
        }
        ui.separator();
        [Action::Undo, Action::Redo, Action::Restore].into_iter().for_each(|action| self.entry(ui, action));
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        use Action::*;
        let column = |ui: &mut Ui, add: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(
                egui::vec2(262.0, 0.0),
                egui::Layout::top_down_justified(egui::Align::LEFT),
                add,
            );
        };
        ui.horizontal_top(|ui| {
            column(ui, &mut |ui| {
                [Arrows, Geometry, Trails].into_iter().for_each(|action| self.entry(ui, action));
                for spec in ["strobe", "totals", "paper"].map(|key| self.view.spec(key)).into_iter().flatten()
                {
                    let on = self.view.get(&spec.key) == Some(Value::Switch(true));
                    if self.tick(ui, &spec.label(), on) {
                        self.view.set(&spec.key, &Value::Switch(!on)).ok();
                    }
                }
                self.panels.keep_ghost ^=
                    self.tick(ui, "Keep the last run as a ghost", self.panels.keep_ghost);
                self.panels.readout ^= self.tick(ui, "Step and frame times", self.panels.readout);
                ui.separator();
                [ZoomIn, ZoomOut, Fit].into_iter().for_each(|action| self.entry(ui, action));
                self.camera.follows ^= self.tick(ui, "Follow the selected vehicle", self.camera.follows);
            });
            column(ui, &mut |ui| {
                for (&theme, text) in Theme::ALL.iter().zip(["Light", "Dark", "Colour-blind safe"]) {
                    if self.tick(ui, text, self.settings.theme == theme) {
                        self.settings.theme = theme;
                    }
                }
                [LargerText, SmallerText].into_iter().for_each(|action| self.entry(ui, action));
                ui.separator();
                [HidePanels, FullScreen, Notes].into_iter().for_each(|action| self.entry(ui, action));
                self.settings.large_pointer ^= self.tick(ui, "Large pointer", self.settings.large_pointer);
                self.settings.show_keys ^= self.tick(ui, "Show each key pressed", self.settings.show_keys);
            });
        });
    }
}

fn ticked(on: bool, text: &str) -> String {
    format!("{} {text}", if on { "✓" } else { "\u{2002} " })
}
