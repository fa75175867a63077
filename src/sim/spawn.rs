//! Where vehicles start, and start again.

use crate::math::random::{Dice, Key};
use crate::math::vector::direction;
use crate::model::body::Body;
use crate::model::environment::Stage;
use crate::model::neighbours::index::{Index, Member};
use crate::scene::data::Scene;
use crate::scene::group::Group;

/// The bodies for a group's places from `first` on.
pub fn bodies<'a>(
    scene: &Scene,
    group: &'a Group,
    first: usize,
    stage: &'a Stage,
) -> impl Iterator<Item = Body> + use<'a> {
    let key = Key(scene.world.seed).named(&group.name);
    (first..group.count).map(move |place| {
        let mut body = match group.vehicles.get(place) {
            Some(start) => Body::new(start.position, start.velocity),
            // Counted from the first random one, so that listing a vehicle leaves the rest alone.
            None => {
                random_body(group, stage, &mut key.numbered((place - group.vehicles.len()) as u64).dice())
            }
        };
        stage.solids.free(&mut body, group.radius, stage.bounds);
        body
    })
}

/// A fresh start for one who left or was caught: the roomiest of a few random ones.
pub fn again(group: &Group, stage: &Stage, crowd: &Index, key: Key) -> Body {
    let mut dice = key.dice();
    let room =
        |body: Body| crowd.nearest_to(&Member { body, id: -1.0 }).map_or(0.0, |(_, offset)| offset.length());
    let tries = if group.solid && crowd.members.len() < 10_000 { 8 } else { 1 };
    let candidates = (0..tries).map(|_| random_body(group, stage, &mut dice));
    let mut body = candidates.max_by(|a, b| room(*a).total_cmp(&room(*b))).unwrap_or_default();
    stage.solids.free(&mut body, group.radius, stage.bounds);
    body
}

fn random_body(group: &Group, stage: &Stage, dice: &mut Dice) -> Body {
    let area = group.spawn.unwrap_or(stage.bounds.region());
    let position = glam::vec2(dice.between(area.min.x, area.max.x), dice.between(area.min.y, area.max.y));
    let heading = direction(group.heading.unwrap_or(dice.between(0.0, 360.0)));
    Body {
        position: stage.bounds.confine(position, group.radius),
        velocity: heading * group.max_speed,
        heading,
    }
}
