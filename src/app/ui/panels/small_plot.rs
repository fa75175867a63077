//! The figure at the end of the bottom bar, and its last few seconds as a small curve when pointed at.

use egui::{Align, FontId, Rect, Sense, Stroke, Ui, vec2};

use super::readings::{self, Reading, readings};
use crate::app::action::{Action, Shortcut};
use crate::app::state::State;
use crate::app::ui::style::{BOLD, SMALL_SIZE, colour};
use crate::app::ui::widgets::buttons::bind_to_shortcut;
use crate::app::ui::widgets::fitted;
use crate::picture::primitives::axis::Axis;
use crate::picture::primitives::theme::ColourRole;

/// In points.
const HEIGHT: f32 = 44.0;
const TITLE_HEIGHT: f32 = 16.0;
const FIGURE_SIZE: f32 = 26.0;
const PAIRED_FIGURE_SIZE: f32 = 21.0;
/// Each figure keeps this much, so that nothing moves as its digits come and go.
const FIGURE_WIDTH: f32 = 132.0;
const PAIRED_FIGURE_WIDTH: f32 = 98.0;
/// A narrower curve is left out.
const NARROWEST_CURVE: f32 = 50.0;
/// The curve spans at least this many seconds, so that a young run does not race across it.
const SHORTEST_SPAN: f64 = 5.0;

pub fn show(ui: &mut Ui, state: &State, width: f32, actions: &mut Vec<Action>) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    if state.is_holding_back() {
        return;
    }
    let readings = readings(state);
    let is_pair = readings.len() > 1;
    let title = if is_pair { readings::title_and_unit(state) } else { readings::title(state) };
    let title_font = FontId::proportional(SMALL_SIZE + 1.0);
    let is_short = fitted::width_of(ui, &title, &title_font) + FIGURE_WIDTH <= width;
    let is_one_line = is_short && !is_pair && !response.hovered();
    let (title_room, figures_room) = if is_one_line {
        rect.split_left_right_at_x(rect.max.x - FIGURE_WIDTH)
    } else {
        rect.split_top_bottom_at_y(rect.min.y + TITLE_HEIGHT)
    };
    fitted::write(ui, title_room, Align::Min, &title, title_font, ColourRole::MUTED);

    let figure_width = if is_pair { PAIRED_FIGURE_WIDTH.min(width / 2.0) } else { FIGURE_WIDTH };
    let mut left_over = figures_room;
    for reading in readings.iter().rev() {
        let (rest, room) = left_over.split_left_right_at_x(left_over.max.x - figure_width);
        left_over = rest;
        if is_pair {
            let text = format!("{}: {}", reading.short_name, reading.figure(""));
            let font = FontId::new(PAIRED_FIGURE_SIZE, BOLD.clone());
            fitted::write(ui, room.with_min_x(room.min.x + 6.0), Align::Min, &text, font, reading.role);
        } else {
            let font = FontId::new(FIGURE_SIZE, BOLD.clone());
            fitted::write(
                ui,
                room,
                Align::Max,
                &reading.figure(state.view.plot.unit(state.unit())),
                font,
                ColourRole::TEXT,
            );
        }
    }
    if response.hovered() && left_over.width() >= NARROWEST_CURVE {
        curves(ui, left_over.shrink2(vec2(2.0, 4.0)), &readings);
    }
    bind_to_shortcut(ui, response.on_hover_cursor(egui::CursorIcon::PointingHand), Shortcut::Plot, actions);
}

fn curves(ui: &Ui, area: Rect, readings: &[Reading]) {
    let samples = || readings.iter().flat_map(|reading| reading.curve);
    let values = Axis::holding(samples().map(|&[_, value]| value), 1.0);
    let first_time = samples().map(|&[time, _]| time).fold(f64::MAX, f64::min);
    let last_time = samples().map(|&[time, _]| time).fold(0.0, f64::max);
    let span = (last_time - first_time).max(SHORTEST_SPAN);
    let place = |&[time, value]: &[f64; 2]| {
        area.lerp_inside(vec2(((time - first_time) / span) as f32, 1.0 - values.fraction(value)))
    };

    ui.painter().hline(area.x_range(), place(&[first_time, 0.0]).y, (1.0, colour(ui, ColourRole::RULE)));
    for reading in readings {
        ui.painter()
            .line(reading.curve.iter().map(place).collect(), Stroke::new(2.0, colour(ui, reading.role)));
    }
}
