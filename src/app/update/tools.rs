//! Each tool turns clicks and drags on the stage into changes.

use glam::Vec2;

use super::area_tools;
use super::edit::{change, select, set};
use super::run::catch_up;
use super::services::Services;
use super::terrain_tools::{keep_painting, keep_raising_hills, raise_hill};
use crate::app::action::StagePointer;
use crate::app::state::State;
use crate::app::state::picking::{hills_of, pick_at, points_of, velocity_scale};
use crate::app::state::tools::{Area, Drag, Pick, Tool};
use crate::math::vector::{limit, nearest_on_segment, segments};
use crate::params::ParamType;
use crate::picture::primitives::camera::Projection;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::data::Scene;
use crate::scene::target::Motion;

/// A rock that is dragged smaller could not be seen or picked up again.
const MIN_ROCK_RADIUS: f32 = 3.0;
const MAX_ROCK_RADIUS: f32 = 100_000.0;

pub fn use_tool(state: &mut State, services: &mut Services, tool: Tool, pointer: &StagePointer) {
    // These have no size until they are dragged.
    let click = if matches!(tool, Tool::Wall | Tool::Spawn | Tool::Exit | Tool::Zone | Tool::Source) {
        None
    } else {
        pointer.click
    };
    if let Some(point) = click.or(pointer.drag_start) {
        catch_up(state, services);
        let drag = press(state, services, tool, state.unit().round_point(point.world), pointer.projection);
        state.tools.set_drag(drag);
    }
    let Some(to) = pointer.drag else {
        state.tools.set_drag(None);
        return;
    };
    let Some(drag) = state.tools.drag() else { return };
    let to = state.unit().round_point(to.world);
    match drag {
        Drag::Moving(pick) => move_to(state, services, pick, to, pointer.projection),
        Drag::Painting { last_dab } => keep_painting(state, services, last_dab, to),
        Drag::RaisingHills { last_hill } => keep_raising_hills(state, services, last_hill, to),
        Drag::Measuring { from } => state.tools.set_ruler(Some([from, to])),
        Drag::TargetMarker | Drag::Panning => state.tools.set_drag(None),
    }
}

/// Does what a press does, and gives what a drag would then do.
fn press(
    state: &mut State,
    services: &mut Services,
    tool: Tool,
    at: Vec2,
    projection: Projection,
) -> Option<Drag> {
    let scene = state.scene().clone();
    let pick = match tool {
        Tool::Move => {
            let pick = pick_at(state, at, projection)?;
            if let Pick::Vehicle { id, .. } = pick {
                select(state, id);
            }
            unless_from_a_source(pick, state)?
        }
        Tool::Vehicle => {
            let group = state.group();
            let id = scene.first_id(group) + scene.groups[group].vehicles.len();
            change(state, services, Change::AddVehicle { group, position: scene.bounds().confine(at, 0.0) });
            select(state, id);
            Pick::VelocityTip { id }
        }
        Tool::Rock => {
            let index = scene.obstacles.len();
            change(state, services, Change::add(Part::Obstacle(index), [("position", at.to_value())]));
            Pick::RockRim { index }
        }
        Tool::Wall => {
            let part = Part::Wall(scene.walls.len());
            change(state, services, Change::add(part, [("points", vec![at, at].to_value())]));
            Pick::Point { part, index: 1 }
        }
        Tool::Path => add_path_point(state, services, at),
        Tool::Flow => return Some(Drag::Painting { last_dab: at }),
        Tool::Hill => {
            raise_hill(state, services, at);
            return Some(Drag::RaisingHills { last_hill: at });
        }
        Tool::Spawn => Pick::AreaCorner { area: Area::Spawn(state.group()), opposite: at },
        Tool::Exit => Pick::AreaCorner { area: Area::Exit(state.group()), opposite: at },
        Tool::Zone => Pick::AreaCorner { area: area_tools::add_zone(state, services, at), opposite: at },
        Tool::Source => Pick::AreaCorner { area: area_tools::add_source(state, services, at), opposite: at },
        Tool::Erase => {
            let pick = unless_from_a_source(pick_at(state, at, projection)?, state)?;
            let erasing = change_that_erases(state, pick)?;
            change(state, services, erasing);
            return None;
        }
        Tool::Ruler => {
            state.tools.set_ruler(None);
            return Some(Drag::Measuring { from: at });
        }
    };
    Some(Drag::Moving(pick))
}

/// Nothing for a vehicle from a source, since the tools change only the scene.
fn unless_from_a_source(pick: Pick, state: &mut State) -> Option<Pick> {
    if let Pick::Vehicle { id, .. } | Pick::VelocityTip { id } = pick
        && state.scene().find(id).is_none()
    {
        state
            .notices
            .notify("That one came from a source, and is no part of the scene. R starts again without it.");
        return None;
    }
    Some(pick)
}

fn move_to(state: &mut State, services: &mut Services, pick: Pick, to: Vec2, projection: Projection) {
    let scene = state.scene().clone();
    match pick {
        Pick::Vehicle { id, velocity } => place_vehicle(state, services, id, to, velocity),
        Pick::VelocityTip { id } => aim_vehicle(state, services, id, to, projection),
        // A still target is part of the scene being built, and is saved with it.
        Pick::Target if scene.target.motion == Motion::Still => {
            // The file's position is in the world as written, before it grew to give everyone room.
            let position = to * scene.world.size / scene.bounds().size;
            set(state, services, Part::Target, "position", position.to_value());
            if state.world().target.held {
                drag_target(state, services, to);
            }
        }
        Pick::Target => drag_target(state, services, to),
        Pick::Rock { index, offset } => {
            set(state, services, Part::Obstacle(index), "position", (to + offset).to_value())
        }
        Pick::RockRim { index } => {
            let Some(rock) = scene.obstacles.get(index) else { return };
            let unit = state.unit();
            let radius = unit
                .round(rock.position.distance(to))
                .clamp(unit.least_length(MIN_ROCK_RADIUS), MAX_ROCK_RADIUS);
            set(state, services, Part::Obstacle(index), "radius", radius.to_value());
        }
        Pick::Point { part, index } => {
            let mut points = points_of(&scene, part).to_vec();
            let Some(point) = points.get_mut(index) else { return };
            *point = to;
            set(state, services, part, "points", points.to_value());
        }
        Pick::Hill { field, index } => {
            let mut hills = hills_of(state, field);
            let Some([x, y, _radius]) = hills.get_mut(index) else { return };
            *x = to.x;
            *y = to.y;
            set(state, services, Part::Field(field), "hills", hills.to_value());
        }
        Pick::AreaCorner { area, opposite } => area_tools::resize(state, services, area, [opposite, to]),
        Pick::Area { area, offset } => area_tools::centre_on(state, services, area, to + offset),
        // A wall is moved by its corners.
        Pick::Wall { .. } | Pick::Tile { .. } => {}
    }
}

pub fn drag_target(state: &mut State, services: &mut Services, to: Vec2) {
    if to != state.world().target.body.position {
        state.target.note_dragged_to(to);
        change(state, services, Change::DragTarget(to));
    }
}

fn place_vehicle(state: &mut State, services: &mut Services, id: usize, position: Vec2, velocity: Vec2) {
    let Some((group, place)) = state.scene().find(id) else { return };
    let Some(body) = state.world().body(id) else { return };
    if position != body.position || velocity != body.velocity {
        let position = state.scene().bounds().confine(position, 0.0);
        change(state, services, Change::PlaceVehicle { group, place, position, velocity });
    }
}

/// Gives it the velocity whose arrow ends at `tip`.
fn aim_vehicle(state: &mut State, services: &mut Services, id: usize, tip: Vec2, projection: Projection) {
    // A vehicle that has just been added is not in the frame yet, and the id would be another's.
    if !services.engine.is_caught_up() {
        return;
    }
    let Some((group, _)) = state.scene().find(id) else { return };
    let Some(position) = state.world().body(id).map(|body| body.position) else { return };
    let velocity = (tip - position) / velocity_scale(state, projection);
    let velocity = state.unit().round_point(limit(velocity, state.scene().groups[group].max_speed));
    place_vehicle(state, services, id, position, velocity);
}

fn change_that_erases(state: &State, pick: Pick) -> Option<Change> {
    Some(match pick {
        Pick::Vehicle { id, .. } => {
            let (group, place) = state.scene().find(id)?;
            Change::RemoveVehicle { group, place }
        }
        Pick::Rock { index, .. } | Pick::RockRim { index } => Change::Remove(Part::Obstacle(index)),
        Pick::Wall { index } => Change::Remove(Part::Wall(index)),
        Pick::Point { part, index } => {
            let mut points = points_of(state.scene(), part).to_vec();
            points.remove(index);
            let fewest = if matches!(part, Part::Wall(_)) { 2 } else { 1 };
            if points.len() < fewest { Change::Remove(part) } else { Change::set(part, "points", &points) }
        }
        Pick::Hill { field, index } => {
            let mut hills = hills_of(state, field);
            hills.remove(index);
            Change::set(Part::Field(field), "hills", &hills)
        }
        Pick::Tile { cell } => Change::set(Part::Map, "tiles", &state.scene().map.tiles.without(cell)),
        Pick::Area { area, .. } | Pick::AreaCorner { area, .. } => area_tools::change_that_erases(area),
        Pick::VelocityTip { .. } | Pick::Target => return None,
    })
}

/// Into the nearest leg if the click is on the path, and otherwise at its end.
fn add_path_point(state: &mut State, services: &mut Services, at: Vec2) -> Pick {
    let scene = state.scene().clone();
    let Some(leg) = nearest_leg(&scene, at) else {
        change(state, services, Change::add(Part::Path(0), [("points", vec![at].to_value())]));
        return Pick::Point { part: Part::Path(0), index: 0 };
    };
    let path = &scene.paths[leg.path];
    let index = if path.closed || leg.distance <= path.radius { leg.index + 1 } else { path.points.len() };
    let mut points = path.points.clone();
    points.insert(index, at);
    let part = Part::Path(leg.path);
    set(state, services, part, "points", points.to_value());
    Pick::Point { part, index }
}

struct Leg {
    path: usize,
    index: usize,
    distance: f32,
}

fn nearest_leg(scene: &Scene, at: Vec2) -> Option<Leg> {
    let mut nearest: Option<Leg> = None;
    for (path_index, path) in scene.paths.iter().enumerate() {
        for (index, (start, end)) in segments(&path.points, path.closed).enumerate() {
            let distance = nearest_on_segment(at, start, end).distance(at);
            if nearest.as_ref().is_none_or(|leg| distance < leg.distance) {
                nearest = Some(Leg { path: path_index, index, distance });
            }
        }
    }
    nearest
}
