//! Every setting that has no row until it is asked for.

use egui::Ui;

use super::chain;
use super::scene_sliders::{BODY_KEYS, MAX_PARTS, newest_zones_and_sources, sliders_with_a_row};
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::sliders::Parameter;
use crate::app::ui::widgets::labels::section;
use crate::app::ui::widgets::parameter::{is_changed, labelled_row, parameters_of};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::text::{printable, shorten};

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let mut last_part = None;
    for parameter in parameters(state) {
        if last_part != Some(parameter.part) {
            last_part = Some(parameter.part);
            ui.add_space(4.0);
            section(
                ui,
                &printable(&shorten(&state.scene().name_of(parameter.part))).replace(['.', '_'], " "),
            );
        }
        labelled_row(ui, state, parameter, ColourRole::ACCENT, actions);
    }
}

/// How many differ from the scene's file. They act all the same while they are folded away.
pub fn count_changed(state: &State) -> usize {
    let mut hidden = parameters(state);
    if let Some(place) = chain::lone_link(state) {
        hidden.push(Parameter::new(Part::Link(state.group(), place), "weight"));
    }
    hidden.iter().filter(|parameter| is_changed(state, parameter)).count()
}

fn parameters(state: &State) -> Vec<Parameter> {
    let scene = state.scene();
    let mut parts = vec![Part::Group(state.group())];
    parts.extend(scene.parts().filter(|part| matches!(part, Part::Path(_) | Part::Field(_))).take(MAX_PARTS));
    parts.extend([Part::Target, Part::World, Part::Top]);
    if !state.tools.is_editing() {
        parts.extend(newest_zones_and_sources(scene));
    }
    let named = sliders_with_a_row(state);
    let mut parameters: Vec<Parameter> =
        parts.into_iter().flat_map(|part| parameters_of(scene, part)).collect();
    parameters.retain(|parameter| !named.contains(parameter) && !has_its_own_control(state, parameter));
    // The way of combining comes first, since it is the one most often wanted.
    parameters.sort_by_key(|parameter| parameter.key != "combine");
    parameters
}

fn has_its_own_control(state: &State, parameter: &Parameter) -> bool {
    match (parameter.part, parameter.key.as_str()) {
        (Part::Group(_), "combine") => chain::shows_combine(state),
        (Part::Group(_), "name" | "colour") => state.tools.is_editing(),
        (Part::Group(_), key) => state.tools.is_editing() && BODY_KEYS.contains(&key),
        (Part::Zone(_) | Part::Source(_), key) => key == "position",
        (_, key) => key == "source",
    }
}
