//! The side panel's controls: the group, its chain and the scene's sliders, and below them all settings.

use egui::{RichText, Ui};

use super::side_width::inset;
use super::{all_settings, chain, scene_sliders, task};
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::target::TargetMode;
use crate::app::state::tools::Tool;
use crate::app::ui::screen;
use crate::app::ui::style::{SMALL_SIZE, muted};
use crate::app::ui::widgets::buttons::{lit_button, word_button};
use crate::app::ui::widgets::choice::list_height;
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::labels::from_right;
use crate::app::ui::widgets::{rects, scroll};
use crate::params::Choice;
use crate::scene::address::Part;
use crate::text::{abridged, as_label, printable};

/// Groups whose names have more letters between them would fill the panel with tabs, and get a list.
const MAX_TAB_LETTERS: usize = 60;
/// A tab's margins are as wide as this many.
const LETTERS_ROUND_A_TAB: usize = 2;
/// In points: what the foot takes beyond the height of its row.
const ROUND_THE_FOOT: f32 = 8.0;

/// They scroll if they need more than `max_height`.
pub fn show(ui: &mut Ui, state: &State, max_height: f32, actions: &mut Vec<Action>) {
    // A phone has no row to spare, so there the foot scrolls with the rest, as it must when rows follow it.
    let has_rows_below = state.panels.is_on(Switch::AllSettings) || chain::has_mouse_rows(state);
    let is_foot_fixed =
        !screen::Form::of(ui.ctx()).is_phone() && !state.is_held_to_a_task() && !has_rows_below;
    let foot_height = if is_foot_fixed { screen::row_height(ui.ctx()) + ROUND_THE_FOOT } else { 0.0 };
    scroll::up_to(ui, "controls", state.documents.open().origin(), max_height - foot_height, |ui| {
        inset(ui, |ui| {
            rows(ui, state, actions);
            if !is_foot_fixed {
                ui.horizontal(|ui| foot(ui, state, actions));
            }
            if !state.is_held_to_a_task() {
                below_the_foot(ui, state, actions);
            }
        });
    });
    if is_foot_fixed {
        inset(ui, |ui| ui.horizontal(|ui| foot(ui, state, actions)));
    }
}

fn rows(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.spacing_mut().interact_size.y = screen::row_height(ui.ctx());
    if screen::is_for_fingers(ui.ctx()) {
        ui.spacing_mut().item_spacing.y = 0.0;
    }
    ui.spacing_mut().button_padding.y = 1.0;
    if state.frame.is_comparing() {
        ui.horizontal(|ui| ui.label(muted(ui, "These settings are B's.")));
    }
    if state.is_doing_a_task() {
        task::text(ui, state);
    }
    if state.is_held_to_a_task() {
        task::permitted_controls(ui, state, actions);
    } else {
        every_control(ui, state, actions);
    }
    if state.is_doing_a_task() {
        task::claims(ui, state);
    }
}

fn every_control(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    if areas_come_first(state) {
        scene_sliders::zones_and_sources(ui, state, actions);
        ui.separator();
    }
    if state.scene().groups.len() > 1 {
        group_choice(ui, state, actions);
    }
    if state.tools.is_editing() {
        chain::name_and_colour(ui, state, Part::Group(state.group()), "Group", actions);
        scene_sliders::body(ui, state, actions);
        ui.separator();
    }
    chain::show(ui, state, actions);
    scene_sliders::show(ui, state, actions);
    if !areas_come_first(state) && state.tools.is_editing() {
        scene_sliders::zones_and_sources(ui, state, actions);
    }
}

/// What a tool has just drawn should not be out of sight.
fn areas_come_first(state: &State) -> bool {
    matches!(state.tools.tool(), Some(Tool::Zone | Tool::Source))
}

/// Whatever unfolds does so here, so that the foot stays under the pointer that clicked it.
fn below_the_foot(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let is_unfolded = state.panels.is_on(Switch::AllSettings);
    if is_unfolded && state.heeds_mouse() {
        ui.horizontal(|ui| target_switch(ui, state, actions));
    }
    chain::mouse_rows(ui, state, actions);
    if is_unfolded {
        all_settings::show(ui, state, actions);
    }
}

fn foot(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    if state.is_held_to_a_task() {
        return;
    }
    let is_unfolded = state.panels.is_on(Switch::AllSettings);
    let text = if is_unfolded { "fewer settings ▾" } else { "all settings ▸" };
    from_right(ui, |ui| {
        let mut is_clicked = word_button(ui, "all settings", text, false).clicked();
        let changed = if is_unfolded { 0 } else { all_settings::count_changed(state) };
        if changed > 0 {
            is_clicked |=
                word_button(ui, "changed settings", &format!("{changed} changed in"), true).clicked();
        }
        if is_clicked {
            actions.push(Action::Toggle(Switch::AllSettings));
        }
    });
}

fn target_switch(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let from_the_right = [
        (TargetMode::Pinned, "Stays where it is  (P)"),
        (TargetMode::Mouse, "Follows the mouse  (M)"),
        (TargetMode::Auto, "The scene's own motion  (M)"),
    ];
    let name = ui.add(egui::Label::new("Target").sense(egui::Sense::click()));
    name.help_on_tap(
        "Auto is the scene's own motion. Mouse follows the mouse or a finger. Pinned stays where it is.",
    );
    make_buttons_quiet(ui);
    from_right(ui, |ui| {
        for (mode, tooltip) in from_the_right {
            let text = RichText::new(mode.word()).size(SMALL_SIZE);
            let button = lit_button(ui, mode.word(), text, state.target.mode() == mode);
            if button.help_on_hold(tooltip).clicked() {
                actions.push(Action::SetTargetMode(mode));
            }
        }
    });
}

fn group_choice(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let groups = &state.scene().groups;
    let labels: Vec<String> = groups.iter().map(|group| abridged(&as_label(&group.name))).collect();
    let mut tabs = |ui: &mut Ui| {
        make_buttons_quiet(ui);
        for (index, (group, label)) in groups.iter().zip(&labels).enumerate() {
            let name = format!("group {}", printable(&group.name));
            if lit_button(ui, name, RichText::new(label).size(SMALL_SIZE), index == state.group()).clicked() {
                actions.push(Action::ShowGroup(index));
            }
        }
    };
    let letters: usize = labels.iter().map(|label| label.chars().count() + LETTERS_ROUND_A_TAB).sum();
    if letters <= MAX_TAB_LETTERS {
        ui.horizontal_wrapped(|ui| tabs(ui));
        return;
    }
    let list = egui::ComboBox::from_id_salt("groups").selected_text(&labels[state.group()]).truncate();
    let shown = list.width(ui.available_width()).height(list_height(ui)).show_ui(ui, |ui| tabs(ui));
    rects::name(ui, "groups", shown.response.rect);
}

/// Of a row of choices, only the chosen one has a background.
fn make_buttons_quiet(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
}
