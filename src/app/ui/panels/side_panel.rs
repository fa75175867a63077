//! The side panel: a few controls on top, and under them why the selected vehicle moves as it does.

use egui::{Context, RichText, ScrollArea, Ui};

use super::{chain, inspector, scene_sliders};
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::target::TargetMode;
use crate::app::ui::style::{SMALL_SIZE, muted, panel_frame};
use crate::app::ui::widgets::buttons::{lit_button, word_button};
use crate::app::ui::widgets::labels::{from_left, from_right};
use crate::app::ui::widgets::rects;
use crate::app::ui::widgets::slider::ROW_HEIGHT;
use crate::params::Choice;
use crate::text::{abridged, as_label, printable};

/// Groups whose names have more letters between them would fill the panel with tabs, and get a list.
const MAX_TAB_LETTERS: usize = 60;
/// A tab's margins are as wide as this many.
const LETTERS_ROUND_A_TAB: usize = 2;
/// In points.
const MARGIN: i8 = 12;
const SCROLL_BAR_WIDTH: f32 = 4.0;
/// The share of the panel's height that the controls may take before they scroll.
const USUAL_SHARE: f32 = 0.42;
/// While a force is unfolded, its working needs the room.
const SHARE_BESIDE_WORKING: f32 = 0.2;
/// While more controls were asked for, they do.
const SHARE_WHEN_ASKED_FOR: f32 = 0.64;

pub fn inner_width(ctx: &Context) -> f32 {
    if ctx.screen_rect().width() >= 1200.0 { 296.0 } else { 276.0 }
}

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let width = inner_width(ctx) + 2.0 * f32::from(MARGIN);
    let panel =
        egui::SidePanel::right("side").exact_width(width).resizable(false).frame(panel_frame(ctx, 0, 8));
    panel.show(ctx, |ui| {
        rects::name(ui, "side panel", ui.max_rect());
        // Even a slider may hold the answer.
        if state.is_question_open() {
            inset(ui, |ui| ui.label(muted(ui, "The sliders and the forces come back with the answer.")));
            return;
        }
        let scroll = ScrollArea::vertical().id_salt(state.documents.open().origin());
        // Without a bar in plain sight, nothing would tell that there is more.
        ui.spacing_mut().scroll.floating_width = SCROLL_BAR_WIDTH;
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        ui.spacing_mut().scroll.foreground_color = true;
        ui.spacing_mut().scroll.active_handle_opacity = 0.35;
        ui.spacing_mut().scroll.dormant_handle_opacity = 0.35;
        // A whole number of rows, so that none is cut in two.
        let pitch = ROW_HEIGHT + ui.spacing().item_spacing.y;
        let rows = (ui.available_height() * share_for_controls(state) / pitch).floor();
        let scroll = scroll.max_height(rows * pitch).min_scrolled_height(0.0);
        scroll.auto_shrink([false, true]).drag_to_scroll(false).show(ui, |ui| {
            inset(ui, |ui| controls(ui, state, &mut actions));
        });
        inset(ui, |ui| {
            ui.horizontal(|ui| footer(ui, state, &mut actions));
            ui.separator();
            inspector::show(ui, state, &mut actions);
        });
    });
    actions
}

/// The margins are inside the scrolling part, so that its bar covers nothing.
fn inset<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) {
    egui::Frame::NONE.inner_margin(egui::Margin::symmetric(MARGIN, 2)).show(ui, add);
}

fn share_for_controls(state: &State) -> f32 {
    let has_unfolded_link = match state.scene().groups.get(state.group()) {
        // The mouse's link unfolds unasked, and must not push the diagram out.
        Some(group) => {
            group.chain.iter().any(|link| state.is_link_unfolded(link) && !link.behaviour.is_mouse())
        }
        None => false,
    };
    if state.tools.is_editing() || state.panels.is_on(Switch::AllSettings) {
        SHARE_WHEN_ASKED_FOR
    } else if state.panels.is_on(Switch::Inspector) {
        SHARE_BESIDE_WORKING
    } else if has_unfolded_link {
        SHARE_WHEN_ASKED_FOR
    } else {
        USUAL_SHARE
    }
}

fn controls(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.spacing_mut().button_padding.y = 1.0;
    if state.frame.is_comparing() {
        ui.horizontal(|ui| ui.label(muted(ui, "These settings are B's.")));
    }
    if state.scene().groups.len() > 1 {
        group_choice(ui, state, actions);
    }
    chain::show(ui, state, actions);
    scene_sliders::show(ui, state, actions);
    if state.heeds_mouse() {
        ui.horizontal(|ui| target_switch(ui, state, actions));
    }
}

fn footer(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let text = if state.panels.is_on(Switch::AllSettings) { "fewer ▾" } else { "all settings ▸" };
    from_right(ui, |ui| {
        if word_button(ui, "all settings", text, false).clicked() {
            actions.push(Action::Toggle(Switch::AllSettings));
        }
        if chain::lone_link(state).is_none() {
            from_left(ui, |ui| chain::combine_choice(ui, state, actions));
        }
    });
}

fn target_switch(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let from_the_right = [
        (TargetMode::Pinned, "Stays where it is  (P)"),
        (TargetMode::Mouse, "Follows the mouse  (M)"),
        (TargetMode::Auto, "The scene's own motion  (M)"),
    ];
    ui.label("Target");
    make_buttons_quiet(ui);
    from_right(ui, |ui| {
        for (mode, tooltip) in from_the_right {
            let text = RichText::new(mode.word()).size(SMALL_SIZE);
            let button = lit_button(ui, mode.word(), text, state.target.mode() == mode);
            if button.on_hover_text(tooltip).clicked() {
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
    let shown = list.width(ui.available_width()).show_ui(ui, |ui| tabs(ui));
    rects::name(ui, "groups", shown.response.rect);
}

/// Of a row of choices, only the chosen one has a background.
fn make_buttons_quiet(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
}
