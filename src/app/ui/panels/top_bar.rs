//! The top bar: the nine modes, and the menus.

use egui::text::LayoutJob;
use egui::{Context, FontId, TextFormat, Ui};

use super::menus;
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::ui::style::{SMALL_SIZE, colour, panel_frame};
use crate::app::ui::widgets::buttons::shortcut_button;
use crate::app::ui::widgets::labels::from_right;
use crate::app::ui::widgets::menu::menu;
use crate::app::ui::widgets::rects;
use crate::files::bundled;
use crate::picture::primitives::theme::ColourRole;

/// In points. In a narrower bar the tabs are smaller.
const WIDTH_FOR_LARGE_TABS: f32 = 1180.0;
/// In a narrower one still, only the open mode has its title.
const WIDTH_FOR_TITLES: f32 = 990.0;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    egui::TopBottomPanel::top("top").exact_height(44.0).frame(panel_frame(ctx, 10, 0)).show(ctx, |ui| {
        let width = ui.available_width();
        let is_wide = width >= WIDTH_FOR_LARGE_TABS;
        let text_size = if is_wide { 15.0 } else { 13.5 };
        ui.style_mut().text_styles.insert(egui::TextStyle::Button, FontId::proportional(text_size));
        ui.spacing_mut().button_padding = egui::vec2(if is_wide { 10.0 } else { 5.5 }, 7.0);
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;

        ui.horizontal_centered(|ui| {
            mode_tabs(ui, state, text_size, width, &mut actions);
            menu(ui, "More", |ui| menus::more(ui, state, &mut actions));
            from_right(ui, |ui| {
                shortcut_button(
                    ui,
                    "Keys ?",
                    Shortcut::Keys,
                    state.panels.is_on(Switch::KeyList),
                    &mut actions,
                );
                menu(ui, "View", |ui| menus::view(ui, state, &mut actions));
                menu(ui, "File", |ui| menus::file(ui, &mut actions));
                menu(ui, "Lessons", |ui| menus::topic(ui, state, &bundled::LESSONS, &mut actions));
            });
        });
    });
    actions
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
