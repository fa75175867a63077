//! Starts again whoever was in an exit, or touching a catcher, when the step began.

use std::sync::Arc;

use super::spawn;
use super::world::World;
use crate::behaviours::support::perception::{Perception, SensedGroup};
use crate::math::random::Seed;
use crate::math::rect::Region;
use crate::model::neighbours::view::{FieldOfView, Member};
use crate::scene::group::Group;

pub fn respawn_finished(world: &mut World, perception: &Perception) {
    let scene = Arc::clone(&world.scene);
    for (index, group) in scene.groups.iter().enumerate() {
        let sensed = &perception.groups[index];
        if let Some(exit) = group.exit {
            let leavers = places_inside(exit, sensed);
            respawn(world, perception, index, &leavers);
            world.groups[index].stats.count_exits(leavers.len(), world.time);
        }
        if let Some(prey) = prey_of(group, index, perception) {
            let caught = places_caught(sensed, &perception.groups[prey]);
            respawn(world, perception, prey, &caught);
            world.groups[index].stats.catches += caught.len();
        }
    }
}

pub fn prey_of(group: &Group, index: usize, perception: &Perception) -> Option<usize> {
    // Here no name means nobody, and not the group itself.
    if group.catches.0.is_empty() { None } else { perception.group_called(&group.catches.0, index) }
}

pub fn places_inside(exit: Region, group: &SensedGroup) -> Vec<u32> {
    let inside = group.index.members.iter().filter(|member| exit.contains(member.body.position));
    inside.map(|member| group.place_of(member)).collect()
}

/// Each hunter that has caught, with its prey. A hunter catches one at a time.
pub fn catches<'a>(
    hunters: &'a SensedGroup,
    prey: &'a SensedGroup,
) -> impl Iterator<Item = (&'a Member, &'a Member)> {
    let within_reach = FieldOfView::all_round(hunters.radius + prey.radius);
    hunters.index.members.iter().filter_map(move |hunter| {
        let (caught, _) = prey.index.seen_by(hunter, within_reach).find(|(other, relative)| {
            let touching = hunters.radius_of(hunter) + prey.radius_of(other);
            relative.distance_squared <= touching * touching
        })?;
        Some((hunter, caught))
    })
}

/// One that two hunters touch is caught once.
fn places_caught(hunters: &SensedGroup, prey: &SensedGroup) -> Vec<u32> {
    let mut places: Vec<u32> = catches(hunters, prey).map(|(_, caught)| prey.place_of(caught)).collect();
    places.sort_unstable();
    places.dedup();
    places
}

fn respawn(world: &mut World, perception: &Perception, index: usize, places: &[u32]) {
    let group = &world.scene.groups[index];
    let others = &perception.groups[index].index;
    let seed = Seed(world.scene.world.seed).named(&group.name).named("again").numbered(world.step);
    for &place in places {
        let build = world.groups[index].builds.of(group, place as usize);
        let body = spawn::next_body(group, build, others, seed.numbered(place.into()), &world.environment);
        world.groups[index].replace_vehicle(group, place as usize, body);
    }
}
