//! A bare slider, which knows only how far along its knob is.

use egui::{Rect, Sense, Stroke, Ui, vec2};

use super::rects;
use crate::app::ui::style::{BODY_SIZE, colour};
use crate::picture::primitives::theme::ColourRole;

pub const ROW_HEIGHT: f32 = 20.0;
const SHORTEST: f32 = 30.0;
/// This many points at each end of the rail count as the end, so that it is easy to hit.
const END_MARGIN: f32 = 1.5;

pub struct SliderResponse {
    pub rail: Rect,
    /// From 0 to 1, while the pointer holds it.
    pub dragged_to: Option<f64>,
}

pub fn slider(ui: &mut Ui, name: &str, width: f32, fraction: f64, role: ColourRole) -> SliderResponse {
    // It grows with the text, as on a slide.
    let scale = ui.style().text_styles[&egui::TextStyle::Body].size / BODY_SIZE;
    let (rect, response) =
        ui.allocate_exact_size(vec2(width.max(SHORTEST), ROW_HEIGHT * scale), Sense::click_and_drag());
    let rail = rect.shrink2(vec2(9.0, 7.5) * scale);
    rects::name(ui, name, rail);

    let dragged_to = response.interact_pointer_pos().map(|pointer| {
        let along = (pointer.x - rail.min.x - END_MARGIN) / (rail.width() - 2.0 * END_MARGIN);
        f64::from(along).clamp(0.0, 1.0)
    });
    let knob = rail.left_center() + vec2(dragged_to.unwrap_or(fraction) as f32 * rail.width(), 0.0);
    let painter = ui.painter();
    painter.rect_filled(rail, 3.0, colour(ui, ColourRole::RULE));
    painter.rect_filled(rail.with_max_x(knob.x), 3.0, colour(ui, role));
    painter.circle(
        knob,
        7.0 * scale,
        colour(ui, ColourRole::CARD),
        Stroke::new(2.2 * scale, colour(ui, role.legible())),
    );
    SliderResponse { rail, dragged_to }
}
