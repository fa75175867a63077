//! The shape of a crowd: its flocks, its lanes, its density, and its flow across lines.

use std::ops::Range;

use crate::behaviours::support::perception::{Perception, SensedGroup};
use crate::model::environment::zone::Area;
use crate::model::neighbours::view::{FieldOfView, Member};
use crate::params::Unit;
use crate::sim::crossings;
use crate::sim::world::World;

/// In body radii, for a group that gives no `flock_gap`. With the usual body, it is how far cohesion looks.
const USUAL_FLOCK_GAP: f32 = 8.0;
/// In body radii: how far ahead and behind a vehicle's lane reaches, and how far to each side.
const LANE_REACH: f32 = 12.0;
const LANE_HALF_WIDTH: f32 = 1.5;
/// In pixels, a density is given for a square of 100 px, since for one pixel it would read as 0.
const PIXELS_A_SQUARE: f32 = 100.0 * 100.0;

/// How many there are in each flock of these groups.
pub fn flock_sizes(world: &World, perception: &Perception, groups: Range<usize>) -> Vec<usize> {
    let sizes_in = |index: usize| {
        let group = &world.scene.groups[index];
        flocks_of(&perception.groups[index], group.flock_gap.unwrap_or(USUAL_FLOCK_GAP * group.radius))
    };
    groups.flat_map(sizes_in).collect()
}

/// Spreads out from each vehicle that is in no flock yet, to all whom it can reach.
fn flocks_of(group: &SensedGroup, gap: f32) -> Vec<usize> {
    let index = &group.index;
    let place_of = |member: &Member| group.place_of(member) as usize;
    let mut is_counted = vec![false; index.members.len()];
    let mut left = index.members.len();
    let mut sizes = Vec::new();
    for first in &index.members {
        let left_before = left;
        if is_counted[place_of(first)] {
            continue;
        }
        is_counted[place_of(first)] = true;
        left -= 1;
        let mut to_visit = vec![first];
        // Once everyone is counted, the rest of a dense flock need not be searched.
        while left > 0
            && let Some(member) = to_visit.pop()
        {
            for (other, _) in index.seen_by(member, FieldOfView::all_round(gap)) {
                if !is_counted[place_of(other)] {
                    is_counted[place_of(other)] = true;
                    left -= 1;
                    to_visit.push(other);
                }
            }
        }
        sizes.push(left_before - left);
    }
    sizes
}

/// From 1, if all in its lane go its way, to −1, if all come against it. Nothing, if its lane is empty.
pub fn agreement_in_lane(me: &Member, radius: f32, perception: &Perception) -> Option<f32> {
    let mut agreement = 0.0;
    let mut count = 0;
    for group in &perception.groups {
        for (other, relative) in group.index.seen_by(me, FieldOfView::all_round(LANE_REACH * radius)) {
            if me.body.heading.perp_dot(relative.offset.into()).abs() < LANE_HALF_WIDTH * radius {
                agreement += me.body.heading.dot(other.body.heading).signum();
                count += 1;
            }
        }
    }
    (count > 0).then(|| agreement / count as f32)
}

pub fn density(world: &World, groups: Range<usize>) -> Option<f32> {
    let zones = &world.scene.zones;
    let (count, area) = match zones.iter().position(|zone| zone.line.is_none() && !zone.removes) {
        Some(zone) => (world.count_in_zone(zone, groups).inside, zones[zone].shape()),
        None => {
            let whole = Area::Box(world.environment.bounds.region());
            let bodies = groups.flat_map(|group| world.groups[group].bodies.iter());
            (bodies.filter(|body| whole.contains(body.position)).count(), whole)
        }
    };
    let size = match world.scene.world.unit {
        Unit::Pixels => area.size() / PIXELS_A_SQUARE,
        Unit::Metres => area.size(),
    };
    (size > 0.0).then(|| count as f32 / size)
}

/// Across the zones that are lines, among those at these places.
pub fn flow(world: &World, groups: Range<usize>, zones: Range<usize>) -> Option<f32> {
    let stats = groups.flat_map(|group| &world.groups[group].stats.by_zone[zones.clone()]);
    crossings::flow(stats.map(|zone| &zone.crossings))
}
