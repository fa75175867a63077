//! A button that opens a menu. egui's own menus do not tell Esc whether they are open, and its popups
//! run off the screen.

use egui::{Align2, Response, Ui};

use super::buttons::lit_button;
use super::{rects, scroll};
use crate::app::action::{Action, Shortcut};
use crate::app::ui::keys::binding;
use crate::app::ui::screen;
use crate::app::ui::style::muted;

pub const ENTRY_WIDTH: f32 = 260.0;
/// In points: what a menu's frame takes of the screen's height, with some air.
const SURROUND: f32 = 20.0;
/// On a narrower screen, a menu's columns go one below the other.
const WIDTH_FOR_COLUMNS: f32 = 720.0;

pub fn menu(ui: &mut Ui, title: &str, add_entries: impl FnOnce(&mut Ui)) {
    named_menu(ui, title, title, add_entries);
}

/// For one whose title changes.
pub fn named_menu(ui: &mut Ui, name: &str, title: &str, add_entries: impl FnOnce(&mut Ui)) {
    let button = lit_button(ui, name, format!("{title} ▾"), false);
    let id = button.id.with("menu");
    if button.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(id));
    }
    if !ui.memory(|memory| memory.is_popup_open(id)) {
        return;
    }
    let above = button.rect.top();
    let below = ui.ctx().screen_rect().bottom() - button.rect.bottom();
    let area = egui::Area::new(id).order(egui::Order::Foreground).constrain(true);
    let area = if above > below {
        area.pivot(Align2::LEFT_BOTTOM).fixed_pos(button.rect.left_top())
    } else {
        area.pivot(Align2::LEFT_TOP).fixed_pos(button.rect.left_bottom())
    };
    let mut is_on_a_sign = false;
    area.show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
        if screen::is_for_fingers(ui.ctx()) {
            ui.spacing_mut().item_spacing.y = 0.0;
        }
        let shown = egui::Frame::popup(ui.style()).show(ui, |ui| {
            let list = scroll::area("entries", above.max(below) - SURROUND);
            is_on_a_sign = scroll::show(ui, "menu", list, |ui, _| add_entries(ui));
        });
        rects::name(ui, "menu", shown.response.rect);
    });
    if !button.clicked() && !is_on_a_sign && ui.input(|input| input.pointer.any_click()) {
        ui.memory_mut(|memory| memory.close_popup());
    }
}

/// Side by side, where the screen is wide enough.
pub fn columns(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    if ui.ctx().screen_rect().width() >= WIDTH_FOR_COLUMNS {
        ui.horizontal_top(add);
    } else {
        ui.vertical(add);
    }
}

/// An entry, with a tick while it is `on`.
pub fn entry(ui: &mut Ui, text: &str, on: bool) -> Response {
    lit_button(ui, text, ticked(on, text), false)
}

/// An entry that does what a key does, and shows that key.
pub fn shortcut_entry(ui: &mut Ui, shortcut: Shortcut, on: bool, actions: &mut Vec<Action>) {
    let binding = binding(shortcut).expect("a shortcut in a menu has a key");
    let mut entry = egui::Button::new(ticked(on, binding.does)).min_size(egui::vec2(ENTRY_WIDTH, 0.0));
    if !screen::is_touch(ui.ctx()) {
        entry = entry.shortcut_text(muted(ui, binding.presses[0].name()));
    }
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
