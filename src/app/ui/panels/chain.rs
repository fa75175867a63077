//! A group's chain: each behaviour's weight and parameters, and adding, removing and reordering.

use egui::{Align, FontId, Sense, Ui, vec2};

use super::scene_sliders::named_sliders;
use crate::app::action::{Action, ScriptAction};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::sliders::Parameter;
use crate::app::ui::screen::{Form, row_height};
use crate::app::ui::style::{BODY_SIZE, SMALL_SIZE, colour};
use crate::app::ui::widgets::buttons::{button, lit_button, word_button};
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::{fold_sign, from_left, from_right};
use crate::app::ui::widgets::menu::menu;
use crate::app::ui::widgets::parameter::{
    LABEL_WIDTH, every_parameter, headed_row, labelled_row, parameter_row,
};
use crate::app::ui::widgets::{fitted, rects};
use crate::behaviours::catalogue::Behaviour;
use crate::params::Value;
use crate::picture::primitives::theme::ColourRole;
use crate::picture::request::Highlight;
use crate::scene::additions::Addition;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::link::Link;
use crate::text::{as_label, printable, without_markup};

/// These have controls of their own, or none.
const NOT_UNFOLDED: [&str; 8] = ["states", "name", "weight", "muted", "solo", "colour", "file", "source"];
const CATALOGUE_COLUMNS: usize = 3;
const CATALOGUE_COLUMNS_UPRIGHT: usize = 2;
/// In points.
const SCRIPT_BUTTON_WIDTH: f32 = 26.0;

/// A link, and where it stands.
struct Row<'a> {
    link: &'a Link,
    group: usize,
    place: usize,
    name: String,
    colour: ColourRole,
    is_active: bool,
    is_unfolded: bool,
}

impl Row<'_> {
    fn part(&self) -> Part {
        Part::Link(self.group, self.place)
    }

    fn role(&self) -> ColourRole {
        self.colour.faded(if self.is_active { 1.0 } else { 0.3 })
    }
}

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let group = state.group();
    let Some(settings) = state.scene().groups.get(group) else { return };
    let lone = lone_link(state);
    for (place, link) in settings.chain.iter().enumerate() {
        let is_on_show = match lone {
            Some(lone) => place == lone,
            None => state.tools.is_editing() || !state.is_idle_mouse(link),
        };
        if is_on_show && !is_below_the_foot(state, link) {
            link_rows(ui, state, place, lone.is_some(), actions);
        }
    }
    if shows_combine(state) {
        labelled_row(ui, state, Parameter::new(Part::Group(group), "combine"), ColourRole::ACCENT, actions);
    }
    if !settings.states.is_empty() && state.presenting().is_none() {
        let is_open = state.panels.is_on(Switch::StateEditor);
        if word_button(ui, "edit states", "states and transitions ▸", is_open).clicked() {
            actions.push(Action::Toggle(Switch::StateEditor));
        }
    }
    if state.tools.is_editing() {
        ui.horizontal_wrapped(|ui| editing_buttons(ui, state, group, actions));
    }
}

/// Otherwise the way of combining is among all settings.
pub fn shows_combine(state: &State) -> bool {
    let combine = Parameter::new(Part::Group(state.group()), "combine");
    state.tools.is_editing() || named_sliders(state).contains(&combine)
}

/// The mouse's rows come and go, and down there they move neither a slider nor the switch that brings them.
fn is_below_the_foot(state: &State, link: &Link) -> bool {
    link.behaviour.is_mouse() && !state.is_idle_mouse(link) && !state.tools.is_editing()
}

pub fn has_mouse_rows(state: &State) -> bool {
    let group = state.scene().groups.get(state.group());
    group.is_some_and(|group| group.chain.iter().any(|link| is_below_the_foot(state, link)))
}

pub fn mouse_rows(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let Some(settings) = state.scene().groups.get(state.group()) else { return };
    for (place, link) in settings.chain.iter().enumerate() {
        if is_below_the_foot(state, link) {
            link_rows(ui, state, place, lone_link(state) == Some(place), actions);
        }
    }
}

fn link_rows(ui: &mut Ui, state: &State, place: usize, is_lone: bool, actions: &mut Vec<Action>) {
    let group = state.group();
    let settings = &state.scene().groups[group];
    let link = &settings.chain[place];
    let is_active = settings.active_links().any(|(active, _)| active == place);
    let name = printable(link.name());
    let colour = ColourRole::of_link(link, state.scene());
    let is_unfolded = state.is_link_unfolded(link);
    let row = Row { link, group, place, name, colour, is_active, is_unfolded };
    if is_lone {
        lone_row(ui, state, &row, actions);
    } else {
        weight_row(ui, state, &row, actions);
    }
    if row.is_unfolded && state.tools.is_editing() {
        name_and_colour(ui, state, row.part(), "Name", actions);
    }
    if row.is_unfolded {
        every_parameter(ui, state, row.part(), &NOT_UNFOLDED, row.role(), actions);
        ui.separator();
    } else if link.behaviour.is_mouse() && !state.is_idle_mouse(link) {
        // Whoever switches the mouse on must choose what it does.
        labelled_row(ui, state, Parameter::new(row.part(), "effect"), row.role(), actions);
    }
}

pub fn name_and_colour(ui: &mut Ui, state: &State, part: Part, name_label: &str, actions: &mut Vec<Action>) {
    for (key, label) in [("name", name_label), ("colour", "Colour")] {
        parameter_row(ui, state, Parameter::new(part, key), Some(label), ColourRole::ACCENT, actions);
    }
}

/// The place of the one link that steers the group on show, while nothing calls for its weight.
pub fn lone_link(state: &State) -> Option<usize> {
    if state.tools.is_editing() || state.panels.is_on(Switch::AllSettings) {
        return None;
    }
    let group = state.group();
    let settings = state.scene().groups.get(group)?;
    let mut lone = None;
    for (place, link) in settings.chain.iter().enumerate() {
        let is_active = settings.active_links().any(|(active, _)| active == place);
        // One that was muted in the window stays, or it could not be brought back.
        if state.is_idle_mouse(link) || (!is_active && is_muted_in_file(state, link)) {
            continue;
        }
        if lone.is_some() || !is_active {
            return None;
        }
        lone = Some(place);
    }
    // A scene may ask for a weight or the way of combining all the same.
    let is_about_mixing = |parameter: &Parameter| match parameter.part {
        Part::Link(owner, _) => owner == group && parameter.key == "weight",
        Part::Group(owner) => owner == group && parameter.key == "combine",
        _ => false,
    };
    if named_sliders(state).iter().any(is_about_mixing) { None } else { lone }
}

fn is_muted_in_file(state: &State, link: &Link) -> bool {
    state.documents.open().saved().links().any(|saved| saved.id == link.id && saved.settings.muted)
}

fn lone_row(ui: &mut Ui, state: &State, row: &Row, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        from_right(ui, |ui| {
            if row.is_unfolded {
                about_button(ui, row);
            }
            from_left(ui, |ui| title(ui, state, row, ui.available_width(), actions));
        });
    });
}

fn about_button(ui: &mut Ui, row: &Row) {
    let button = word_button(ui, format_args!("about {}", row.name), "about", false);
    button.help_on_tap(&without_markup(row.link.behaviour.about()));
}

fn weight_row(ui: &mut Ui, state: &State, row: &Row, actions: &mut Vec<Action>) {
    let weight = Parameter::new(row.part(), "weight");
    headed_row(ui, state, weight, row.role(), actions, |ui, _, actions| {
        title(ui, state, row, LABEL_WIDTH, actions);
    });
    if !row.is_unfolded && !state.tools.is_editing() {
        return;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.add_space(14.0);
        switch_button(ui, row, "mute", "muted", row.link.settings.muted, actions);
        switch_button(ui, row, "solo", "solo", row.link.settings.solo, actions);
        if state.tools.is_editing() {
            from_right(ui, |ui| reorder_buttons(ui, state, row, actions));
        } else {
            about_button(ui, row);
        }
    });
}

/// A click folds or unfolds the link, and pointing lights its arrow.
fn title(ui: &mut Ui, state: &State, row: &Row, width: f32, actions: &mut Vec<Action>) {
    let is_script = row.link.script().is_some();
    let script_width = if is_script { SCRIPT_BUTTON_WIDTH + ui.spacing().item_spacing.x } else { 0.0 };
    let (rect, response) =
        ui.allocate_exact_size(vec2((width - script_width).max(0.0), row_height(ui.ctx())), Sense::click());
    let text = format!("{} {}", fold_sign(row.is_unfolded), as_label(&row.link.label()));
    let role = if row.is_active { row.role().legible() } else { ColourRole::MUTED };
    let written = fitted::write(ui, rect, Align::Min, &text, FontId::proportional(BODY_SIZE), role);
    if !row.is_active {
        ui.painter().hline(written.x_range(), written.center().y, (1.0, colour(ui, role)));
    }
    rects::name(ui, format_args!("unfold {}", row.name), rect);

    let steers_the_selected =
        state.frame.main.selected.as_ref().is_some_and(|selected| selected.group == row.group);
    if response.hovered() && steers_the_selected {
        actions.push(Action::Highlight(Highlight::Link(row.place)));
    }
    if response.help_on_hold(&without_markup(row.link.behaviour.about())).clicked() {
        actions.push(Action::FlipFold(row.link.id));
    }
    if is_script {
        script_button(ui, state, row, actions);
    }
}

fn script_button(ui: &mut Ui, state: &State, row: &Row, actions: &mut Vec<Action>) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(SCRIPT_BUTTON_WIDTH, row_height(ui.ctx())), Sense::click());
    let is_open = state.script_on_show() == Some(row.link.id.into());
    let role = if is_open { ColourRole::ACCENT } else { ColourRole::MUTED };
    fitted::write(ui, rect, Align::Max, "edit", FontId::proportional(SMALL_SIZE), role);
    rects::name(ui, format_args!("script {}", row.name), rect);
    if response.help_on_hold("Edit its script").clicked() {
        actions.push(Action::Script(ScriptAction::Open(row.link.id.into())));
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
    if state.scene().groups[group].states.is_empty() && button(ui, "Add states").clicked() {
        actions.push(Action::Toggle(Switch::StateEditor));
    }
    if button(ui, "Add group").clicked() {
        actions.push(Action::AddGroup);
    }
    if state.scene().groups.len() > 1 && button(ui, "Remove group").clicked() {
        actions.push(Action::Change(Change::Remove(Part::Group(group))));
    }
}

fn catalogue(ui: &mut Ui, group: usize, actions: &mut Vec<Action>) {
    let columns =
        if Form::of(ui.ctx()) == Form::Upright { CATALOGUE_COLUMNS_UPRIGHT } else { CATALOGUE_COLUMNS };
    let flock =
        (Addition::Flock, "whole_flock", "Separation, cohesion and alignment, tuned to fly together.");
    let kinds = Behaviour::catalogue().map(|one| (Addition::Kind(one.kind()), one.kind(), one.about()));
    for (index, (addition, name, about)) in [flock].into_iter().chain(kinds).enumerate() {
        let entry = lit_button(ui, format_args!("add {name}"), as_label(name), false);
        if entry.help_on_hold(&without_markup(about)).clicked() {
            actions.push(Action::AddLink { group, addition });
        }
        if (index + 1) % columns == 0 {
            ui.end_row();
        }
    }
}
