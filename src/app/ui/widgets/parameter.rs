//! The row for any parameter, made from its declaration: label, widget, value, and the way back.

use egui::{Align, FontId, Sense, Stroke, Ui, vec2};

use super::buttons::lit_button;
use super::choice::choice;
use super::help::Help;
use super::labels::{from_left, from_right};
use super::slider::slider;
use super::value_field::{ShownParameter, value_field};
use super::{fitted, rects};
use crate::app::action::{Action, SweepAction, UiNote};
use crate::app::state::State;
use crate::app::state::sliders::Parameter;
use crate::app::ui::screen::{self, row_height};
use crate::app::ui::style::{BODY_SIZE, LEAST_SIZE, SMALL_SIZE, colour, muted};
use crate::params::slider_scale::SliderScale;
use crate::params::{Choice, Colour, Kind, ParamType, Value};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::counterparts::Pairing;
use crate::scene::data::Scene;
use crate::text::{abridged, as_label, shorten, without_markup};

/// In points, at the usual size of text.
pub const LABEL_WIDTH: f32 = 110.0;
const VALUE_WIDTH: f32 = 66.0;
const COLOUR_VALUE_WIDTH: f32 = 84.0;
const WAY_BACK_WIDTH_FOR_FINGERS: f32 = 26.0;
const SWEEP_WIDTH: f32 = 14.0;
/// The sign on the button that sweeps a slider, from its middle and in its widths.
const SWEEP_AXES: [[f32; 2]; 3] = [[-0.36, -0.42], [-0.36, 0.42], [0.46, 0.42]];
const SWEEP_CURVE: [[f32; 2]; 4] = [[-0.2, 0.2], [0.04, 0.1], [0.2, -0.24], [0.46, -0.34]];

/// With no label, the row is all widget. Nothing is drawn for a parameter that the scene lacks.
pub fn parameter_row(
    ui: &mut Ui,
    state: &State,
    parameter: Parameter,
    label: Option<&str>,
    role: ColourRole,
    actions: &mut Vec<Action>,
) {
    headed_row(ui, state, parameter, role, actions, |ui, shown, _| {
        if let Some(label) = label {
            row_label(ui, label, shown);
        }
    });
}

/// A row whose left-hand end is drawn by `head`.
pub fn headed_row(
    ui: &mut Ui,
    state: &State,
    parameter: Parameter,
    role: ColourRole,
    actions: &mut Vec<Action>,
    head: impl FnOnce(&mut Ui, &ShownParameter, &mut Vec<Action>),
) {
    let Some((spec, value)) = parameter.look_up(state.scene()) else { return };
    let address = format!("{}.{}", state.scene().name_of(parameter.part), parameter.key);
    let shown = ShownParameter { parameter, address, spec, value };

    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        head(ui, &shown, actions);
        from_right(ui, |ui| {
            way_back(ui, state, &shown, actions);
            if can_be_swept(&shown) && !screen::is_for_fingers(ui.ctx()) {
                sweep_button(ui, &shown, actions);
            }
            widget(ui, state, &shown, role, actions);
        });
    });

    if state.sliders.chosen() == Some(&shown.parameter) {
        let outline = Stroke::new(1.5, colour(ui, ColourRole::ACCENT));
        ui.painter().rect_stroke(
            row.response.rect.expand2(vec2(3.0, 1.0)),
            5.0,
            outline,
            egui::StrokeKind::Outside,
        );
        if state.notices.was_key_pressed_in_this_frame() {
            row.response.scroll_to_me(Some(Align::Center));
        }
    }
    let keys_can_move_it = matches!(shown.spec.kind, Kind::Choice(_) | Kind::Switch | Kind::Whole);
    if keys_can_move_it || shown.spec.slider.is_some() {
        actions.push(Action::Note(UiNote::SliderOnShow(shown.parameter)));
    }
}

/// For a slider that stands among those of other parts. A behaviour's has its colour, and its weight has its
/// name. There is none for a parameter that the scene lacks.
pub fn label_and_colour(parameter: &Parameter, scene: &Scene) -> Option<(String, ColourRole)> {
    let (spec, _) = parameter.look_up(scene)?;
    let Some(link) = scene.link_at(parameter.part) else {
        return Some((label_out_of_context(parameter.part, spec.label(), scene), ColourRole::ACCENT));
    };
    let label = if parameter.key == "weight" { as_label(&link.label()) } else { spec.label() };
    Some((label, ColourRole::of_link(link, scene)))
}

/// Beside a vehicle's own radius and speed, a path's or the target's must say whose it is.
fn label_out_of_context(part: Part, label: String, scene: &Scene) -> String {
    let owner = &match part {
        Part::Zone(index) => as_label(&scene.zones[index].name),
        Part::Source(index) => as_label(&scene.sources[index].name),
        Part::State(group, place) => as_label(&scene.groups[group].states[place].name),
        Part::Transition(group, place) => {
            let transition = &scene.groups[group].transitions[place];
            let condition =
                if label == "Distance" { transition.when.word().to_owned() } else { label.to_lowercase() };
            return format!("{}: {condition}", abridged(&as_label(&transition.to.0)));
        }
        Part::Path(_) => "Path".to_owned(),
        Part::Field(_) => "Field".to_owned(),
        Part::Target => "Target".to_owned(),
        _ => return label,
    };
    if label.starts_with(owner) { label } else { format!("{owner} {}", label.to_lowercase()) }
}

/// A row for each parameter of a part.
pub fn every_parameter(
    ui: &mut Ui,
    state: &State,
    part: Part,
    except: &[&str],
    role: ColourRole,
    actions: &mut Vec<Action>,
) {
    for parameter in parameters_of(state.scene(), part) {
        if !except.contains(&parameter.key.as_str()) {
            labelled_row(ui, state, parameter, role, actions);
        }
    }
}

/// Those that can have a row. Long lists, such as a path's points, are left to the tools.
pub fn parameters_of(scene: &Scene, part: Part) -> Vec<Parameter> {
    let Some(params) = scene.part(part) else { return Vec::new() };
    let mut parameters = Vec::new();
    for spec in params.specs() {
        let is_for_tools = spec.kind == Kind::List && !matches!(part, Part::Group(_));
        if !is_for_tools && scene.has_use_for(part, &spec.key) {
            parameters.push(Parameter::new(part, &spec.key));
        }
    }
    parameters
}

/// A row with the label that the parameter declares.
pub fn labelled_row(
    ui: &mut Ui,
    state: &State,
    parameter: Parameter,
    role: ColourRole,
    actions: &mut Vec<Action>,
) {
    headed_row(ui, state, parameter, role, actions, |ui, shown, _| row_label(ui, &shown.spec.label(), shown));
}

/// How much larger than usual the text is here.
fn text_scale(ui: &Ui) -> f32 {
    ui.style().text_styles[&egui::TextStyle::Body].size / BODY_SIZE
}

fn row_label(ui: &mut Ui, label: &str, shown: &ShownParameter) {
    let size = vec2(LABEL_WIDTH * text_scale(ui), row_height(ui.ctx()));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let font = FontId::proportional(BODY_SIZE * text_scale(ui));
    fitted::write(ui, rect, Align::Min, label, font, ColourRole::TEXT);
    rects::name(ui, format_args!("{}:name", shown.address), rect);
    response.help_on_tap(&without_markup(shown.spec.meaning));
}

fn way_back(ui: &mut Ui, state: &State, shown: &ShownParameter, actions: &mut Vec<Action>) {
    let saved = saved_value(state, &shown.parameter).unwrap_or_else(|| shown.spec.default.clone());
    // Neither has a default that would do.
    let is_offered = shown.value != saved && !["name", "to"].contains(&shown.parameter.key.as_str());
    let width = if screen::is_for_fingers(ui.ctx()) { WAY_BACK_WIDTH_FOR_FINGERS } else { 0.0 };
    let sign = muted(ui, "↺").size((SMALL_SIZE * text_scale(ui)).max(LEAST_SIZE));
    let button = ui.add_visible(is_offered, egui::Button::new(sign).frame(false).min_size(vec2(width, 0.0)));
    if button.help_on_hold(&format!("Back to {}", shorten(&saved.to_string()))).clicked() {
        actions.push(Action::Set(shown.parameter.clone(), saved));
    }
}

fn can_be_swept(shown: &ShownParameter) -> bool {
    let bears_on_the_run =
        !matches!(shown.parameter.part, Part::View | Part::Claim(_) | Part::Task | Part::Top);
    let has_settings =
        shown.spec.slider.is_some() || matches!(shown.spec.kind, Kind::Choice(_) | Kind::Switch);
    bears_on_the_run && has_settings
}

/// A small curve, which shows only while the pointer is in its row.
fn sweep_button(ui: &mut Ui, shown: &ShownParameter, actions: &mut Vec<Action>) {
    let row = ui.max_rect().with_min_x(ui.clip_rect().min.x);
    let size = vec2(SWEEP_WIDTH * text_scale(ui), row_height(ui.ctx()));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    rects::name(ui, format_args!("{}:sweep", shown.address), rect);
    if ui.rect_contains_pointer(row) {
        let role = if response.hovered() { ColourRole::ACCENT } else { ColourRole::MUTED };
        let stroke = Stroke::new(1.4, colour(ui, role));
        let at = |[x, y]: [f32; 2]| rect.center() + vec2(x, y) * rect.width();
        ui.painter().line(SWEEP_AXES.map(at).to_vec(), stroke);
        ui.painter().line(SWEEP_CURVE.map(at).to_vec(), stroke);
    }
    if response.help_on_hold("Sweep this").clicked() {
        actions.push(Action::Sweep(SweepAction::Begin(Some(shown.parameter.clone()))));
    }
}

/// Whether it differs from what the scene's file says.
pub fn is_changed(state: &State, parameter: &Parameter) -> bool {
    let now = parameter.look_up(state.scene()).map(|(_, value)| value);
    saved_value(state, parameter).is_some_and(|saved| Some(saved) != now)
}

/// Nothing, if the part has been added since the save, or another has taken its place.
fn saved_value(state: &State, parameter: &Parameter) -> Option<Value> {
    let saved = state.documents.open().saved();
    let mut part = parameter.part;
    if saved.part(part).is_none() || saved.name_of(part) != state.scene().name_of(part) {
        part = Pairing::between(state.scene(), saved).counterpart(part)?;
    }
    saved.part(part)?.get(&parameter.key)
}

fn is_an_idle_seed(scene: &Scene, seed: &Parameter) -> bool {
    let Part::Field(index) = seed.part else { return false };
    scene.fields.get(index).is_some_and(|field| !field.heeds_its_seed())
}

fn widget(ui: &mut Ui, state: &State, shown: &ShownParameter, role: ColourRole, actions: &mut Vec<Action>) {
    let ShownParameter { address, spec, value, .. } = shown;
    let entry = state.sliders.entry();
    let value_width = VALUE_WIDTH * text_scale(ui);
    let new_value = match (spec.kind, value, SliderScale::of(spec)) {
        (Kind::Number | Kind::Whole, &Value::Number(number), Some(scale)) => {
            value_field(ui, shown, entry, value_width, actions);
            let response = slider(ui, address, ui.available_width(), scale.fraction_at(number), role);
            response.dragged_to.map(|fraction| Value::Number(scale.number_at(fraction)))
        }
        // A whole number with no slider is a seed.
        (Kind::Whole, &Value::Number(number), None) => {
            value_field(ui, shown, entry, value_width, actions);
            if is_an_idle_seed(state.scene(), &shown.parameter) {
                from_left(ui, |ui| ui.label(muted(ui, "no effect")));
                return;
            }
            let button = from_left(ui, |ui| lit_button(ui, address, "New one", false));
            button.clicked().then_some(Value::Number(number + 1.0))
        }
        (Kind::Switch, &Value::Switch(on), _) => {
            let button = from_left(ui, |ui| lit_button(ui, address, if on { "on" } else { "off" }, on));
            button.clicked().then_some(Value::Switch(!on))
        }
        (Kind::Colour, ..) => {
            value_field(ui, shown, entry, COLOUR_VALUE_WIDTH * text_scale(ui), actions);
            from_left(ui, |ui| colour_picker(ui, shown, state.scene()))
        }
        (
            Kind::Choice(_)
            | Kind::Target
            | Kind::Group
            | Kind::Path
            | Kind::Field
            | Kind::Zone
            | Kind::State,
            ..,
        ) => from_left(ui, |ui| choice(ui, shown.parameter.part, address, spec, value, state.scene())),
        _ => {
            value_field(ui, shown, entry, ui.available_width(), actions);
            None
        }
    };
    if let Some(new_value) = new_value {
        actions.push(Action::Set(shown.parameter.clone(), new_value));
    }
}

/// A patch of the colour that is drawn now, which opens a picker. Gives what was picked.
fn colour_picker(ui: &mut Ui, shown: &ShownParameter, scene: &Scene) -> Option<Value> {
    let role = match shown.parameter.part {
        Part::Group(index) => ColourRole::of_group(&scene.groups[index], index),
        Part::State(group, place) => ColourRole::of_state(&scene.groups[group].states[place], place),
        part => ColourRole::of_link(scene.link_at(part)?, scene),
    };
    let [red, green, blue, _] = colour(ui, role).to_array();
    let mut picked = Colour::from_value(&shown.value).map_or([red, green, blue], |own| own.0);
    ui.spacing_mut().interact_size.x = ui.available_width().min(VALUE_WIDTH);
    let response = ui.color_edit_button_srgb(&mut picked);
    rects::name(ui, &shown.address, response.rect);
    response.changed().then(|| Colour(picked).to_value())
}
