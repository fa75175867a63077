//! The side panel: who holds the target, the chain, the sliders, and the selected vehicle.

use egui::Ui;

use super::from_right;
use crate::app::App;
use crate::app::grip::Grip;
use crate::app::style::bold;
use crate::params::{Choice, Kind};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::text::{as_label, printable, shorten};

impl App {
    pub(super) fn side_panel(&mut self, ctx: &egui::Context) {
        let width = if ctx.screen_rect().width() >= 1200.0 { 340.0 } else { 316.0 };
        egui::SidePanel::right("side")
            .exact_width(width)
            .resizable(false)
            .frame(self.panel_frame(0, 0))
            .show(ctx, |ui| {
                self.selected_vehicle(ui);
                egui::ScrollArea::vertical()
                    .id_salt(&self.desk.origin)
                    .auto_shrink(false)
                    .drag_to_scroll(false)
                    .show(ui, |ui| {
                        self.panel_frame(12, 8).show(ui, |ui| {
                            self.target_switch(ui);
                            self.group_tabs(ui);
                            self.chain(ui);
                            ui.separator();
                            self.sliders(ui);
                        });
                    });
            });
    }

    pub(super) fn section(&self, ui: &mut Ui, title: &str) {
        ui.label(bold(title.to_uppercase(), 13.0).color(self.colour(ColourRole::MUTED)));
    }

    fn target_switch(&mut self, ui: &mut Ui) {
        if !self.heeds_mouse() {
            return;
        }
        ui.horizontal(|ui| {
            self.section(ui, "Target");
            from_right(ui, |ui| {
                let tips =
                    ["The scene's own motion  (M)", "Follows the mouse  (M)", "Stays where it is  (P)"];
                for (&grip, tip) in Grip::ALL.iter().zip(tips).rev() {
                    if self
                        .button(ui, grip.word(), grip.word(), self.grip.grip == grip)
                        .on_hover_text(tip)
                        .clicked()
                    {
                        self.hold_target(grip);
                    }
                }
            });
        });
        ui.separator();
    }

    fn group_tabs(&mut self, ui: &mut Ui) {
        let scene = self.scene.clone();
        if scene.groups.len() < 2 {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (index, group) in scene.groups.iter().enumerate() {
                let name: String = printable(&group.name).chars().take(20).collect();
                if self.button(ui, format_args!("group {name}"), &name, index == self.group()).clicked() {
                    self.view.select = if group.count > 0 { scene.first_id(index) } else { self.view.select };
                    self.panels.group = Some(index);
                }
            }
        });
        ui.add_space(3.0);
    }

    /// The sliders that the scene names. A group that it names none for gets the usual ones first.
    pub(super) fn chosen_sliders(&self) -> Vec<(Part, String)> {
        let named: Vec<_> =
            self.view.sliders.iter().filter_map(|address| self.scene.resolve(address).ok()).collect();
        let own = |(part, _): &(Part, String)| matches!(*part, Part::Group(group) | Part::Link(group, _) if group == self.group());
        let usual =
            ["count", "max_speed", "max_force"].map(|key| (Part::Group(self.group()), key.to_owned()));
        if self.presenting().is_some() || named.iter().any(own) {
            named
        } else {
            [&usual[..], &named].concat()
        }
    }

    pub(super) fn chosen_slider(&mut self, ui: &mut Ui, part: Part, key: &str) {
        let Some(Ok(spec)) = self.scene.part(part).map(|params| params.spec(key)) else { return };
        let (label, ink) = match part {
            Part::Link(group, index) => {
                let link = &self.scene.groups[group].chain[index];
                (
                    if key == "weight" { as_label(&link.label()) } else { spec.label() },
                    ColourRole::of_link(link),
                )
            }
            _ => (spec.label(), ColourRole::ACCENT),
        };
        self.control(ui, part, key, Some(label), ink);
    }

    fn sliders(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.section(ui, "Settings");
            from_right(ui, |ui| {
                let text = if self.panels.all_settings { "fewer ▾" } else { "all settings ▸" };
                self.panels.all_settings ^= self.link(ui, "all settings", text, false).clicked();
            });
        });
        if self.panels.all_settings {
            return self.all_settings(ui);
        }
        let mut last_group = Some(self.group());
        for (part, key) in self.chosen_sliders().into_iter().filter(|(_, key)| key != "weight") {
            // A slider of another group than the one on show says whose it is.
            if let Part::Group(group) | Part::Link(group, _) = part
                && last_group.replace(group) != Some(group)
            {
                ui.label(self.muted(printable(&shorten(&self.scene.groups[group].name))));
            }
            self.chosen_slider(ui, part, &key);
        }
    }

    fn all_settings(&mut self, ui: &mut Ui) {
        let stage = self.scene.parts().filter(|part| matches!(part, Part::Path(_) | Part::Field(_))).take(12);
        let parts: Vec<Part> = [Part::Group(self.group())]
            .into_iter()
            .chain(stage)
            .chain([Part::Target, Part::World, Part::Top])
            .collect();
        for part in parts {
            ui.add_space(4.0);
            self.section(ui, &printable(&shorten(&self.scene.name_of(part))).replace('.', " "));
            self.every_control(ui, part, &["combine"], ColourRole::ACCENT);
        }
    }

    /// Long lists, such as a path's points, are left to the tools.
    pub(super) fn every_control(&mut self, ui: &mut Ui, part: Part, except: &[&str], ink: ColourRole) {
        for spec in self.scene.part(part).map(|params| params.specs()).unwrap_or_default() {
            if !except.contains(&&*spec.key) && (spec.kind != Kind::List || matches!(part, Part::Group(_))) {
                self.control(ui, part, &spec.key, Some(spec.label()), ink);
            }
        }
    }

    /// With the panels hidden, a lesson's page keeps its sliders, in large type.
    pub(super) fn presenter_sliders(&mut self, ctx: &egui::Context) {
        let sliders = self.chosen_sliders();
        if self.presenting().is_none() || sliders.is_empty() {
            return;
        }
        egui::TopBottomPanel::bottom("presenter sliders").frame(self.panel_frame(20, 10)).show(ctx, |ui| {
            for style in [egui::TextStyle::Body, egui::TextStyle::Button] {
                ui.style_mut().text_styles.insert(style, egui::FontId::proportional(20.0));
            }
            ui.spacing_mut().item_spacing = egui::vec2(24.0, 8.0);
            let across = ((ui.available_width() / 400.0) as usize).clamp(1, 3);
            for row in sliders.chunks(across).take(3) {
                ui.columns(across, |columns| {
                    columns
                        .iter_mut()
                        .zip(row)
                        .for_each(|(ui, (part, key))| self.chosen_slider(ui, *part, key))
                });
            }
        });
    }
}
