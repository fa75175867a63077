//! A bare slider, which knows only how far along its knob is.

use egui::style::ScrollAnimation;
use egui::{Event, Pos2, Rect, Response, Sense, Stroke, Ui, UiKind, vec2};

use super::rects;
use crate::app::ui::screen;
use crate::app::ui::style::{BODY_SIZE, colour};
use crate::picture::primitives::theme::ColourRole;

/// In points, at the usual size of text.
const HEIGHT: f32 = 20.0;
const RAIL_HEIGHT: f32 = 5.0;
const KNOB_RADIUS: f32 = 7.0;
const KNOB_RADIUS_FOR_FINGERS: f32 = 9.0;
const KNOB_OUTLINE: f32 = 2.2;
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
    let radius = scale * if screen::is_for_fingers(ui.ctx()) { KNOB_RADIUS_FOR_FINGERS } else { KNOB_RADIUS };
    let size = vec2(width.max(SHORTEST), (HEIGHT * scale).max(screen::row_height(ui.ctx())));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let rail_size = vec2(size.x - 2.0 * (radius + 2.0 * scale), RAIL_HEIGHT * scale);
    let rail = Rect::from_center_size(rect.center(), rail_size);
    rects::name(ui, name, rail);

    let dragged_to = held_at(ui, &response).map(|pointer| {
        let along = (pointer.x - rail.min.x - END_MARGIN) / (rail.width() - 2.0 * END_MARGIN);
        f64::from(along).clamp(0.0, 1.0)
    });
    let knob = rail.left_center() + vec2(dragged_to.unwrap_or(fraction) as f32 * rail.width(), 0.0);
    let painter = ui.painter();
    painter.rect_filled(rail, 3.0, colour(ui, ColourRole::RULE));
    painter.rect_filled(rail.with_max_x(knob.x), 3.0, colour(ui, role));
    painter.circle(
        knob,
        radius,
        colour(ui, ColourRole::CARD),
        Stroke::new(KNOB_OUTLINE * scale, colour(ui, role.legible())),
    );
    SliderResponse { rail, dragged_to }
}

/// A finger that lands on a slider in a list may mean to scroll. The way that it sets off tells which.
fn held_at(ui: &Ui, response: &Response) -> Option<Pos2> {
    let latest = response.interact_pointer_pos()?;
    // In a slow frame, the pointer may have moved on since it let go.
    let at = place_of_release(ui).unwrap_or(latest);
    if !screen::is_touch(ui.ctx()) || !ui.stack().contained_in(UiKind::ScrollArea) || response.clicked() {
        return Some(at);
    }
    if response.drag_started() {
        let way = at - ui.input(|input| input.pointer.press_origin()).unwrap_or(at);
        ui.data_mut(|data| data.insert_temp(response.id, way.y.abs() > way.x.abs()));
    }
    if !response.dragged() && !response.drag_stopped() {
        return None;
    }
    if ui.data(|data| data.get_temp(response.id)) == Some(true) {
        ui.scroll_with_delta_animation(vec2(0.0, response.drag_delta().y), ScrollAnimation::none());
        return None;
    }
    Some(at)
}

fn place_of_release(ui: &Ui) -> Option<Pos2> {
    let release = |event: &Event| match event {
        Event::PointerButton { pos, pressed: false, .. } => Some(*pos),
        _ => None,
    };
    ui.input(
        |input| if input.pointer.any_down() { None } else { input.events.iter().rev().find_map(release) },
    )
}
