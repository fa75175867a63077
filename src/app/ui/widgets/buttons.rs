//! Buttons. Each takes a name, by which tests find it.

use std::fmt::Display;

use egui::{Align, FontId, Response, Sense, Ui, WidgetText, vec2};

use super::help::Help;
use super::{fitted, rects};
use crate::app::action::{Action, Shortcut};
use crate::app::ui::keys::binding;
use crate::app::ui::style::{BODY_SIZE, BOLD, SMALL_SIZE, bold, colour, muted};
use crate::picture::primitives::theme::ColourRole;

/// In points.
const TAB_HEIGHT: f32 = 26.0;

/// One whose text is also its name.
pub fn button(ui: &mut Ui, text: &str) -> Response {
    lit_button(ui, text, text, false)
}

/// One that stays lit while it is `on`.
pub fn lit_button(ui: &mut Ui, name: impl Display, text: impl Into<WidgetText>, on: bool) -> Response {
    let response = ui.add(egui::Button::new(text).selected(on));
    rects::name(ui, name, response.rect);
    response
}

/// A word to click, with no frame.
pub fn word_button(ui: &mut Ui, name: impl Display, word: &str, on: bool) -> Response {
    let text =
        if on { bold(word, SMALL_SIZE).color(colour(ui, ColourRole::ACCENT)) } else { muted(ui, word) };
    let response =
        ui.add(egui::Button::new(text).frame(false)).on_hover_cursor(egui::CursorIcon::PointingHand);
    rects::name(ui, name, response.rect);
    response
}

/// One of a row that share a line. The open one is underlined.
pub fn tab_button(ui: &mut Ui, text: &str, width: f32, is_open: bool) -> Response {
    let height = ui.spacing().interact_size.y.max(TAB_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    rects::name(ui, format_args!("tab {text}"), rect);
    let (font, ink, line) = if is_open {
        (FontId::new(BODY_SIZE, BOLD.clone()), ColourRole::ACCENT, (3.0, colour(ui, ColourRole::ACCENT)))
    } else {
        (FontId::proportional(BODY_SIZE), ColourRole::MUTED, (1.0, colour(ui, ColourRole::RULE)))
    };
    fitted::write(ui, rect, Align::Center, text, font, ink);
    ui.painter().hline(rect.x_range(), rect.bottom() - 1.5, line);
    response
}

/// One that does what a key does.
pub fn shortcut_button(
    ui: &mut Ui,
    text: impl Into<WidgetText>,
    shortcut: Shortcut,
    on: bool,
    actions: &mut Vec<Action>,
) {
    let response = ui.add(egui::Button::new(text).selected(on));
    bind_to_shortcut(ui, response, shortcut, actions);
}

/// Makes a click on any widget do what a key does, and gives it a tooltip that names the key.
pub fn bind_to_shortcut(ui: &Ui, response: Response, shortcut: Shortcut, actions: &mut Vec<Action>) {
    rects::name(ui, format_args!("{shortcut:?}"), response.rect);
    if response.clicked() {
        actions.push(Action::Shortcut(shortcut));
    }
    if let Some(binding) = binding(shortcut) {
        response.help_on_hold(&format!("{}  ({})", binding.does, binding.presses[0].name()));
    }
}

/// A row of buttons, of which one is lit. Gives the one that was clicked, or else the `present` one.
pub fn one_of<T: Copy + PartialEq>(ui: &mut Ui, present: T, all: &[T], name: impl Fn(T) -> String) -> T {
    let mut chosen = present;
    ui.horizontal_wrapped(|ui| {
        for &option in all {
            if lit_button(ui, name(option), name(option), option == present).clicked() {
                chosen = option;
            }
        }
    });
    chosen
}
