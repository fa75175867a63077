//! A button that opens a menu. egui's own menus do not tell Esc whether they are open, and its popups
//! run off the screen.

use egui::{Align2, Response, Ui};

use super::buttons::lit_button;
use super::rects;
use crate::app::action::{Action, Shortcut};
use crate::app::ui::keys::binding;
use crate::app::ui::style::muted;

pub const ENTRY_WIDTH: f32 = 260.0;
/// A row that is less high than this is a bar, and not a panel.
const BAR_HEIGHT: f32 = 60.0;

pub fn menu(ui: &mut Ui, title: &str, add_entries: impl FnOnce(&mut Ui)) {
    let button = lit_button(ui, title, format!("{title} ▾"), false);
    let id = button.id.with("menu");
    if button.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(id));
    }
    if !ui.memory(|memory| memory.is_popup_open(id)) {
        return;
    }
    let is_in_bottom_bar =
        button.rect.top() > ui.ctx().screen_rect().center().y && ui.max_rect().height() < BAR_HEIGHT;
    let area = egui::Area::new(id).order(egui::Order::Foreground).constrain(true);
    let area = if is_in_bottom_bar {
        area.pivot(Align2::LEFT_BOTTOM).fixed_pos(button.rect.left_top())
    } else {
        area.pivot(Align2::LEFT_TOP).fixed_pos(button.rect.left_bottom())
    };
    area.show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
        egui::Frame::popup(ui.style()).show(ui, add_entries);
    });
    if !button.clicked() && ui.input(|input| input.pointer.any_click()) {
        ui.memory_mut(|memory| memory.close_popup());
    }
}

/// An entry, with a tick while it is `on`.
pub fn entry(ui: &mut Ui, text: &str, on: bool) -> Response {
    lit_button(ui, text, ticked(on, text), false)
}

/// An entry that does what a key does, and shows that key.
pub fn shortcut_entry(ui: &mut Ui, shortcut: Shortcut, on: bool, actions: &mut Vec<Action>) {
    let binding = binding(shortcut).expect("a shortcut in a menu has a key");
    let entry = egui::Button::new(ticked(on, binding.does))
        .shortcut_text(muted(ui, binding.presses[0].name()))
        .min_size(egui::vec2(ENTRY_WIDTH, 0.0));
    let response = ui.add(entry);
    rects::name(ui, format_args!("menu {shortcut:?}"), response.rect);
    if response.clicked() {
        actions.push(Action::Shortcut(shortcut));
    }
}

fn ticked(on: bool, text: &str) -> String {
    // The two spaces are as wide as the tick.
    format!("{} {text}", if on { "✓" } else { "\u{2002} " })
}
