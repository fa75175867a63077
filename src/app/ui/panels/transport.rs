//! The bottom bar: time, the timeline, and the ways into comparing and editing.

use egui::{Context, RichText, Ui, vec2};

use super::{side_panel, small_plot};
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::state::playback::SPEEDS;
use crate::app::ui::style::{BODY_SIZE, colour, panel_frame};
use crate::app::ui::widgets::buttons::{bind_to_shortcut, lit_button, shortcut_button};
use crate::app::ui::widgets::labels::{from_left, from_right};
use crate::app::ui::widgets::menu::menu;
use crate::app::ui::widgets::slider::slider;
use crate::picture::primitives::theme::ColourRole;

/// In points: all the rest of the bar, with the shortest timeline that can be dragged.
const BUTTONS_WIDTH: f32 = 560.0;

pub fn show(ctx: &Context, state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    let window_width = ctx.screen_rect().width();
    // It stands under the side panel, where the timeline can spare that much.
    let plot_width = (window_width - BUTTONS_WIDTH).clamp(0.0, side_panel::inner_width(ctx));
    egui::TopBottomPanel::bottom("transport").exact_height(54.0).frame(panel_frame(ctx, 12, 0)).show(
        ctx,
        |ui| {
            ui.spacing_mut().button_padding = vec2(9.0, 7.0);
            ui.horizontal_centered(|ui| {
                time_buttons(ui, state, &mut actions);
                speed_menu(ui, state, &mut actions);
                ui.label(RichText::new(format!("{:>6.2} s", state.world().time)).monospace().size(BODY_SIZE));
                from_right(ui, |ui| {
                    small_plot::show(ui, state, plot_width, &mut actions);
                    ui.add_space(8.0);
                    shortcut_button(ui, "Edit", Shortcut::Edit, state.tools.is_editing(), &mut actions);
                    shortcut_button(
                        ui,
                        "Compare",
                        Shortcut::Compare,
                        state.frame.is_comparing(),
                        &mut actions,
                    );
                    from_left(ui, |ui| timeline(ui, state, &mut actions));
                });
            });
        },
    );
    actions
}

fn time_buttons(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    sign_button(ui, "↺", Shortcut::Restart, actions);
    sign_button(ui, "◂", Shortcut::StepBack, actions);

    let sign = RichText::new(if state.playback.is_paused() { "▶" } else { "❚❚" });
    let play =
        egui::Button::new(sign.color(colour(ui, ColourRole::CARD))).fill(colour(ui, ColourRole::ACCENT));
    let response = ui.add_sized(vec2(44.0, 34.0), play);
    bind_to_shortcut(ui, response, Shortcut::Pause, actions);

    sign_button(ui, "▸", Shortcut::StepOn, actions);
}

fn sign_button(ui: &mut Ui, sign: &str, shortcut: Shortcut, actions: &mut Vec<Action>) {
    let response = ui.add_sized(vec2(36.0, 34.0), egui::Button::new(RichText::new(sign).size(17.0)));
    bind_to_shortcut(ui, response, shortcut, actions);
}

fn speed_menu(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    menu(ui, &format!("{}×", state.playback.speed()), |ui| {
        for (index, speed) in SPEEDS.iter().enumerate() {
            let is_chosen = index == state.playback.speed_index();
            if lit_button(ui, format_args!("speed {speed}"), format!("{speed}×"), is_chosen).clicked() {
                actions.push(Action::SetSpeed(index));
            }
        }
    });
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
