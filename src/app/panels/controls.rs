//! The widget for any parameter, made from its declaration.

use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, vec2};

use super::{from_left, from_right};
use crate::app::App;
use crate::files::scene_reader::typed_value;
use crate::params::{Kind, Range, Spec, Value};
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::text::{brief, printable, shorten, thousands};

const LABEL_WIDTH: f32 = 112.0;
const VALUE_WIDTH: f32 = 72.0;
/// A key moves a slider by this share of its length.
const NUDGE: f64 = 0.025;

type Address = (Part, String);

#[derive(Default)]
pub struct Controls {
    /// Those on show, from the top, for the keyboard to choose among.
    shown: Vec<Address>,
    chosen: Option<Address>,
    typing: Option<Typing>,
}

struct Typing {
    id: egui::Id,
    text: String,
    begun: bool,
    seen: bool,
}

impl Controls {
    pub fn begin_frame(&mut self) {
        self.shown.clear();
        self.typing.iter_mut().for_each(|typing| typing.seen = false);
    }

    pub fn end_frame(&mut self) {
        self.typing.take_if(|typing| !typing.seen);
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }
}

/// A slider's scale: logarithmic if it spans more than two decades.
struct Track(Range);

impl Track {
    fn warp(&self, number: f64) -> f64 {
        if self.is_logarithmic() { number.max(1e-9).ln() } else { number }
    }

    fn is_logarithmic(&self) -> bool {
        *self.0.start() > 0.0 && self.0.end() / self.0.start() > 100.0
    }

    fn share(&self, number: f64) -> f64 {
        let (low, high) = (self.warp(*self.0.start()), self.warp(*self.0.end()));
        ((self.warp(number) - low) / (high - low)).clamp(0.0, 1.0)
    }

    /// Rounded to a number that a teacher would say.
    fn number(&self, share: f64, whole: bool) -> f64 {
        let (low, high) = (self.warp(*self.0.start()), self.warp(*self.0.end()));
        let warped = low + share.clamp(0.0, 1.0) * (high - low);
        let (exact, grain) = if self.is_logarithmic() {
            (warped.exp(), warped.exp() / 10.0)
        } else {
            (warped, (high - low) / 60.0)
        };
        let digits = if whole { (-grain.log10().floor()).min(0.0) } else { -grain.log10().floor() };
        let rounded = if digits > 0.0 {
            (exact * 10f64.powf(digits)).round() / 10f64.powf(digits)
        } else {
            (exact / 10f64.powf(-digits)).round() * 10f64.powf(-digits)
        };
        rounded.clamp(*self.0.start(), *self.0.end())
    }
}

/// Draws a slider, and gives the share of its length that the pointer is setting it to.
pub fn slider(
    app: &mut App,
    ui: &mut Ui,
    name: impl ToString,
    width: f32,
    share: f64,
    ink: ColourRole,
) -> (Rect, Option<f64>) {
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(30.0), 20.0), Sense::click_and_drag());
    let rail = rect.shrink2(vec2(9.0, 7.5));
    app.spots.note(name, rail);
    let wanted = response
        .interact_pointer_pos()
        .map(|at| f64::from((at.x - rail.min.x - 1.5) / (rail.width() - 3.0)).clamp(0.0, 1.0));
    let knob = rail.left_center() + vec2(wanted.unwrap_or(share) as f32 * rail.width(), 0.0);
    ui.painter().rect_filled(rail, 3.0, app.colour(ColourRole::RULE));
    ui.painter().rect_filled(rail.with_max_x(knob.x), 3.0, app.colour(ink));
    ui.painter().circle(knob, 7.0, app.colour(ColourRole::CARD), Stroke::new(2.2, app.colour(ink.legible())));
    (rail, wanted)
}

impl App {
    pub(in crate::app) fn set(&mut self, part: Part, key: &str, value: Value) {
        if self.scene.part(part).and_then(|params| params.get(key)).as_ref() != Some(&value) {
            self.change(Change::Set { part, key: key.into(), value });
        }
    }

    /// One row: the label, the widget, the value, and the way back. With no label it is all widget.
    pub(super) fn control(
        &mut self,
        ui: &mut Ui,
        part: Part,
        key: &str,
        label: Option<String>,
        ink: ColourRole,
    ) {
        let Some((Ok(spec), Some(value))) =
            self.scene.part(part).map(|params| (params.spec(key), params.get(key)))
        else {
            return;
        };
        let (name, address) = (format!("{}.{key}", self.scene.name_of(part)), (part, key.to_owned()));
        let same_part = self
            .desk
            .written
            .part(part)
            .filter(|_| self.desk.written.name_of(part) == self.scene.name_of(part));
        let written = same_part.and_then(|params| params.get(key)).unwrap_or(spec.default.clone());
        let chosen = self.panels.controls.chosen.as_ref() == Some(&address);
        if spec.slider.is_some() || matches!(spec.kind, Kind::Choice(_) | Kind::Switch | Kind::Whole) {
            self.panels.controls.shown.push(address);
        }

        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let size = ui.style().text_styles[&egui::TextStyle::Body].size / 14.5;
            if let Some(label) = label {
                let tip = format!("{}\n{}", spec.meaning, printable(&name));
                let layout = egui::Layout::left_to_right(egui::Align::Center);
                ui.allocate_ui_with_layout(vec2(LABEL_WIDTH * size, 20.0), layout, |ui| {
                    ui.set_min_width(LABEL_WIDTH * size);
                    ui.add(
                        egui::Label::new(egui::RichText::new(printable(&label)).size(14.0 * size)).truncate(),
                    )
                    .on_hover_text(tip);
                });
            }
            from_right(ui, |ui| {
                let back = ui.add_visible(
                    value != written && key != "name",
                    egui::Button::new(self.muted("↺")).frame(false),
                );
                if back.on_hover_text(format!("Back to {}", shorten(&written.to_string()))).clicked() {
                    self.set(part, key, written);
                }
                if let Some(new) = self.widget(ui, &name, &spec, &value, ink, size) {
                    self.set(part, key, new);
                }
            });
        });
        if chosen {
            let outline = Stroke::new(1.5, self.colour(ColourRole::ACCENT));
            ui.painter().rect_stroke(
                row.response.rect.expand2(vec2(3.0, 1.0)),
                5.0,
                outline,
                egui::StrokeKind::Outside,
            );
            if self.panels.last_key.as_ref().is_some_and(|(_, when)| *when == self.now) {
                row.response.scroll_to_me(None);
            }
        }
    }

    fn widget(
        &mut self,
        ui: &mut Ui,
        name: &str,
        spec: &Spec,
        value: &Value,
        ink: ColourRole,
        size: f32,
    ) -> Option<Value> {
        let mut new = None;
        match (spec.kind, value, &spec.slider) {
            (Kind::Number | Kind::Whole, &Value::Number(number), Some(range)) => {
                let (track, typed) =
                    (Track(range.clone()), self.typed(ui, name, spec, value, VALUE_WIDTH * size));
                let (_, share) = slider(self, ui, name, ui.available_width(), track.share(number), ink);
                new =
                    typed.or(share.map(|share| Value::Number(track.number(share, spec.kind == Kind::Whole))));
            }
            (Kind::Whole, &Value::Number(number), None) => {
                new = self.typed(ui, name, spec, value, VALUE_WIDTH * size);
                from_left(ui, |ui| {
                    if self.button(ui, name, "New one", false).clicked() {
                        new = Some(Value::Number(number + 1.0));
                    }
                });
            }
            (Kind::Switch, &Value::Switch(on), _) => from_left(ui, |ui| {
                new = self
                    .button(ui, name, if on { "on" } else { "off" }, on)
                    .clicked()
                    .then_some(Value::Switch(!on));
            }),
            (Kind::Choice(_) | Kind::Target | Kind::Group | Kind::Path | Kind::Field, ..) => {
                from_left(ui, |ui| new = self.choice(ui, name, spec, value));
            }
            _ => new = self.typed(ui, name, spec, value, ui.available_width()),
        }
        new
    }

    pub(super) fn choice(&mut self, ui: &mut Ui, name: &str, spec: &Spec, value: &Value) -> Option<Value> {
        let (words, blank) = match spec.kind {
            Kind::Choice(words) => (words.to_vec(), ""),
            kind => {
                let blank = match kind {
                    Kind::Target => "the target",
                    Kind::Group if spec.key == "catches" => "nobody",
                    Kind::Group => "its own group",
                    _ => "the first",
                };
                ([vec![""], self.scene.names_for(kind)].concat(), blank)
            }
        };
        let words: Vec<String> = words.into_iter().map(String::from).collect();
        let shown = |word: &str| {
            if word.is_empty() { blank.into() } else { printable(&shorten(word)).replace('_', " ") }
        };
        let current = if let Value::Text(word) = value { shown(word) } else { value.to_string() };
        let menu = egui::ComboBox::from_id_salt(name)
            .selected_text(current)
            .truncate()
            .width(ui.available_width().min(170.0))
            .height(500.0);
        let menu = menu.show_ui(ui, |ui| {
            let entries = words.iter().filter(|word| {
                let entry = ui.selectable_label(*value == Value::Text((*word).clone()), shown(word));
                self.spots.note(format_args!("{name}={word}"), entry.rect);
                entry.clicked()
            });
            entries.last().cloned()
        });
        self.spots.note(name, menu.response.rect);
        menu.inner.flatten().map(Value::Text)
    }

    /// The value, which a click turns into a field to type in.
    fn typed(&mut self, ui: &mut Ui, name: &str, spec: &Spec, value: &Value, width: f32) -> Option<Value> {
        let id = ui.id().with(name);
        if let Some(typing) = self.panels.controls.typing.as_mut().filter(|typing| typing.id == id) {
            let field =
                egui::TextEdit::singleline(&mut typing.text).id(id).desired_width(width - 8.0).show(ui);
            typing.seen = true;
            if !std::mem::replace(&mut typing.begun, true) {
                begin_typing(&field.response, &typing.text);
                return None;
            }
            let text = self.panels.controls.typing.take_if(|_| !field.response.has_focus())?.text;
            return (!ui.input(|input| input.key_pressed(egui::Key::Escape))).then(|| read(&text, spec));
        }
        let plain = match value {
            Value::Text(text) => text.clone(),
            Value::List(items) if items.is_empty() => String::new(),
            _ => value.to_string(),
        };
        let figure = match *value {
            Value::Number(number) if spec.kind == Kind::Whole => thousands(number as usize),
            Value::Number(number) if spec.key == "weight" => format!("{number:.2}"),
            Value::Number(number) if plain.len() > 6 => format!("{} {}", brief(number as f32), spec.unit),
            _ if plain.is_empty() => "none".into(),
            _ => format!("{} {}", printable(&shorten(&plain)), spec.unit),
        };
        let (rect, response) = ui.allocate_exact_size(vec2(width.max(1.0), 20.0), Sense::click());
        self.spots.note(format_args!("{name}:value"), rect);
        let font = FontId::proportional(ui.style().text_styles[&egui::TextStyle::Body].size - 0.5);
        let painter = ui.painter_at(rect.expand2(vec2(6.0, 6.0)));
        painter.rect_filled(
            rect,
            4.0,
            self.colour(ColourRole::RULE.faded(if response.hovered() { 0.5 } else { 0.0 })),
        );
        painter.text(
            rect.right_center() - vec2(2.0, 0.0),
            Align2::RIGHT_CENTER,
            figure.trim_end(),
            font,
            self.colour(ColourRole::TEXT),
        );
        if response.on_hover_text("Click to type a value").clicked() {
            self.panels.controls.typing = Some(Typing { id, text: plain, begun: false, seen: true });
        }
        None
    }

    pub(in crate::app) fn choose_slider(&mut self, below: bool) {
        let Controls { shown, chosen, .. } = &mut self.panels.controls;
        let index = match (shown.iter().position(|address| Some(address) == chosen.as_ref()), below) {
            (Some(index), true) => index + 1,
            (Some(index), false) => index + shown.len() - 1,
            (None, true) => 0,
            (None, false) => shown.len().saturating_sub(1),
        };
        *chosen = shown.get(index % shown.len().max(1)).cloned();
    }

    pub(in crate::app) fn nudge_slider(&mut self, up: bool) {
        if !self
            .panels
            .controls
            .chosen
            .as_ref()
            .is_some_and(|chosen| self.panels.controls.shown.contains(chosen))
        {
            self.choose_slider(true);
        }
        let Some((part, key)) = self.panels.controls.chosen.clone() else { return };
        let Some((Ok(spec), Some(value))) =
            self.scene.part(part).map(|params| (params.spec(&key), params.get(&key)))
        else {
            return;
        };
        let sign = if up { 1.0 } else { -1.0 };
        let new = match (value, spec.kind, spec.slider) {
            (Value::Number(number), kind, Some(range)) => {
                let track = Track(range);
                // Rounding can swallow one nudge, so it is repeated until the number moves.
                let mut numbers = (1..=8).map(|nudges| {
                    track.number(track.share(number) + sign * NUDGE * f64::from(nudges), kind == Kind::Whole)
                });
                Value::Number(numbers.find(|new| (new - number) * sign > 0.0).unwrap_or(number))
            }
            (Value::Number(number), ..) => Value::Number((number + sign).max(0.0)),
            (Value::Text(word), Kind::Choice(words), _) => {
                let index = words.iter().position(|other| *other == word).unwrap_or(0)
                    + if up { 1 } else { words.len() - 1 };
                Value::Text(words[index % words.len()].into())
            }
            _ => Value::Switch(up),
        };
        self.set(part, &key, new);
    }
}

/// Gives a field the keyboard, with its text selected so that typing replaces it.
pub fn begin_typing(field: &egui::Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    field.request_focus();
    let mut state = egui::TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
}

/// A typed number may have a decimal comma and its unit. In a whole number, a comma parts thousands.
fn read(text: &str, spec: &Spec) -> Value {
    let bare = text.trim().trim_end_matches(spec.unit).replace('−', "-");
    let grouped = bare.trim().split(',').skip(1).all(|group| group.len() == 3);
    match spec.kind {
        Kind::Text if !text.is_empty() || spec.default == Value::Text(String::new()) => {
            Value::Text(text.into())
        }
        _ if bare.is_empty() => Value::List(Vec::new()),
        Kind::Whole if grouped => typed_value(&bare.replace([',', ' '], "")),
        Kind::Number | Kind::Whole => typed_value(&bare.replace(',', ".")),
        _ => typed_value(&bare),
    }
}
