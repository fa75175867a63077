//! What the pointer does on the stage: zoom, select, guess, pan, and lead the target.

use glam::Vec2;

use super::services::Services;
use super::{edit, tools};
use crate::app::action::StagePointer;
use crate::app::engine::protocol::Command;
use crate::app::state::State;
use crate::app::state::lesson::LessonPlayer;
use crate::app::state::picking::{VEHICLE_REACH, vehicle_at};
use crate::app::state::target::{Lead, StagePoint, TargetControl, TargetMode};
use crate::app::state::tools::Drag;
use crate::model::body::Body;
use crate::picture::primitives::camera::Projection;
use crate::scene::change::checked_start;
use crate::scene::target::OnLeave;
use crate::sim::target::Pointer;

/// Scrolling this many points zooms by a factor of e, which is also the most in one frame.
const SCROLL_TO_ZOOM: f32 = 200.0;
/// In points.
const ON_A_VEHICLE: f32 = 9.0;

pub fn use_pointer(state: &mut State, services: &mut Services, pointer: &StagePointer) {
    if state.is_waiting_for_scene() {
        return;
    }
    if let Some(hover) = pointer.hover
        && pointer.scroll != 0.0
    {
        let factor = (pointer.scroll / SCROLL_TO_ZOOM).clamp(-1.0, 1.0).exp();
        state.camera.zoom_by(factor, hover.screen, &pointer.projection);
    }
    if let Some(hover) = pointer.hover
        && let Some(pinch) = pointer.pinch
    {
        state.camera.pinch(pinch.spread, pinch.movement, hover.screen, &pointer.projection);
    }

    let unit = state.unit();
    state.tools.set_pointer(pointer.drag.or(pointer.hover).map(|point| unit.round_point(point.world)));
    if let Some(tool) = state.tools.tool() {
        tools::use_tool(state, services, tool, pointer);
    } else if state.presenting().is_some_and(LessonPlayer::takes_guesses) {
        guess(state, pointer);
    } else {
        select_or_drag(state, services, pointer);
    }
    lead_target(state, services, pointer);
}

fn guess(state: &mut State, pointer: &StagePointer) {
    if let Some(lesson) = &mut state.lesson
        && let Some(point) = pointer.click.or(pointer.drag_end)
    {
        lesson.add_guess(point.world);
    }
}

fn select_or_drag(state: &mut State, services: &mut Services, pointer: &StagePointer) {
    let projection = pointer.projection;
    if let Some(click) = pointer.click {
        select_or_add(state, services, pointer, click);
    }
    // A finger cannot lead by hovering, so it leads by dragging, and two fingers pan.
    let drag_leads = pointer.is_finger && may_lead_now(state);
    if let Some(start) = pointer.drag_start
        && !drag_leads
    {
        state.tools.set_drag(drag_from(state, start, projection));
    }
    match (state.tools.drag(), pointer.drag) {
        (Some(Drag::TargetMarker), Some(to)) => tools::drag_target(state, services, to.world),
        (Some(Drag::Panning), Some(_)) => state.camera.pan(pointer.drag_movement, &projection),
        _ => state.tools.set_drag(None),
    }
}

/// Where a click adds vehicles, only one right on a vehicle selects it, or a crowd would leave nowhere to add.
fn select_or_add(state: &mut State, services: &mut Services, pointer: &StagePointer, click: StagePoint) {
    let world = &state.snapshot_of(pointer.side).world;
    let adds = world.scene.task.is_none() && world.scene.sources.iter().any(|source| source.per_click > 0);
    let is_hit = |body: &Body| body.position.distance(click.world) * pointer.projection.scale <= ON_A_VEHICLE;
    let nearest = vehicle_at(world, click.world, pointer.projection);
    if let Some(vehicle) = nearest.filter(|&id| !adds || world.body(id).is_some_and(is_hit)) {
        edit::select(state, vehicle);
        state.panels.inspect_side(pointer.side);
    } else if adds && state.frame.is_replaying() {
        state.notices.notify("This is a replay. Go live (L) to add vehicles.");
    } else if adds && checked_start(click.world, Vec2::ZERO).is_ok() {
        services.engine.send(Command::Click(click.world));
    }
}

fn drag_from(state: &State, start: StagePoint, projection: Projection) -> Option<Drag> {
    let world = state.world();
    let has_marker = world.target.held || world.scene.uses_target();
    let is_on_marker =
        projection.to_picture(world.target.body.position).distance(start.screen) <= VEHICLE_REACH;
    // A target that follows the mouse is always under it.
    let is_free = state.playback.is_paused() || state.target.mode() != TargetMode::Mouse;
    if has_marker && is_on_marker && is_free && state.scene().task.is_none() {
        Some(Drag::TargetMarker)
    } else if state.camera.zoom != 1.0 {
        Some(Drag::Panning)
    } else {
        None
    }
}

fn may_lead_now(state: &State) -> bool {
    let is_live = !state.playback.is_paused() && !state.frame.is_replaying();
    is_live && matches!(state.lead(), Lead::Ready | Lead::Leading)
}

/// A drag leads. So does a tap, where the target stays after it, unless the tap selects a vehicle.
fn where_a_finger_leads(state: &State, pointer: &StagePointer) -> Option<StagePoint> {
    let is_tap_on_nothing = pointer.click.is_some_and(|tap| {
        vehicle_at(&state.snapshot_of(pointer.side).world, tap.world, pointer.projection).is_none()
    });
    let target_stays = state.scene().target.on_leave != OnLeave::Auto;
    pointer.hover.filter(|_| pointer.drag.is_some() || (is_tap_on_nothing && target_stays))
}

fn lead_target(state: &mut State, services: &mut Services, pointer: &StagePointer) {
    let target = &state.frame.main.world.target;
    let is_hand_busy = state.tools.tool().is_some() || state.tools.drag().is_some();
    if state.playback.is_paused() || state.frame.is_replaying() || is_hand_busy {
        state.target.freeze(target);
        return;
    }
    // Another move would begin the field again, and no step would ever be taken.
    let waits_for_its_field = state.frame.is_waiting_for_field && state.lead() == Lead::Leading;
    if !services.engine.is_caught_up() || waits_for_its_field {
        return;
    }
    if !state.heeds_mouse() {
        // The mouse may have had the target when the scene became a task.
        if state.scene().task.is_some() && target.held {
            services.engine.send(Command::Point(Pointer::Release));
            state.target = TargetControl::new(false);
        }
        return;
    }
    let on_leave = state.scene().target.on_leave;
    let hover = if pointer.is_finger { where_a_finger_leads(state, pointer) } else { pointer.hover };
    if pointer.is_finger
        && let Some(finger) = hover
    {
        state.target.note_finger(finger);
    }
    let movement = state.target.follow(hover, target, on_leave, state.now);
    if let Some(movement) = movement {
        services.engine.send(Command::Point(movement));
    }
}
