//! A group's chain: each behaviour's weight and parameters, and adding, removing and reordering.

use egui::Ui;

use super::{from_left, from_right};
use crate::app::App;
use crate::app::grip::Grip;
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::script::Script;
use crate::params::{ParamType, Params, Value};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::group::Link;
use crate::text::{as_label, printable};

impl App {
    pub(super) fn chain(&mut self, ui: &mut Ui) {
        let (scene, index) = (self.scene.clone(), self.group());
        let Some(group) = scene.groups.get(index) else { return };
        ui.horizontal(|ui| {
            self.section(ui, "Behaviours");
            from_right(ui, |ui| {
                ui.set_max_width(116.0);
                if let (Ok(spec), Some(value)) = (group.spec("combine"), group.get("combine"))
                    && let Some(new) = self.choice(ui, "combine", &spec, &value)
                {
                    self.set(Part::Group(index), "combine", new);
                }
                ui.response().on_hover_text(group.spec("combine").map_or("", |spec| spec.meaning));
            });
        });
        for (place, link) in group.chain.iter().enumerate() {
            // Until the mouse is switched on, its link would only be clutter.
            if !link.behaviour.is_mouse() || self.grip.grip != Grip::Auto || self.panels.editing {
                self.chain_link(ui, link, index, place);
            }
        }
        if self.panels.editing {
            ui.horizontal_wrapped(|ui| self.chain_tools(ui, index));
        }
    }

    fn chain_link(&mut self, ui: &mut Ui, link: &Link, group: usize, place: usize) {
        let (part, name) = (Part::Link(group, place), printable(link.name()));
        let active =
            self.scene.groups.get(group).is_some_and(|it| it.active_links().any(|(other, _)| other == place));
        let ink = ColourRole::of_link(link).faded(if active { 1.0 } else { 0.3 });
        let is_script = matches!(link.behaviour, Behaviour::Script(_));
        let unfolded = self.panels.unfolded.contains(&part) != link.behaviour.is_mouse();
        ui.horizontal(|ui| {
            self.swatch(ui, ink);
            from_right(ui, |ui| {
                if self.panels.editing {
                    self.reorder_buttons(ui, &name, group, place);
                } else {
                    for (word, key, on) in
                        [("solo", "solo", link.settings.solo), ("mute", "muted", link.settings.muted)]
                    {
                        if self.link(ui, format_args!("{word} {name}"), word, on).clicked() {
                            self.set(part, key, Value::Switch(!on));
                        }
                    }
                }
                if is_script
                    && self
                        .link(
                            ui,
                            format_args!("script {name}"),
                            "script",
                            self.panels.script.as_ref().is_some_and(|it| it.part == part),
                        )
                        .clicked()
                {
                    self.open_script(part);
                }
                from_left(ui, |ui| {
                    let title = format!(
                        "{}  {}",
                        printable(&as_label(&link.label())),
                        if unfolded { "▾" } else { "▸" }
                    );
                    let title = ui.add(
                        egui::Button::new(egui::RichText::new(title).size(15.0)).frame(false).truncate(),
                    );
                    self.spots.note(format_args!("unfold {name}"), title.rect);
                    if title.hovered()
                        && self.engine.frame.main.selected.as_ref().is_some_and(|it| it.group == group)
                    {
                        self.panels.highlight = Some(crate::picture::context::Highlight::Link(place));
                    }
                    if title.on_hover_text(link.behaviour.about()).clicked()
                        && self.panels.unfolded.extract_if(.., |it| *it == part).count() == 0
                    {
                        self.panels.unfolded.push(part);
                    }
                });
            });
        });
        ui.add_space(-4.0);
        self.control(ui, part, "weight", None, ink);
        if unfolded {
            self.every_control(
                ui,
                part,
                &["name", "weight", "muted", "solo", "colour", "file", "source"],
                ink,
            );
            ui.add_space(4.0);
        }
    }

    pub(super) fn swatch(&self, ui: &mut Ui, ink: ColourRole) {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(12.0), egui::Sense::hover());
        ui.painter().rect_filled(rect, 3.0, self.colour(ink));
    }

    fn reorder_buttons(&mut self, ui: &mut Ui, name: &str, group: usize, from: usize) {
        if self.link(ui, format_args!("remove {name}"), "remove", false).clicked() {
            self.change(Change::Remove(Part::Link(group, from)));
        }
        let length = self.scene.groups.get(group).map_or(0, |it| it.chain.len());
        for (word, to) in [("down", from + 1), ("up", from.wrapping_sub(1))] {
            if to < length && self.link(ui, format_args!("{word} {name}"), word, false).clicked() {
                self.change(Change::MoveLink { group, from, to });
            }
        }
    }

    fn chain_tools(&mut self, ui: &mut Ui, group: usize) {
        self.menu(ui, "Add behaviour", |app, ui| {
            egui::Grid::new("catalogue").show(ui, |ui| {
                for (index, behaviour) in Behaviour::catalogue().enumerate() {
                    let entry = app.button(
                        ui,
                        format_args!("add {}", behaviour.kind()),
                        as_label(behaviour.kind()),
                        false,
                    );
                    if entry.on_hover_text(behaviour.about()).clicked() {
                        app.add_link(group, behaviour.kind());
                    }
                    if index % 3 == 2 {
                        ui.end_row();
                    }
                }
            });
        });

        if self.button(ui, "Add group", "Add group", false).clicked() {
            let count = self.scene.groups.len();
            let name = (count + 1..)
                .map(|number| format!("group {number}"))
                .find(|name| self.scene.group_named(name).is_err());
            self.change(Change::add(
                Part::Group(count),
                [("name", name.unwrap_or_default().to_value()), ("count", Value::Number(5.0))],
            ));
            self.panels.group = Some(count);
        }
        if self.scene.groups.len() > 1 && self.button(ui, "Remove group", "Remove group", false).clicked() {
            self.change(Change::Remove(Part::Group(group)));
        }
    }

    fn add_link(&mut self, group: usize, kind: &str) {
        let Some(chain) = self.scene.groups.get(group).map(|it| &it.chain) else { return };
        let (part, mut values) =
            (Part::Link(group, chain.len()), vec![("kind".to_owned(), Value::Text(kind.into()))]);
        // A second of one kind needs a name, to have an address and random numbers of its own.
        let names = [kind.to_owned()].into_iter().chain((2..).map(|number| format!("{kind}_{number}")));
        let name = names.into_iter().find(|name| chain.iter().all(|link| link.name() != name));
        values.extend(name.filter(|name| name != kind).map(|name| ("name".into(), Value::Text(name))));
        values.extend((kind == "script").then(|| ("source".into(), Value::Text(Script::TEMPLATE.into()))));
        self.change(Change::Add { part, values });
        self.open_script(part);
    }
}
