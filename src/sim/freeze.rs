//! Freezes a world into the [`Perception`] that behaviours read.

use std::sync::{Arc, Weak};

use super::world::World;
use crate::behaviours::support::perception::{Perception, SensedGroup, SensedLink, SensedState, SensedZone};
use crate::model::body::Body;
use crate::model::environment::zone::Zone;
use crate::scene::combine::Combine;
use crate::scene::data::Scene;
use crate::scene::group::Group;
use crate::scene::link::Link;

/// A group that no flocking rule looks at is indexed for searches of this many body radii: near
/// enough for a queue or a catch.
const DEFAULT_SEARCH_RADII: f32 = 4.0;

/// What the spatial indexes were last made from, so that a state that has been sorted for its picture
/// is not sorted again for its step. Changing a scene or a body cuts these weak links.
#[derive(Clone, Default)]
pub struct Indexed {
    scene: Weak<Scene>,
    bodies: Vec<Weak<Vec<Body>>>,
}

impl Indexed {
    fn of(world: &World) -> Self {
        let bodies = world.groups.iter().map(|group| Arc::downgrade(&group.bodies)).collect();
        Self { scene: Arc::downgrade(&world.scene), bodies }
    }

    fn is_current(&self, world: &World) -> bool {
        let same_scene = Arc::as_ptr(&world.scene) == self.scene.as_ptr();
        let mut groups = world.groups.iter().zip(&self.bodies);
        same_scene && groups.all(|(group, bodies)| Arc::as_ptr(&group.bodies) == bodies.as_ptr())
    }
}

pub fn freeze(world: &World, perception: &mut Perception, indexed: &mut Indexed) {
    perception.environment = world.environment.clone();
    perception.target = world.target.body;
    perception.mouse_on = world.target.held;
    perception.step = world.step;
    perception.time = world.time as f32;
    perception.age = world.age();
    perception.dt = world.scene.dt();
    if !indexed.is_current(world) {
        describe_groups(world, perception);
        perception.zones = zones_for_scripts(world);
        index_groups(world, perception);
        *indexed = Indexed::of(world);
    }
}

fn describe_groups(world: &World, perception: &mut Perception) {
    let scene = &world.scene;
    perception.groups.resize_with(scene.groups.len(), SensedGroup::default);
    let mut first_id = 0;
    let mut first_own_id = 0;
    for ((sensed, group), state) in perception.groups.iter_mut().zip(&scene.groups).zip(&world.groups) {
        sensed.name.clone_from(&group.name);
        sensed.radius = group.largest_radius();
        sensed.max_speed = group.highest_speed();
        sensed.builds = Arc::clone(state.builds.each());
        sensed.chassis = group.chassis();
        sensed.controls = Arc::clone(&state.controls);
        sensed.links = links_for_scripts(group);
        sensed.by_priority = group.combine == Combine::Priority;
        sensed.states = (0..group.state_count()).map(|place| describe_state(group, place)).collect();
        sensed.minds = Arc::clone(&state.minds);
        sensed.roll = state.roll.clone();
        sensed.first_id = first_id;
        sensed.first_own_id = first_own_id;
        first_id += state.bodies.len() as u32;
        first_own_id += group.count;
    }
    perception.first_added_id = first_own_id;
}

fn describe_state(group: &Group, place: usize) -> SensedState {
    let state = group.states.get(place);
    SensedState {
        name: state.map_or_else(String::new, |state| state.name.clone()),
        can_catch: state.is_none_or(|state| state.can_catch),
        reciprocates: group
            .links_in(place)
            .any(|(_, link)| link.behaviour.corrects() && link.settings.weight > 0.0),
        destination: group.destination_in(place),
    }
}

/// None, where no script could ask.
fn zones_for_scripts(world: &World) -> Vec<SensedZone> {
    if !world.scene.is_scripted() {
        return Vec::new();
    }
    let describe = |(index, zone): (usize, &Zone)| SensedZone {
        name: zone.name.clone(),
        area: zone.shape(),
        count: world.count_in_zone(index, 0..world.groups.len()).inside,
    };
    world.scene.zones.iter().enumerate().map(describe).collect()
}

/// None, where no script could ask.
fn links_for_scripts(group: &Group) -> Vec<SensedLink> {
    if !group.chain.iter().any(|link| link.behaviour.is_script()) {
        return Vec::new();
    }
    let describe = |link: &Link| SensedLink {
        name: link.name().to_owned(),
        kind: link.behaviour.kind(),
        weight: link.settings.weight,
    };
    group.chain.iter().map(describe).collect()
}

fn index_groups(world: &World, perception: &mut Perception) {
    let widest_views = widest_views(&world.scene, perception);
    for (index, sensed) in perception.groups.iter_mut().enumerate() {
        let radius = widest_views[index].unwrap_or(DEFAULT_SEARCH_RADII * sensed.radius);
        sensed.index.fill(&world.groups[index].bodies, sensed.first_id, world.environment.bounds, radius);
    }
}

/// For each group, the largest radius with which any flocking rule looks at it.
fn widest_views(scene: &Scene, perception: &Perception) -> Vec<Option<f32>> {
    let mut widest: Vec<Option<f32>> = vec![None; scene.groups.len()];
    for (own, group) in scene.groups.iter().enumerate() {
        for (_, link) in group.active_links() {
            let Some(rule) = link.behaviour.shared_rule() else { continue };
            let (name, view) = rule.neighbourhood();
            if let Some(seen) = perception.group_called(&name.0, own) {
                widest[seen] = Some(widest[seen].map_or(view.radius, |radius| radius.max(view.radius)));
            }
        }
    }
    widest
}
