//! The top bar: the nine modes, and the menus.

use egui::text::LayoutJob;
use egui::{Context, FontId, TextFormat, Ui};

use super::menus;
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::screen::{self, Form};
use crate::app::ui::style::{SMALL_SIZE, colour, panel_frame};
use crate::app::ui::widgets::buttons::shortcut_button;
use crate::app::ui::widgets::labels::{from_right, section};
use crate::app::ui::widgets::menu::{ENTRY_WIDTH, menu};
use crate::app::ui::widgets::rects;
use crate::files::bundled;
use crate::picture::primitives::theme::ColourRole;

/// In points. In a narrower bar the tabs are smaller.
const WIDTH_FOR_LARGE_TABS: f32 = 1180.0;
/// In a narrower one still, only the open mode has its title.
const WIDTH_FOR_TITLES: f32 = 990.0;
/// In a narrower one, **More** is part of **Modes**.
const WIDTH_FOR_MORE: f32 = 480.0;
const HEIGHT: f32 = 44.0;
const HEIGHT_ON_A_PHONE: f32 = 40.0;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    panel(ctx).show(ctx, |ui| contents(ui, state, &mut actions));
    actions
}

pub fn panel(ctx: &Context) -> egui::TopBottomPanel {
    let (height, margin) = if Form::of(ctx).is_phone() { (HEIGHT_ON_A_PHONE, 4) } else { (HEIGHT, 10) };
    egui::TopBottomPanel::top("top").exact_height(height).frame(panel_frame(ctx, margin, 0))
}

pub fn contents(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let width = ui.available_width();
    let is_wide = width >= WIDTH_FOR_LARGE_TABS;
    // Bare digits are too small for a finger.
    let has_tabs = !screen::is_for_fingers(ui.ctx()) || width >= WIDTH_FOR_TITLES;
    let is_roomy = is_wide || (!has_tabs && width >= WIDTH_FOR_MORE);
    let text_size = if is_roomy { 15.0 } else { 13.5 };
    ui.style_mut().text_styles.insert(egui::TextStyle::Button, FontId::proportional(text_size));
    ui.spacing_mut().button_padding = egui::vec2(if is_roomy { 10.0 } else { 5.5 }, 7.0);
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;

    ui.horizontal_centered(|ui| {
        let has_more = width >= WIDTH_FOR_MORE;
        if has_tabs {
            mode_tabs(ui, state, text_size, width, actions);
        } else {
            menu(ui, "Modes", |ui| mode_list(ui, state, !has_more, actions));
        }
        if has_more {
            menu(ui, "More", |ui| menus::more(ui, state, actions));
        }
        from_right(ui, |ui| {
            let keys = if has_more { "Keys ?" } else { "\u{2002}?\u{2002}" };
            shortcut_button(ui, keys, Shortcut::Keys, state.panels.is_on(Switch::KeyList), actions);
            menu(ui, "View", |ui| menus::view(ui, state, actions));
            menu(ui, "File", |ui| menus::file(ui, state, actions));
            menu(ui, "Lessons", |ui| menus::lessons(ui, state, actions));
        });
    });
}

fn mode_list(ui: &mut Ui, state: &State, has_the_rest: bool, actions: &mut Vec<Action>) {
    for (index, (name, text)) in bundled::MODES.files.iter().enumerate() {
        let entry = egui::Button::new(format!("{}  {}", index + 1, bundled::title(text)));
        let response = ui.add(entry.selected(state.is_open(name)).min_size(egui::vec2(ENTRY_WIDTH, 0.0)));
        rects::name(ui, name, response.rect);
        if response.clicked() {
            actions.push(Action::Shortcut(Shortcut::Mode(index)));
        }
    }
    if has_the_rest {
        for scenes in &bundled::TOPICS {
            ui.add_space(8.0);
            section(ui, scenes.title);
            menus::topic(ui, state, scenes, actions);
        }
    }
}

fn mode_tabs(ui: &mut Ui, state: &State, text_size: f32, bar_width: f32, actions: &mut Vec<Action>) {
    for (index, (name, text)) in bundled::MODES.files.iter().enumerate() {
        let is_open = state.is_open(name);
        let format = |size, role| {
            let text_colour = colour(ui, if is_open { ColourRole::CARD } else { role });
            TextFormat {
                valign: egui::Align::Center,
                ..TextFormat::simple(FontId::proportional(size), text_colour)
            }
        };
        let mut label =
            LayoutJob::single_section((index + 1).to_string(), format(SMALL_SIZE, ColourRole::MUTED));
        if is_open || bar_width >= WIDTH_FOR_TITLES {
            label.append(bundled::title(text), text_size / 3.0, format(text_size, ColourRole::TEXT));
        }
        let mut tab = egui::Button::new(label);
        if is_open {
            tab = tab.fill(colour(ui, ColourRole::ACCENT));
        }
        let response = ui.add(tab);
        rects::name(ui, name, response.rect);
        if response.clicked() {
            actions.push(Action::Shortcut(Shortcut::Mode(index)));
        }
    }
}
