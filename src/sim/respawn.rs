//! Starts again whoever was in an exit, or touching a catcher, when the step began.

use std::sync::Arc;

use super::spawn;
use super::world::World;
use crate::behaviours::support::perception::{Perception, SensedGroup};
use crate::math::random::Seed;
use crate::math::rect::Region;
use crate::model::neighbours::view::{FieldOfView, Member};
use crate::scene::data::Scene;
use crate::scene::group::{Group, OnCatch};

/// Two groups by their indices, and a place in each.
#[derive(Clone, Copy)]
pub struct Catch {
    pub hunters: usize,
    pub hunter: usize,
    pub hunted: usize,
    pub prey: usize,
}

/// Gives the group and place of each that is not to start again, but to be removed.
pub fn respawn_finished(
    world: &mut World,
    perception: &Perception,
    catches: &[Catch],
) -> Vec<(usize, usize)> {
    let scene = Arc::clone(&world.scene);
    let mut to_remove = Vec::new();
    for (index, group) in scene.groups.iter().enumerate() {
        if let Some(exit) = group.exit {
            let leavers = places_inside(exit, &perception.groups[index]);
            respawn(world, perception, index, &leavers);
            world.groups[index].stats.count_exits(leavers.len(), world.time);
        }
        let Some(hunted) = prey_of(group, index, perception) else { continue };
        let own_catches = catches.iter().filter(|catch| catch.hunters == index);
        let caught: Vec<usize> = own_catches.map(|catch| catch.prey).collect();
        world.groups[index].stats.catches += caught.len();
        match group.on_catch {
            OnCatch::Restart => respawn(world, perception, hunted, &caught),
            OnCatch::Remove => to_remove.extend(caught.iter().map(|&place| (hunted, place))),
        }
    }
    to_remove
}

fn prey_of(group: &Group, index: usize, perception: &Perception) -> Option<usize> {
    // Here no name means nobody, and not the group itself.
    if group.catches.0.is_empty() { None } else { perception.group_called(&group.catches.0, index) }
}

pub fn places_inside(exit: Region, group: &SensedGroup) -> Vec<usize> {
    let inside = group.index.members.iter().filter(|member| exit.contains(member.body.position));
    inside.map(|member| group.place_of(member) as usize).collect()
}

/// Group by group. A hunter catches one at a time, and one that two of a group touch is caught once.
pub fn catches(scene: &Scene, perception: &Perception) -> Vec<Catch> {
    let mut all = Vec::new();
    for (hunters, group) in scene.groups.iter().enumerate() {
        let Some(hunted) = prey_of(group, hunters, perception) else { continue };
        let ours = &perception.groups[hunters];
        let theirs = &perception.groups[hunted];
        let mut found = Vec::new();
        for member in &ours.index.members {
            if let Some(prey) = touched_by(member, ours, theirs) {
                found.push(Catch { hunters, hunter: ours.place_of(member) as usize, hunted, prey });
            }
        }
        found.sort_by_key(|catch| catch.prey);
        found.dedup_by_key(|catch| catch.prey);
        all.append(&mut found);
    }
    all
}

/// The place of the first of the `prey` that a hunter touches.
fn touched_by(hunter: &Member, hunters: &SensedGroup, prey: &SensedGroup) -> Option<usize> {
    if hunters.state_of(hunter).is_some_and(|state| !state.can_catch) {
        return None;
    }
    let within_reach = FieldOfView::all_round(hunters.radius + prey.radius);
    let (caught, _) = prey.index.seen_by(hunter, within_reach).find(|(other, relative)| {
        let touching = hunters.radius_of(hunter) + prey.radius_of(other);
        relative.distance_squared <= touching * touching
    })?;
    Some(prey.place_of(caught) as usize)
}

fn respawn(world: &mut World, perception: &Perception, index: usize, places: &[usize]) {
    let age = world.age() + f64::from(perception.dt);
    let group = &world.scene.groups[index];
    let others = &perception.groups[index].index;
    let seed = Seed(world.scene.world.seed).named(&group.name).named("again").numbered(world.step);
    for &place in places {
        let build = world.groups[index].builds.of(group, place);
        let body = spawn::next_body(group, build, others, seed.numbered(place as u64), &world.environment);
        world.groups[index].replace_vehicle(group, place, body, age);
    }
}
