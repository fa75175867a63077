//! How near vehicles are to each other, whichever groups they are in.

use std::borrow::Cow;

use crate::behaviours::support::perception::SensedGroup;
use crate::model::body::Body;
use crate::model::neighbours::index::SpatialIndex;
use crate::model::neighbours::view::{FieldOfView, Member};

/// Groups that follow each other in a scene, in one index, so that a vehicle need not search each in turn.
pub struct Crowding<'a> {
    groups: &'a [SensedGroup],
    index: Cow<'a, SpatialIndex>,
}

impl<'a> Crowding<'a> {
    pub fn of(groups: &'a [SensedGroup]) -> Self {
        if let [only] = groups {
            return Self { groups, index: Cow::Borrowed(&only.index) };
        }
        let mut index = SpatialIndex::default();
        if let Some(largest) = groups.iter().max_by_key(|group| group.index.members.len()) {
            let bodies: Vec<Body> = groups.iter().flat_map(bodies_by_place).collect();
            index.fill(&bodies, groups[0].first_id, largest.index.bounds, 4.0 * largest.radius);
        }
        Self { groups, index: Cow::Owned(index) }
    }

    /// From each vehicle to the nearest other.
    pub fn nearest_distances(&self) -> impl Iterator<Item = f32> {
        let members = self.groups.iter().flat_map(|group| &group.index.members);
        members.filter_map(|member| self.index.nearest_to(member)).map(|(_, offset)| offset.length())
    }

    /// For each overlapping pair, the depth in radii of the smaller.
    pub fn overlap_depths(&self) -> impl Iterator<Item = f32> {
        self.groups.iter().flat_map(move |group| {
            group
                .index
                .members
                .iter()
                .flat_map(move |member| self.depths_into_smaller(member, group.radius_of(member)))
        })
    }

    /// The larger of a pair finds the smaller, so one giant does not make everyone search widely.
    fn depths_into_smaller(&self, me: &Member, radius: f32) -> impl Iterator<Item = f32> {
        let near = self.index.seen_by(me, FieldOfView::all_round(2.0 * radius));
        near.filter_map(move |(other, relative)| {
            let its_radius = self.radius_of(other);
            let is_smaller = (its_radius, other.id) < (radius, me.id);
            let touching = radius + its_radius;
            let overlaps = relative.distance_squared <= touching * touching;
            (is_smaller && overlaps).then(|| (touching - relative.distance_squared.sqrt()) / its_radius)
        })
    }

    fn radius_of(&self, member: &Member) -> f32 {
        let groups_begun = self.groups.partition_point(|group| group.first_id <= member.id);
        self.groups[groups_begun - 1].radius_of(member)
    }
}

fn bodies_by_place(group: &SensedGroup) -> impl Iterator<Item = Body> {
    group.index.slots.iter().map(|&slot| group.index.members[slot as usize].body)
}
