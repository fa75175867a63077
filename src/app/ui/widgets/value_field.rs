//! A parameter's value, which a click turns into a field to type in.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, FontId, Sense, Ui, vec2};

use super::help::Help;
use super::{fitted, rects};
use crate::app::action::{Action, EntryAction};
use crate::app::state::sliders::{Parameter, ValueEntry};
use crate::app::ui::screen::row_height;
use crate::app::ui::style::colour;
use crate::params::{Kind, Spec, Value};
use crate::picture::primitives::theme::ColourRole;
use crate::text::{brief, printable, shorten, wide_thousands};

/// A number with more characters than this is rounded, to fit beside its slider.
const MAX_NUMBER_LENGTH: usize = 6;

/// A parameter of the scene on show, with all that its widgets need.
pub struct ShownParameter {
    pub parameter: Parameter,
    /// As in `car.max_speed`. It is also the name of its widget.
    pub address: String,
    pub spec: Spec,
    pub value: Value,
}

/// `entry` is the value that is being typed, which may be another parameter's.
pub fn value_field(
    ui: &mut Ui,
    shown: &ShownParameter,
    entry: Option<&ValueEntry>,
    width: f32,
    actions: &mut Vec<Action>,
) {
    match entry {
        Some(entry) if entry.parameter == shown.parameter => text_field(ui, shown, entry, width, actions),
        _ => figure(ui, shown, width, actions),
    }
}

fn figure(ui: &mut Ui, shown: &ShownParameter, width: f32, actions: &mut Vec<Action>) {
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(1.0), row_height(ui.ctx())), Sense::click());
    rects::name(ui, format_args!("{}:value", shown.address), rect);
    let painter = ui.painter_at(rect.expand(6.0));
    if response.hovered() {
        painter.rect_filled(rect, 4.0, colour(ui, ColourRole::RULE.faded(0.5)));
    }
    let font = FontId::proportional(ui.style().text_styles[&egui::TextStyle::Body].size - 0.5);
    let text = text_to_show(&shown.spec, &shown.value);
    fitted::write(ui, rect.shrink2(vec2(1.0, 0.0)), Align::Max, text.trim_end(), font, ColourRole::TEXT);
    if response.help_on_hold("Click to type a value").clicked() {
        actions.push(Action::Entry(EntryAction::Begin(shown.parameter.clone(), text_to_edit(&shown.value))));
    }
}

fn text_field(
    ui: &mut Ui,
    shown: &ShownParameter,
    entry: &ValueEntry,
    width: f32,
    actions: &mut Vec<Action>,
) {
    let parameter = shown.parameter.clone();
    let mut text = entry.text.clone();
    let id = ui.id().with(&shown.address);
    let field = ui.add(egui::TextEdit::singleline(&mut text).id(id).desired_width(width - 8.0));
    if entry.is_new {
        give_keyboard(&field, &text);
    }
    actions.push(Action::Entry(EntryAction::Continue(parameter.clone(), text)));
    if entry.is_new || field.has_focus() {
        return;
    }
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    actions.push(Action::Entry(if is_cancelled {
        EntryAction::Cancel
    } else {
        EntryAction::Accept(parameter)
    }));
}

/// With the text selected, so that typing replaces it.
pub fn give_keyboard(field: &egui::Response, text: &str) {
    field.request_focus();
    let whole_text = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    let mut editing = egui::TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    editing.cursor.set_char_range(Some(whole_text));
    editing.store(&field.ctx, field.id);
}

fn text_to_edit(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::List(items) if items.is_empty() => String::new(),
        _ => value.to_string(),
    }
}

fn text_to_show(spec: &Spec, value: &Value) -> String {
    let exact = text_to_edit(value);
    match *value {
        Value::Number(number) if spec.kind == Kind::Whole => wide_thousands(number as u64),
        Value::Number(number) if spec.key == "weight" => format!("{number:.2}"),
        Value::Number(number) if exact.len() > MAX_NUMBER_LENGTH => {
            format!("{} {}", brief(number as f32), spec.unit)
        }
        _ if exact.is_empty() && (spec.kind == Kind::Colour || spec.key == "name") => "as usual".to_owned(),
        _ if exact.is_empty() => "none".to_owned(),
        Value::List(_) => format!("{} {}", shorten(&exact).replace('[', "(").replace(']', ")"), spec.unit),
        _ => format!("{} {}", printable(&shorten(&exact)), spec.unit),
    }
}
