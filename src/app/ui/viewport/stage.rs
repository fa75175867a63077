//! Paints the stage: the picture of the world, with the class's guesses and the tools' marks over it.

use egui::{Align, Context, FontId, Rect, Sense, Ui};

use crate::app::state::State;
use crate::app::state::lesson::{LessonPlayer, Phase};
use crate::app::state::picking::{areas_on_show, handles};
use crate::app::state::tools::{Area, Tool};
use crate::app::ui::style::colour;
use crate::app::ui::widgets::painter::{paint, to_rect, to_region};
use crate::app::ui::widgets::{fitted, rects};
use crate::math::rect::Region;
use crate::picture::continuity::Continuity;
use crate::picture::primitives::camera::Projection;
use crate::picture::primitives::canvas::Canvas;
use crate::picture::primitives::shape::Picture;
use crate::picture::primitives::theme::ColourRole;
use crate::picture::request::Request;
use crate::teaching::lesson::Ask;

/// More would only be a smear.
const MAX_HANDLES: usize = 2000;
/// In seconds. No time at all would mean a pause, and after a stall the labels should not leap.
const SHORTEST_FRAME: f32 = 0.001;
const LONGEST_FRAME: f32 = 0.1;
/// A guessed arrow was about one moment, and is drawn for only this many seconds after it.
const ARROW_GUESS_SECONDS: f64 = 0.1;
const WAITING_TEXT_SIZE: f32 = 24.0;

/// Where the stage and its parts came to lie.
#[derive(Clone, Copy)]
pub struct StageRects {
    pub whole: Rect,
    /// B's, in a comparison.
    pub world: Rect,
    pub status_line: Option<Rect>,
}

/// Takes whatever room the panels have left.
pub fn show(ctx: &Context, state: &State) -> StageRects {
    let panel = egui::CentralPanel::default().frame(egui::Frame::NONE).show(ctx, |ui| {
        let (_, rect) = ui.allocate_space(ui.available_size().max(egui::Vec2::splat(1.0)));
        let response = ui.interact(rect, stage_id(), Sense::click_and_drag());
        let is_aiming =
            state.tools.tool().is_some() || state.presenting().is_some_and(LessonPlayer::takes_guesses);
        if is_aiming {
            response.on_hover_and_drag_cursor(egui::CursorIcon::Crosshair);
        }

        let request = state.picture_request();
        let layout = request.layout(to_region(rect));
        let mut picture = compose_calmly(ctx, state, &request, to_region(rect));
        let (projection, _) = continuity(ctx).projections(&request, to_region(rect));
        let mut marks = Canvas::new(projection.frame);
        draw_guesses(&mut marks, state, projection);
        draw_tool_marks(&mut marks, state, projection);
        picture.append(&mut marks.shapes);
        if state.is_waiting_for_scene() {
            draw_bare_stage(ui, rect);
        } else {
            paint(picture, &ui.painter_at(rect));
        }

        rects::name(ui, "stage", rect);
        rects::note_stage_projection(ui, projection);
        StageRects {
            whole: rect,
            world: to_rect(projection.frame),
            status_line: layout.status_line().map(to_rect),
        }
    });
    panel.inner
}

pub fn stage_id() -> egui::Id {
    egui::Id::new("stage")
}

/// Where the labels and the view stood in the last frame. It is no more the app's state than a scroll
/// bar's position is.
pub fn continuity(ctx: &Context) -> Continuity {
    ctx.data(|data| data.get_temp(stage_id())).unwrap_or_default()
}

fn compose_calmly(ctx: &Context, state: &State, request: &Request, frame: Region) -> Picture {
    let mut continuity = continuity(ctx);
    // The real time, so that on a slow machine the labels keep up with what they name.
    let elapsed = ctx.input(|input| input.unstable_dt).clamp(SHORTEST_FRAME, LONGEST_FRAME);
    let seconds = if state.playback.is_paused() { 0.0 } else { elapsed };
    let picture = request.compose_next(frame, &mut continuity, seconds);
    ctx.data_mut(|data| data.insert_temp(stage_id(), continuity));
    picture
}

fn draw_bare_stage(ui: &Ui, rect: Rect) {
    ui.painter().rect_filled(rect, 0.0, colour(ui, ColourRole::CARD));
    let font = FontId::proportional(WAITING_TEXT_SIZE);
    fitted::write(ui, rect, Align::Center, "Getting the scene ready…", font, ColourRole::MUTED);
}

fn draw_guesses(canvas: &mut Canvas, state: &State, projection: Projection) {
    let Some(lesson) = state.presenting() else { return };
    let Some(selected) = &state.frame.main.selected else { return };
    let page = lesson.page();
    let are_arrows = page.ask == Ask::Arrow;
    if are_arrows && state.world().time > f64::from(page.start_at) + ARROW_GUESS_SECONDS {
        return;
    }
    let tail = are_arrows.then(|| projection.to_picture(selected.body.position));
    for (index, &guess) in lesson.guesses().iter().enumerate() {
        canvas.guess(index + 1, tail, projection.to_picture(guess));
    }
    if let Some(truth) = lesson.truth()
        && page.ask == Ask::Spot
        && lesson.phase() == Phase::Answered
    {
        canvas.truth(projection.to_picture(truth));
    }
}

fn draw_tool_marks(canvas: &mut Canvas, state: &State, projection: Projection) {
    if state.tools.is_editing() {
        for (area, region) in areas_on_show(state) {
            // The others are always on show, with their names.
            canvas.area(projection.region(region), if matches!(area, Area::Spawn(_)) { "start" } else { "" });
        }
        if let Some(pointer) = state.tools.pointer() {
            canvas.coordinates(projection.to_picture(pointer), pointer, projection.frame);
        }
    }
    if matches!(state.tools.tool(), Some(Tool::Move | Tool::Path | Tool::Erase)) {
        for handle in handles(state, projection).take(MAX_HANDLES) {
            canvas.handle(projection.to_picture(handle.position));
        }
    }
    if let Some([from, to]) = state.tools.ruler() {
        canvas.ruler(projection.to_picture(from), projection.to_picture(to), from.distance(to), state.unit());
    }
}
