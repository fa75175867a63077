//! The bottom bar: time, the timeline, and the ways into comparing and editing.

use egui::{Context, RichText, Ui, vec2};

use super::{side_width, small_plot};
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::panels::Switch;
use crate::app::state::playback::SPEEDS;
use crate::app::ui::screen::{self, Form};
use crate::app::ui::style::{BODY_SIZE, colour, panel_frame};
use crate::app::ui::widgets::buttons::{bind_to_shortcut, lit_button, shortcut_button};
use crate::app::ui::widgets::labels::{from_left, from_right};
use crate::app::ui::widgets::menu::{ENTRY_WIDTH, menu, named_menu, shortcut_entry};
use crate::app::ui::widgets::slider::slider;
use crate::picture::primitives::theme::ColourRole;

/// In points. In a narrower bar the timeline would be short, and has a row to itself.
const WIDTH_FOR_ONE_ROW: f32 = 980.0;
/// In a narrower one still, most of the buttons go into a menu.
const WIDTH_FOR_ALL_BUTTONS: f32 = 660.0;
const COMPARE_AND_EDIT_WIDTH: f32 = 160.0;
const SIGN_BUTTON_SIZE: egui::Vec2 = vec2(36.0, 34.0);
const ONE_ROW_HEIGHT: f32 = 54.0;
const BUTTONS_HEIGHT: f32 = 46.0;
const TWO_ROWS_BUTTONS_HEIGHT: f32 = 50.0;
/// Above a timeline that has its own row, for its marks.
const MARKS_HEIGHT: f32 = 6.0;

#[derive(Clone, Copy)]
enum Rows {
    One,
    Two,
    Folded,
}

impl Rows {
    fn for_width(ctx: &Context, width: f32) -> Self {
        if width >= WIDTH_FOR_ONE_ROW {
            Self::One
        } else if width >= WIDTH_FOR_ALL_BUTTONS && !Form::of(ctx).is_phone() {
            Self::Two
        } else {
            Self::Folded
        }
    }
}

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let rows = Rows::for_width(ctx, ctx.screen_rect().width());
    panel(ctx, rows).show(ctx, |ui| contents(ui, state, rows, &mut actions));
    actions
}

/// At the foot of another panel.
pub fn show_inside(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    panel(ui.ctx(), Rows::Folded).show_inside(ui, |ui| contents(ui, state, Rows::Folded, actions));
}

fn panel(ctx: &Context, rows: Rows) -> egui::TopBottomPanel {
    let (height, margin) = match rows {
        Rows::One => (ONE_ROW_HEIGHT, 12),
        Rows::Two => (MARKS_HEIGHT + screen::row_height(ctx) + TWO_ROWS_BUTTONS_HEIGHT, 12),
        Rows::Folded => (BUTTONS_HEIGHT, 6),
    };
    egui::TopBottomPanel::bottom("transport").exact_height(height).frame(panel_frame(ctx, margin, 0))
}

fn contents(ui: &mut Ui, state: &State, rows: Rows, actions: &mut Vec<Action>) {
    ui.spacing_mut().button_padding = vec2(9.0, 7.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    // Only the play button stands out.
    ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
    let is_attended = is_attended(ui, state);
    match rows {
        Rows::One => {
            ui.horizontal_centered(|ui| {
                play_button(ui, state, actions);
                clock_between_steps(ui, state, actions);
                from_right(ui, |ui| {
                    small_plot::show(ui, state, side_width::inner_width(ui.ctx()), actions);
                    ui.add_space(8.0);
                    compare_and_edit(ui, state, actions);
                    restart_and_speed(ui, state, is_attended, actions);
                    from_left(ui, |ui| timeline(ui, state, actions));
                });
            });
        }
        Rows::Two => {
            ui.add_space(MARKS_HEIGHT);
            ui.horizontal(|ui| {
                from_right(ui, |ui| {
                    clock(ui, state);
                    from_left(ui, |ui| timeline(ui, state, actions));
                });
            });
            ui.horizontal_centered(|ui| {
                play_button(ui, state, actions);
                step_button(ui, state, "◂", Shortcut::StepBack, actions);
                step_button(ui, state, "▸", Shortcut::StepOn, actions);
                restart_and_speed(ui, state, is_attended, actions);
                from_right(ui, |ui| {
                    let spare = ui.available_width() - COMPARE_AND_EDIT_WIDTH;
                    small_plot::show(ui, state, side_width::inner_width(ui.ctx()).min(spare), actions);
                    ui.add_space(8.0);
                    compare_and_edit(ui, state, actions);
                });
            });
        }
        Rows::Folded => {
            ui.horizontal_centered(|ui| folded(ui, state, actions));
        }
    }
}

fn folded(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    play_button(ui, state, actions);
    sign_button(ui, "↺", Shortcut::Restart, actions);
    from_right(ui, |ui| {
        // Its button is the clock, for which there is no other room.
        named_menu(ui, "Time", &format!("{:\u{2007}>4.1} s", state.world().time), |ui| {
            for shortcut in [Shortcut::StepBack, Shortcut::StepOn, Shortcut::GoLive] {
                shortcut_entry(ui, shortcut, false, actions);
            }
            ui.horizontal_wrapped(|ui| {
                ui.set_max_width(ENTRY_WIDTH);
                speeds(ui, state, actions);
            });
            shortcut_entry(ui, Shortcut::Plot, state.panels.is_on(Switch::Plot), actions);
            shortcut_entry(ui, Shortcut::Compare, state.frame.is_comparing(), actions);
            shortcut_entry(ui, Shortcut::Edit, state.tools.is_editing(), actions);
        });
        from_left(ui, |ui| timeline(ui, state, actions));
    });
}

fn clock(ui: &mut Ui, state: &State) {
    ui.label(RichText::new(format!("{:>6.2} s", state.world().time)).monospace().size(BODY_SIZE));
}

fn compare_and_edit(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    shortcut_button(ui, "Edit", Shortcut::Edit, state.tools.is_editing(), actions);
    shortcut_button(ui, "Compare", Shortcut::Compare, state.frame.is_comparing(), actions);
}

/// Whether someone may be looking for a button of this bar. A finger cannot point first.
fn is_attended(ui: &Ui, state: &State) -> bool {
    state.playback.is_paused()
        || screen::is_for_fingers(ui.ctx())
        || screen::is_touch(ui.ctx())
        || ui.rect_contains_pointer(ui.max_rect())
        || ui.memory(|memory| memory.any_popup_open())
}

/// As in a video player, they are out of sight while the class only watches. An unusual speed is always told.
fn restart_and_speed(ui: &mut Ui, state: &State, is_attended: bool, actions: &mut Vec<Action>) {
    let speed = state.playback.speed();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if !is_attended && speed == 1.0 {
            ui.set_opacity(0.0);
        }
        sign_button(ui, "↺", Shortcut::Restart, actions);
        menu(ui, &format!("{speed}×"), |ui| speeds(ui, state, actions));
    });
}

fn clock_between_steps(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        step_button(ui, state, "◂", Shortcut::StepBack, actions);
        clock(ui, state);
        step_button(ui, state, "▸", Shortcut::StepOn, actions);
    });
}

/// It is there only while the run is paused. Its room is kept, so that pausing moves nothing.
fn step_button(ui: &mut Ui, state: &State, sign: &str, shortcut: Shortcut, actions: &mut Vec<Action>) {
    if state.playback.is_paused() {
        sign_button(ui, sign, shortcut, actions);
    } else {
        ui.allocate_space(SIGN_BUTTON_SIZE);
    }
}

fn play_button(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let sign = RichText::new(if state.playback.is_paused() { "▶" } else { "❚❚" });
    let play =
        egui::Button::new(sign.color(colour(ui, ColourRole::CARD))).fill(colour(ui, ColourRole::ACCENT));
    let response = ui.add_sized(vec2(44.0, 34.0), play);
    bind_to_shortcut(ui, response, Shortcut::Pause, actions);
}

fn sign_button(ui: &mut Ui, sign: &str, shortcut: Shortcut, actions: &mut Vec<Action>) {
    let response = ui.add_sized(SIGN_BUTTON_SIZE, egui::Button::new(RichText::new(sign).size(17.0)));
    bind_to_shortcut(ui, response, shortcut, actions);
}

fn speeds(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    for (index, speed) in SPEEDS.iter().enumerate() {
        let is_chosen = index == state.playback.speed_index();
        if lit_button(ui, format_args!("speed {speed}"), format!("{speed}×"), is_chosen).clicked() {
            actions.push(Action::SetSpeed(index));
        }
    }
}

/// A wedge above it marks a change, and a dot below it the mouse.
fn timeline(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let end = state.frame.end;
    let fraction = if end == 0 { 1.0 } else { state.world().step as f64 / end as f64 };
    let response = slider(ui, "timeline", ui.available_width() - 6.0, fraction, ColourRole::ACCENT);
    let rail = response.rail;

    for fraction in &state.frame.marks.changes {
        let tip = rail.left_top() + vec2(fraction * rail.width(), -7.0);
        let wedge = vec![tip, tip + vec2(-4.0, -8.0), tip + vec2(4.0, -8.0)];
        ui.painter().add(egui::Shape::convex_polygon(
            wedge,
            colour(ui, ColourRole::MUTED),
            egui::Stroke::NONE,
        ));
    }
    let dot_colour = colour(ui, ColourRole::MUTED.faded(0.6));
    for fraction in &state.frame.marks.pointer {
        ui.painter().circle_filled(rail.left_bottom() + vec2(fraction * rail.width(), 9.0), 1.3, dot_colour);
    }
    if let Some(fraction) = response.dragged_to {
        actions.push(Action::Seek((fraction * end as f64).round() as u64));
    }
}
