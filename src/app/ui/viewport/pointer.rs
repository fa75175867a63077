//! Reads what the pointer is doing on the stage.

use egui::{Context, Event, PointerButton, Pos2};
use glam::Vec2;

use super::stage::{continuity, stage_id};
use crate::app::action::{Pinch, StagePointer};
use crate::app::state::State;
use crate::app::state::panels::Side;
use crate::app::state::target::StagePoint;
use crate::app::ui::widgets::painter::{to_point, to_region};
use crate::params::COORDINATE;
use crate::picture::request::Request;

/// It goes by where the stage was in the last frame, so that the world can answer in this one.
pub fn read_pointer(ctx: &Context, state: &State) -> Option<StagePointer> {
    let response = ctx.read_response(stage_id())?;
    let pointer = ctx.input(|input| input.pointer.clone());
    let latest = pointer.latest_pos();

    let (main, beside) = continuity(ctx).projections(&state.picture_request(), to_region(response.rect));
    let (projection, side) = match (beside, latest) {
        (Some(beside), Some(latest)) if beside.frame.contains(to_point(latest)) => (beside, Side::A),
        _ => (main, Side::B),
    };
    let farthest = Vec2::splat(*COORDINATE.end() as f32);
    let on_stage = |pos: Pos2| {
        let screen = to_point(pos);
        StagePoint { screen, world: projection.to_world(screen).clamp(-farthest, farthest) }
    };
    let only_if = |is_so: bool, pos: Option<Pos2>| if is_so { pos.map(on_stage) } else { None };

    // A slider's drag that strays over the stage is not on it.
    let is_held_elsewhere = pointer.any_down() && !response.is_pointer_button_down_on();
    let hover = latest.filter(|_| response.contains_pointer() && !is_held_elsewhere).map(to_point);
    // The view slides after a vehicle at its edge. If the target slid along, the two would never stop.
    let unslid = Request { keeps_in_sight: false, ..state.picture_request() };
    let hover_point = |screen: Vec2| {
        let (main, beside) = continuity(ctx).projections(&unslid, to_region(response.rect));
        let projection = beside.filter(|beside| beside.frame.contains(screen)).unwrap_or(main);
        StagePoint { screen, world: projection.to_world(screen).clamp(-farthest, farthest) }
    };
    Some(StagePointer {
        projection,
        side,
        hover: hover.filter(|&screen| projection.frame.contains(screen)).map(hover_point),
        scroll: ctx.input(|input| input.raw_scroll_delta.y),
        is_finger: ctx.input(|input| input.events.iter().any(|event| matches!(event, Event::Touch { .. }))),
        pinch: ctx.input(|input| read_pinch(&input.events)),
        click: only_if(response.clicked(), response.interact_pointer_pos()),
        drag_start: only_if(
            response.drag_started_by(PointerButton::Primary),
            pointer.press_origin().or(latest),
        ),
        drag: only_if(response.dragged_by(PointerButton::Primary), latest),
        drag_movement: Vec2::new(response.drag_delta().x, response.drag_delta().y),
        drag_end: only_if(response.drag_stopped(), latest),
    })
}

/// The platform gives the movement of the fingers' middle as that of a mouse without a pointer.
fn read_pinch(events: &[Event]) -> Option<Pinch> {
    let mut pinch = None;
    for event in events {
        let still = Pinch { spread: 1.0, movement: Vec2::ZERO };
        match *event {
            Event::Zoom(spread) => pinch.get_or_insert(still).spread *= spread,
            Event::MouseMoved(by) => pinch.get_or_insert(still).movement += Vec2::new(by.x, by.y),
            _ => {}
        }
    }
    pinch
}
