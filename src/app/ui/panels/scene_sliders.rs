//! The sliders that a scene names, and those that editing adds.

use crate::model::chassis::BodyKind;
use egui::Ui;

use crate::app::action::{Action, ScriptAction};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::sliders::Parameter;
use crate::app::ui::style::muted;
use crate::app::ui::widgets::buttons::lit_button;
use crate::app::ui::widgets::labels::section;
use crate::app::ui::widgets::parameter::{every_parameter, label_and_colour, parameter_row};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::data::Scene;
use crate::scene::scripts::ScriptId;
use crate::text::{abridged, as_label, printable};

/// For a group that the scene names no slider of.
const USUAL_SLIDERS: [&str; 3] = ["count", "max_speed", "max_force"];
pub const BODY_KEYS: [&str; 4] = ["body", "wheelbase", "max_steer", "max_torque"];
/// Of each kind: paths, fields, zones and sources. More would slow every frame.
pub const MAX_PARTS: usize = 12;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    field_script_buttons(ui, state, actions);
    let mut last_group = state.group();
    for parameter in sliders_with_a_row(state) {
        // A slider of another group than the one on show says whose it is.
        if let Some(group) = parameter.part.group()
            && group != last_group
        {
            last_group = group;
            let name = printable(&as_label(&state.scene().groups[group].name));
            ui.horizontal(|ui| ui.add(egui::Label::new(muted(ui, name)).truncate()));
        }
        named_slider(ui, state, parameter, actions);
    }
}

pub fn sliders_with_a_row(state: &State) -> Vec<Parameter> {
    named_sliders(state).into_iter().filter(|parameter| !is_on_show_already(state, parameter)).collect()
}

/// The chain shows its weights, its unfolded links and the way of combining.
fn is_on_show_already(state: &State, parameter: &Parameter) -> bool {
    match parameter.part {
        Part::Link(group, place) if group == state.group() => {
            let link = &state.scene().groups[group].chain[place];
            let is_mouse_effect =
                link.behaviour.is_mouse() && !state.is_idle_mouse(link) && parameter.key == "effect";
            parameter.key == "weight" || is_mouse_effect || state.is_link_unfolded(link)
        }
        Part::Group(group) => {
            let is_with_the_body = state.tools.is_editing() && BODY_KEYS.contains(&parameter.key.as_str());
            group == state.group() && (parameter.key == "combine" || is_with_the_body)
        }
        Part::Zone(_) | Part::Source(_) => state.tools.is_editing(),
        Part::State(group, _) | Part::Transition(group, _) => {
            group == state.group() && state.panels.is_on(Switch::StateEditor)
        }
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
    let names_this_group = named.iter().any(|parameter| parameter.part.group() == Some(state.group()));
    if names_this_group || state.presenting().is_some() {
        return named;
    }
    let usual = USUAL_SLIDERS.map(|key| Parameter::new(Part::Group(state.group()), key));
    usual.into_iter().chain(named).collect()
}

fn named_slider(ui: &mut Ui, state: &State, parameter: Parameter, actions: &mut Vec<Action>) {
    let Some((label, role)) = label_and_colour(&parameter, state.scene()) else { return };
    parameter_row(ui, state, parameter, Some(&label), role, actions);
}

/// The kind of body of the group on show, with that kind's own sliders.
pub fn body(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let Some(group) = state.scene().groups.get(state.group()) else { return };
    for key in BODY_KEYS.into_iter().filter(|key| group.has_use_for(key)) {
        named_slider(ui, state, Parameter::new(Part::Group(state.group()), key), actions);
    }
    if group.body == BodyKind::Ship
        && !group.chain.iter().any(|link| link.behaviour.turns() || link.script().is_some())
    {
        ui.label(muted(ui, "A ship turns only by torque: add Face forward, or Face."));
    }
}

/// Their places are left to the tools.
pub fn zones_and_sources(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    for part in newest_zones_and_sources(state.scene()) {
        ui.add_space(4.0);
        section(ui, if matches!(part, Part::Zone(_)) { "Zone" } else { "Source" });
        every_parameter(ui, state, part, &["position"], ColourRole::ACCENT, actions);
    }
}

pub fn newest_zones_and_sources(scene: &Scene) -> impl Iterator<Item = Part> {
    let zones = (0..scene.zones.len()).rev().map(Part::Zone).take(MAX_PARTS);
    let sources = (0..scene.sources.len()).rev().map(Part::Source).take(MAX_PARTS);
    zones.chain(sources)
}

/// One for each field that is scripted.
fn field_script_buttons(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    for (index, field) in state.scene().fields.iter().enumerate().take(MAX_PARTS) {
        let subject = ScriptId::Field(index);
        let words = format!("Edit the script of {}", abridged(&field.name));
        let is_open = state.script_on_show() == Some(subject);
        if state.scene().script_text(subject).is_some() && lit_button(ui, &words, &words, is_open).clicked() {
            actions.push(Action::Script(ScriptAction::Open(subject)));
        }
    }
}
