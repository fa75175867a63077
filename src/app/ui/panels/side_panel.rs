//! The side panel: a few controls, and why the selected vehicle moves as it does. An upright screen has it
//! below the stage, and a small one shows one half at a time.

use egui::{Context, SidePanel, TopBottomPanel, Ui, UiBuilder};

use super::side_width::{inset, outer_width};
use super::{controls, inspector, plots, top_bar, transport};
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::panels::{Switch, Tab};
use crate::app::ui::screen::{self, Form};
use crate::app::ui::style::{muted, panel_frame};
use crate::app::ui::widgets::buttons::tab_button;
use crate::app::ui::widgets::rects;

/// Of the screen's height, for a panel below the stage.
const SHARE_BELOW: f32 = 0.37;
/// The share of the panel's height that the controls may take before they scroll.
const USUAL_SHARE: f32 = 0.47;
/// While a force is unfolded, its working needs the room.
const SHARE_BESIDE_WORKING: f32 = 0.25;
/// While more controls were asked for, they do.
const SHARE_WHEN_ASKED_FOR: f32 = 0.69;

/// Where there are tabs, the stage has no room to share with a plot. A slide's plot is part of its page.
pub fn holds_the_plot(ctx: &Context, state: &State) -> bool {
    Form::of(ctx).has_tabs() && state.presenting().is_none()
}

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let form = Form::of(ctx);
    let frame = panel_frame(ctx, 0, if form.is_phone() { 0 } else { 8 });
    let add = |ui: &mut Ui| {
        let whole = ui.max_rect();
        rects::name(ui, "side panel", whole);
        // In a `Ui` of its own, nothing can make the panel grow.
        contents(&mut ui.new_child(UiBuilder::new().max_rect(whole)), state, form, &mut actions);
        ui.expand_to_include_rect(whole);
    };
    if form.has_panel_below() {
        let height = (ctx.screen_rect().height() * SHARE_BELOW).round();
        TopBottomPanel::bottom("below").exact_height(height).frame(frame).show(ctx, add);
    } else {
        let width = outer_width(ctx);
        SidePanel::right("side").exact_width(width).resizable(false).frame(frame).show(ctx, add);
    }
    actions
}

fn contents(ui: &mut Ui, state: &State, form: Form, actions: &mut Vec<Action>) {
    if form == Form::Sideways {
        top_bar::panel(ui.ctx()).show_inside(ui, |ui| top_bar::contents(ui, state, actions));
        transport::show_inside(ui, state, actions);
    }
    // Even a slider may hold the answer.
    if state.is_question_open() {
        inset(ui, |ui| ui.label(muted(ui, "The sliders and the forces come back with the answer.")));
        return;
    }
    match form {
        // A task's words and claims need the whole height.
        Form::Wide if state.is_doing_a_task() => tabbed(ui, state, actions),
        Form::Wide => {
            controls::show(ui, state, height_for_controls(ui.available_height(), state), actions);
            inset(ui, |ui| {
                ui.separator();
                inspector::show(ui, state, actions);
            });
        }
        Form::Tablet => ui.columns_const(|[left, right]| {
            left.with_layout(egui::Layout::default(), |ui| {
                controls::show(ui, state, ui.available_height(), actions);
            });
            right.with_layout(egui::Layout::default(), |ui| {
                inset(ui, |ui| inspector::show(ui, state, actions));
            });
        }),
        Form::Low | Form::Sideways | Form::Upright => tabbed(ui, state, actions),
    }
}

fn tabbed(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let has_plot_tab = holds_the_plot(ui.ctx(), state);
    let shows_plot = has_plot_tab && state.panels.is_on(Switch::Plot);
    // A room with large text is being told why. Someone with a small screen wants something to move.
    let first =
        if screen::is_for_fingers(ui.ctx()) || state.is_doing_a_task() { Tab::Sliders } else { Tab::Why };
    let controls_name = if state.is_doing_a_task() { "Task" } else { "Sliders" };
    let open = state.panels.tab().unwrap_or(first);

    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let width = ui.available_width() / if has_plot_tab { 3.0 } else { 2.0 };
        for (tab, text) in [(Tab::Sliders, controls_name), (Tab::Why, "Why?")] {
            if tab_button(ui, text, width, tab == open && !shows_plot).clicked() {
                actions.push(Action::ShowTab(tab));
                if shows_plot {
                    actions.push(Action::Toggle(Switch::Plot));
                }
            }
        }
        if has_plot_tab && tab_button(ui, "Plot", width, shows_plot).clicked() && !shows_plot {
            actions.push(Action::Toggle(Switch::Plot));
        }
    });
    match open {
        _ if shows_plot => inset(ui, |ui| plots::show_in_a_tab(ui, state, actions)),
        Tab::Sliders => controls::show(ui, state, ui.available_height(), actions),
        Tab::Why => inset(ui, |ui| inspector::show(ui, state, actions)),
    }
}

fn height_for_controls(room: f32, state: &State) -> f32 {
    let has_unfolded_link = match state.scene().groups.get(state.group()) {
        // The mouse's link unfolds unasked, and must not push the diagram out.
        Some(group) => {
            group.chain.iter().any(|link| state.is_link_unfolded(link) && !link.behaviour.is_mouse())
        }
        None => false,
    };
    if state.tools.is_editing() || state.panels.is_on(Switch::AllSettings) {
        room * SHARE_WHEN_ASKED_FOR
    } else if state.panels.is_on(Switch::Inspector) {
        room * SHARE_BESIDE_WORKING
    } else if has_unfolded_link {
        room * SHARE_WHEN_ASKED_FOR
    } else {
        (room * USUAL_SHARE).min(room - inspector::USUAL_HEIGHT)
    }
}
