//! The sliders that a scene names, or all of its settings.

use egui::Ui;

use crate::app::action::{Action, ScriptAction};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::script_editor::Subject;
use crate::app::state::sliders::Parameter;
use crate::app::ui::style::muted;
use crate::app::ui::widgets::buttons::lit_button;
use crate::app::ui::widgets::labels::section;
use crate::app::ui::widgets::parameter::{every_parameter, label_and_colour, parameter_row};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::text::{as_label, printable, shorten};

/// For a group that the scene names no slider of.
const USUAL_SLIDERS: [&str; 3] = ["count", "max_speed", "max_force"];
/// Among all settings. More would slow every frame.
const MAX_PATHS_AND_FIELDS: usize = 12;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    if state.panels.is_on(Switch::AllSettings) {
        all_settings(ui, state, actions);
        return;
    }
    let mut last_group = state.group();
    for parameter in named_sliders(state) {
        if is_on_show_already(state, &parameter) {
            continue;
        }
        // A slider of another group than the one on show says whose it is.
        if let Some(group) = group_of(parameter.part)
            && group != last_group
        {
            last_group = group;
            let name = printable(&as_label(&state.scene().groups[group].name));
            ui.horizontal(|ui| ui.add(egui::Label::new(muted(ui, name)).truncate()));
        }
        named_slider(ui, state, parameter, actions);
    }
}

/// The chain has its weights and its unfolded links, and the way of combining has its own place.
fn is_on_show_already(state: &State, parameter: &Parameter) -> bool {
    match parameter.part {
        Part::Link(group, place) if group == state.group() => {
            let link = &state.scene().groups[group].chain[place];
            parameter.key == "weight" || state.is_link_unfolded(link)
        }
        Part::Group(group) => group == state.group() && parameter.key == "combine",
        _ => false,
    }
}

pub fn named_sliders(state: &State) -> Vec<Parameter> {
    let scene = state.scene();
    let mut named = Vec::new();
    for address in &scene.view.sliders {
        // Its behaviour or group may have been removed.
        if let Ok((part, key)) = scene.resolve(address) {
            named.push(Parameter { part, key });
        }
    }
    let names_this_group = named.iter().any(|parameter| group_of(parameter.part) == Some(state.group()));
    if names_this_group || state.presenting().is_some() {
        return named;
    }
    let usual = USUAL_SLIDERS.map(|key| Parameter::new(Part::Group(state.group()), key));
    usual.into_iter().chain(named).collect()
}

fn named_slider(ui: &mut Ui, state: &State, parameter: Parameter, actions: &mut Vec<Action>) {
    let Some((label, role)) = label_and_colour(&parameter, state.scene()) else { return };
    let part = parameter.part;
    let is_kind = parameter.key == "kind";
    parameter_row(ui, state, parameter, Some(&label), role, actions);
    if let Part::Field(field) = part
        && is_kind
    {
        field_script_button(ui, state, field, "Field's script", actions);
    }
}

fn all_settings(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let scene = state.scene();
    let mut parts = vec![Part::Group(state.group())];
    parts.extend(
        scene
            .parts()
            .filter(|part| matches!(part, Part::Path(_) | Part::Field(_)))
            .take(MAX_PATHS_AND_FIELDS),
    );
    parts.extend([Part::Target, Part::World, Part::Top]);
    for part in parts {
        ui.add_space(4.0);
        section(ui, &printable(&shorten(&scene.name_of(part))).replace(['.', '_'], " "));
        // The way of combining stands below them all.
        every_parameter(ui, state, part, &["combine", "source"], ColourRole::ACCENT, actions);
        if let Part::Field(field) = part {
            field_script_button(ui, state, field, "Edit the field's script", actions);
        }
    }
}

/// Only for a field that is scripted. `name` tells two such buttons apart.
fn field_script_button(ui: &mut Ui, state: &State, field: usize, name: &str, actions: &mut Vec<Action>) {
    let subject = Subject::Field(field);
    let is_open = state.subject_on_show() == Some(subject);
    if state.text_of(subject).is_some() && lit_button(ui, name, "Edit the field's script", is_open).clicked()
    {
        actions.push(Action::Script(ScriptAction::OpenField(field)));
    }
}

fn group_of(part: Part) -> Option<usize> {
    match part {
        Part::Group(group) | Part::Link(group, _) => Some(group),
        _ => None,
    }
}
