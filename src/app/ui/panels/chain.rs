//! A group's chain: each behaviour's weight and parameters, and adding, removing and reordering.

use egui::Ui;

use crate::app::action::{Action, ScriptAction};
use crate::app::state::State;
use crate::app::state::sliders::Parameter;
use crate::app::state::target::TargetMode;
use crate::app::ui::widgets::buttons::{button, lit_button, word_button};
use crate::app::ui::widgets::choice::choice;
use crate::app::ui::widgets::labels::{from_left, from_right, section, swatch};
use crate::app::ui::widgets::menu::menu;
use crate::app::ui::widgets::parameter::{every_parameter, parameter_row};
use crate::app::ui::widgets::rects;
use crate::behaviours::catalogue::Behaviour;
use crate::params::Value;
use crate::picture::context::Highlight;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::group::Link;
use crate::text::{as_label, printable};

/// These have controls of their own, or none.
const NOT_UNFOLDED: [&str; 7] = ["name", "weight", "muted", "solo", "colour", "file", "source"];
const CATALOGUE_COLUMNS: usize = 3;

/// A link, and where it stands.
struct Row<'a> {
    link: &'a Link,
    group: usize,
    place: usize,
    name: String,
    is_unfolded: bool,
}

impl Row<'_> {
    fn part(&self) -> Part {
        Part::Link(self.group, self.place)
    }
}

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let group = state.group();
    let Some(settings) = state.scene().groups.get(group) else { return };
    ui.horizontal(|ui| {
        section(ui, "Behaviours");
        from_right(ui, |ui| combine_choice(ui, state, group, actions));
    });
    for (place, link) in settings.chain.iter().enumerate() {
        // Until the mouse is switched on, its link would only be clutter. Then it begins unfolded.
        let is_mouse = link.behaviour.is_mouse();
        if is_mouse && state.target.mode() == TargetMode::Auto && !state.tools.is_editing() {
            continue;
        }
        let is_unfolded = state.panels.is_fold_flipped(link.id) != is_mouse;
        link_rows(ui, state, &Row { link, group, place, name: printable(link.name()), is_unfolded }, actions);
    }
    if state.tools.is_editing() {
        ui.horizontal_wrapped(|ui| editing_buttons(ui, state, group, actions));
    }
}

fn combine_choice(ui: &mut Ui, state: &State, group: usize, actions: &mut Vec<Action>) {
    let parameter = Parameter::new(Part::Group(group), "combine");
    let Some((spec, value)) = parameter.look_up(state.scene()) else { return };
    ui.set_max_width(116.0);
    if let Some(picked) = choice(ui, "combine", &spec, &value, state.scene()) {
        actions.push(Action::Set(parameter, picked));
    }
    ui.response().on_hover_text(spec.meaning);
}

fn link_rows(ui: &mut Ui, state: &State, row: &Row, actions: &mut Vec<Action>) {
    let is_active = state.scene().groups[row.group].active_links().any(|(place, _)| place == row.place);
    let role = ColourRole::of_link(row.link).faded(if is_active { 1.0 } else { 0.3 });
    ui.horizontal(|ui| {
        swatch(ui, role);
        from_right(ui, |ui| {
            if state.tools.is_editing() {
                reorder_buttons(ui, state, row, actions);
            } else {
                switch_button(ui, row, "solo", "solo", row.link.settings.solo, actions);
                switch_button(ui, row, "mute", "muted", row.link.settings.muted, actions);
            }
            if row.link.script().is_some() {
                let is_open = state.script_editor.link() == Some(row.link.id);
                if word_button(ui, format_args!("script {}", row.name), "script", is_open).clicked() {
                    actions.push(Action::Script(ScriptAction::Open(row.link.id)));
                }
            }
            from_left(ui, |ui| title(ui, state, row, actions));
        });
    });
    ui.add_space(-4.0);
    parameter_row(ui, state, Parameter::new(row.part(), "weight"), None, role, actions);
    if row.is_unfolded {
        every_parameter(ui, state, row.part(), &NOT_UNFOLDED, role, actions);
        ui.add_space(4.0);
    }
}

/// A click folds or unfolds the link, and pointing lights its arrow.
fn title(ui: &mut Ui, state: &State, row: &Row, actions: &mut Vec<Action>) {
    let text =
        format!("{}  {}", printable(&as_label(&row.link.label())), if row.is_unfolded { "▾" } else { "▸" });
    let response = ui.add(egui::Button::new(egui::RichText::new(text).size(15.0)).frame(false).truncate());
    rects::name(ui, format_args!("unfold {}", row.name), response.rect);
    let steers_the_selected =
        state.frame.main.selected.as_ref().is_some_and(|selected| selected.group == row.group);
    if response.hovered() && steers_the_selected {
        actions.push(Action::Highlight(Highlight::Link(row.place)));
    }
    if response.on_hover_text(row.link.behaviour.about()).clicked() {
        actions.push(Action::FlipFold(row.link.id));
    }
}

fn switch_button(ui: &mut Ui, row: &Row, word: &str, key: &str, on: bool, actions: &mut Vec<Action>) {
    if word_button(ui, format_args!("{word} {}", row.name), word, on).clicked() {
        actions.push(Action::Set(Parameter::new(row.part(), key), Value::Switch(!on)));
    }
}

fn reorder_buttons(ui: &mut Ui, state: &State, row: &Row, actions: &mut Vec<Action>) {
    let Row { group, place, .. } = *row;
    let mut offers = vec![("remove", Change::Remove(row.part()))];
    if place + 1 < state.scene().groups[group].chain.len() {
        offers.push(("down", Change::MoveLink { group, from: place, to: place + 1 }));
    }
    if place > 0 {
        offers.push(("up", Change::MoveLink { group, from: place, to: place - 1 }));
    }
    for (word, change) in offers {
        if word_button(ui, format_args!("{word} {}", row.name), word, false).clicked() {
            actions.push(Action::Change(change));
        }
    }
}

fn editing_buttons(ui: &mut Ui, state: &State, group: usize, actions: &mut Vec<Action>) {
    menu(ui, "Add behaviour", |ui| {
        egui::Grid::new("catalogue").show(ui, |ui| catalogue(ui, group, actions));
    });
    if button(ui, "Add group").clicked() {
        actions.push(Action::AddGroup);
    }
    if state.scene().groups.len() > 1 && button(ui, "Remove group").clicked() {
        actions.push(Action::Change(Change::Remove(Part::Group(group))));
    }
}

fn catalogue(ui: &mut Ui, group: usize, actions: &mut Vec<Action>) {
    for (index, behaviour) in Behaviour::catalogue().enumerate() {
        let kind = behaviour.kind();
        let entry = lit_button(ui, format_args!("add {kind}"), as_label(kind), false);
        if entry.on_hover_text(behaviour.about()).clicked() {
            actions.push(Action::AddLink { group, kind });
        }
        if (index + 1) % CATALOGUE_COLUMNS == 0 {
            ui.end_row();
        }
    }
}
