//! Finds what is under the pointer.

use glam::Vec2;

use super::tools::{Area, Pick, Tool};
use super::whole::State;
use crate::math::rect::Region;
use crate::math::vector::{nearest_on_segment, segments};
use crate::picture::primitives::camera::Projection;
use crate::scene::address::Part;
use crate::scene::data::Scene;
use crate::sim::world::World;

/// A click takes the nearest vehicle within this many points.
pub const VEHICLE_REACH: f32 = 24.0;
/// And a handle or a wall within this many.
const HANDLE_REACH: f32 = 12.0;
const TARGET_REACH: f32 = 18.0;

/// A small mark that can be dragged.
pub struct Handle {
    pub pick: Pick,
    pub position: Vec2,
}

/// Small things come before the large ones that they may lie on.
pub fn pick_at(state: &State, at: Vec2, projection: Projection) -> Option<Pick> {
    let scene = state.scene();
    let world = state.world();
    let is_within = |position: Vec2, points: f32| position.distance(at) <= points / projection.scale;

    if let Some(handle) = handles(state, projection).find(|handle| is_within(handle.position, HANDLE_REACH)) {
        return Some(handle.pick);
    }
    if let Some(id) = vehicle_at(world, at, projection) {
        return Some(Pick::Vehicle { id, velocity: world.body(id)?.velocity });
    }
    if state.tools.tool() == Some(Tool::Move) && is_within(world.target.body.position, TARGET_REACH) {
        return Some(Pick::Target);
    }
    if let Some(index) = scene.obstacles.iter().rposition(|rock| rock.contains(at)) {
        return Some(Pick::Rock { index, offset: scene.obstacles[index].position - at });
    }
    for (index, wall) in scene.walls.iter().enumerate() {
        if segments(&wall.points, wall.closed)
            .any(|(a, b)| is_within(nearest_on_segment(at, a, b), HANDLE_REACH))
        {
            return Some(Pick::Wall { index });
        }
    }
    let covers = |&[x, y, radius]: &[f32; 3]| Vec2::new(x, y).distance(at) <= radius;
    for field in 0..scene.fields.len() {
        if let Some(index) = hills_of(state, field).iter().rposition(covers) {
            return Some(Pick::Hill { field, index });
        }
    }
    if let Some(cell) = scene.map.solid_at(at) {
        return Some(Pick::Tile { cell });
    }
    // The smallest, which may lie within another.
    let under_pointer = areas_on_show(state).filter(|(_, region)| region.contains(at));
    let (area, region) =
        under_pointer.min_by(|(_, a), (_, b)| a.size().length().total_cmp(&b.size().length()))?;
    Some(Pick::Area { area, offset: region.centre() - at })
}

/// Those of the group in the panel, and every zone and source. A round one gives the square round it.
pub fn areas_on_show(state: &State) -> impl Iterator<Item = (Area, Region)> {
    let scene = state.scene();
    let zones = (0..scene.zones.len()).map(Area::Zone);
    let sources = (0..scene.sources.len()).map(Area::Source);
    let areas =
        [Area::Spawn(state.group()), Area::Exit(state.group())].into_iter().chain(zones).chain(sources);
    areas.filter_map(move |area| Some((area, area.shape_in(scene)?.region())))
}

/// The lasting id of the nearest one within reach.
pub fn vehicle_at(world: &World, at: Vec2, projection: Projection) -> Option<usize> {
    let distances = world.lasting_ids().zip(world.bodies().map(|body| body.position.distance(at)));
    let (id, distance) = distances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (distance <= VEHICLE_REACH / projection.scale).then_some(id)
}

pub fn handles(state: &State, projection: Projection) -> impl Iterator<Item = Handle> {
    let scene = state.scene();
    let walls = (0..scene.walls.len()).map(Part::Wall);
    let paths = (0..scene.paths.len()).map(Part::Path);
    let points = walls.chain(paths).flat_map(move |part| {
        let points = points_of(scene, part).iter().enumerate();
        points.map(move |(index, &position)| Handle { pick: Pick::Point { part, index }, position })
    });
    let round_rocks = scene.obstacles.iter().enumerate().filter(|(_, rock)| rock.points.is_empty());
    let rims = round_rocks.map(|(index, rock)| Handle {
        pick: Pick::RockRim { index },
        position: rock.position + Vec2::X * rock.radius,
    });
    let corners = areas_on_show(state).flat_map(move |(area, region)| {
        region.corners().map(|position| {
            let opposite = region.min + region.max - position;
            Handle { pick: Pick::AreaCorner { area, opposite }, position }
        })
    });
    velocity_tip(state, projection).into_iter().chain(points).chain(rims).chain(corners)
}

fn velocity_tip(state: &State, projection: Projection) -> Option<Handle> {
    if state.tools.tool() != Some(Tool::Move) {
        return None;
    }
    let selected = state.frame.main.selected.as_ref()?;
    let mut arrow = selected.body.velocity * velocity_scale(state, projection);
    // At rest the handle sits just ahead of the nose, where it can be told from the body.
    if arrow.length() * projection.scale < VEHICLE_REACH {
        arrow = selected.body.heading * VEHICLE_REACH / projection.scale;
    }
    Some(Handle {
        pick: Pick::VelocityTip { id: selected.lasting_id },
        position: selected.body.position + arrow,
    })
}

/// World pixels to a unit of velocity, as its arrow is drawn.
pub fn velocity_scale(state: &State, projection: Projection) -> f32 {
    state.picture_request().scales().velocity / projection.scale
}

/// Of a wall or a path. One that has just been undone has none.
pub fn points_of(scene: &Scene, part: Part) -> &[Vec2] {
    match part {
        Part::Wall(index) if index < scene.walls.len() => &scene.walls[index].points,
        Part::Path(index) if index < scene.paths.len() => &scene.paths[index].points,
        _ => &[],
    }
}

/// Each as `[x, y, radius]`. A field that lists none has made up its own, which only the world knows.
pub fn hills_of(state: &State, field: usize) -> Vec<[f32; 3]> {
    if let Some(settings) = state.scene().fields.get(field)
        && !settings.hills.is_empty()
    {
        return settings.hills.clone();
    }
    let Some(flow) = state.world().environment.flows.get(field) else { return Vec::new() };
    flow.hills.iter().map(|hill| [hill.centre.x, hill.centre.y, hill.radius].map(f32::round)).collect()
}
