//! The side panel: who holds the target, the chain, the sliders, and the selected vehicle.

use egui::{Context, Ui};

use super::{chain, inspector, scene_sliders};
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::target::TargetMode;
use crate::app::ui::style::panel_frame;
use crate::app::ui::widgets::buttons::lit_button;
use crate::app::ui::widgets::labels::{from_right, section};
use crate::params::Choice;
use crate::text::printable;

const MAX_TAB_LETTERS: usize = 20;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let width = if ctx.screen_rect().width() >= 1200.0 { 340.0 } else { 316.0 };
    let panel =
        egui::SidePanel::right("side").exact_width(width).resizable(false).frame(panel_frame(ctx, 0, 0));
    panel.show(ctx, |ui| {
        inspector::show(ui, state, &mut actions);
        let scroll = egui::ScrollArea::vertical().id_salt(state.documents.open().origin());
        scroll.auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            panel_frame(ctx, 12, 8).show(ui, |ui| {
                if state.heeds_mouse() {
                    target_switch(ui, state, &mut actions);
                }
                if state.scene().groups.len() > 1 {
                    group_tabs(ui, state, &mut actions);
                }
                chain::show(ui, state, &mut actions);
                ui.separator();
                scene_sliders::show(ui, state, &mut actions);
            });
        });
    });
    actions
}

fn target_switch(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let from_the_right = [
        (TargetMode::Pinned, "Stays where it is  (P)"),
        (TargetMode::Mouse, "Follows the mouse  (M)"),
        (TargetMode::Auto, "The scene's own motion  (M)"),
    ];
    ui.horizontal(|ui| {
        section(ui, "Target");
        from_right(ui, |ui| {
            for (mode, tooltip) in from_the_right {
                let button = lit_button(ui, mode.word(), mode.word(), state.target.mode() == mode);
                if button.on_hover_text(tooltip).clicked() {
                    actions.push(Action::SetTargetMode(mode));
                }
            }
        });
    });
    ui.separator();
}

fn group_tabs(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.horizontal_wrapped(|ui| {
        for (index, group) in state.scene().groups.iter().enumerate() {
            let name: String = printable(&group.name).chars().take(MAX_TAB_LETTERS).collect();
            if lit_button(ui, format_args!("group {name}"), &name, index == state.group()).clicked() {
                actions.push(Action::ShowGroup(index));
            }
        }
    });
    ui.add_space(3.0);
}
